//go:build devtools

package main

import (
	"strings"
	"time"
)

// A create is what a provider does while it creates an object of one type.
type create struct {
	typeName string
	// place is the file or the function that was read.
	place string
	// apis holds the hosts of the Google APIs that the type's code calls.
	apis    []string
	timeout time.Duration
	// waits is true where the create polls an operation or a status.
	waits bool
	// errors holds the texts that the create looks for in an error.
	locks, retries, errors, sleeps []string
}

// addRetry notes a helper or a predicate with its patience, which is a duration, ownTimeout or "?".
func (c *create) addRetry(name, patience string) {
	c.retries = append(c.retries, name+" for "+patience)
}

const ownTimeout = "timeout"

func createsTable(provider, credit string, creates []create) table {
	t := table{
		name: provider + ".creates", credit: credit,
		columns: []string{"type", "timeout", "waits", "sleeps", "locks", "retries", "errors", "api", "place"},
	}
	for _, c := range creates {
		var waits string
		if c.waits {
			waits = "yes"
		}
		t.rows = append(t.rows, []string{
			c.typeName, spell(c.timeout), waits, list(c.sleeps), list(c.locks), list(c.retries),
			list(c.errors), list(c.apis), c.place,
		})
	}
	return t
}

// spell writes a duration as a timeouts block would, and zero as nothing.
func spell(d time.Duration) string {
	if d == 0 {
		return ""
	}
	return strings.Replace(strings.Replace(d.String(), "m0s", "m", 1), "h0m", "h", 1)
}
