package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"

	"firstapply/internal/check"
	"firstapply/internal/finding"
)

// couldNotCheck stands where a rule's name would, for a root that could not be read.
const couldNotCheck = "could-not-check"

// anchor returns a place that a CI service can show. A downloaded file is not in the repository, so
// the module block that leads to it stands in.
func anchor(root *check.Result, at finding.Location) finding.Location {
	if source := root.Source(at.File); source.Downloaded {
		return source.Call
	}
	at.File = cmp.Or(at.File, root.Path)
	return at
}

func (f sharedFinding) anchor() finding.Location   { return anchor(f.root, f.Location) }
func (u sharedUnchecked) anchor() finding.Location { return anchor(u.root, u.Location) }

// text returns the reason and the help on one line.
func (u sharedUnchecked) text() string {
	if u.Help == "" {
		return u.Reason
	}
	return u.Reason + "; " + strings.Join(strings.Fields(u.Help), " ")
}

// helpLines returns a finding's help as printable lines.
func helpLines(f finding.Finding) []string {
	if f.Help == "" {
		return nil
	}
	lines := strings.Split("help: "+f.Help, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return lines
}

// identities gives each finding a name that is unique in the report and the same on another branch.
type identities map[string]int

func (seen identities) next(root, fingerprint string) string {
	name := root + "\x00" + fingerprint
	seen[name]++
	return digest(fmt.Sprintf("%s\x00%d", name, seen[name]))
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text)))[:32] }
