//go:build devtools

package main

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// A class says what kinds of block an entry orders. Of an entry's two ends, the greater class holds.
type class int

const (
	resources class = iota
	dataSource
	output
	localModule
	opaque
	outOfSight
	classes
)

var classNames = [classes]string{
	"two resources", "a data source", "an output", "a local module", "a script, a pause or a value",
	"a module that is not installed",
}

func classOf(e entry) class { return max(classOfBlock(e.later), classOfBlock(e.earlier)) }

func classOfBlock(n *graph.Node) class {
	switch {
	case n.Call() != nil && n.Callee() == nil:
		return outOfSight
	case n.Call() != nil:
		return localModule
	case n.Kind == graph.Output:
		return output
	case slices.Contains([]string{"value", "null_resource", "terraform_data", "time_sleep"}, kindOf(n)):
		return opaque
	case n.Resource.Mode != config.Managed:
		return dataSource
	}
	return resources
}

// A habit is a pair of types that one owner orders.
type habit struct {
	owner string
	pair  pair
}

// counts holds the number of entries with each verdict.
type counts [alarmed + 1]int

func (c counts) total() int { return c[missed] + c[noted] + c[alarmed] }

type scores struct {
	byClass [classes]map[habit]counts
	// unchecked counts the entries of folders that could be loaded but not checked.
	unchecked int
}

func newScores() *scores {
	s := &scores{}
	for c := range classes {
		s.byClass[c] = map[habit]counts{}
	}
	return s
}

func (s *scores) add(owner string, e entry, v verdict) {
	habits, h := s.byClass[classOf(e)], habit{owner, pair{kindOf(e.later), kindOf(e.earlier)}}
	c := habits[h]
	c[v]++
	habits[h] = c
}

func (s *scores) String() string {
	var text strings.Builder
	text.WriteString("entries with\tentries\tasked for\tby an error or a warning\thabits\tasked for\n")
	for c := range outOfSight {
		text.WriteString(scoreRow(classNames[c], s.byClass[c]))
	}
	text.WriteString(scoreRow("all of these", s.byClass[:outOfSight]...))
	text.WriteString(scoreRow(classNames[outOfSight], s.byClass[outOfSight]))
	var aligned strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	// Writing to a strings.Builder cannot fail.
	_, _ = table.Write([]byte(text.String()))
	_ = table.Flush()
	return fmt.Sprintf("%sEntries in folders that could not be checked: %d\n", &aligned, s.unchecked)
}

// scoreRow gives each habit the weight of one, shared among its entries.
func scoreRow(name string, groups ...map[habit]counts) string {
	var sum counts
	var habits int
	var askedHabits float64
	for _, group := range groups {
		for _, c := range group {
			for v := range c {
				sum[v] += c[v]
			}
			habits++
			askedHabits += float64(c[noted]+c[alarmed]) / float64(c.total())
		}
	}
	return fmt.Sprintf("%s\t%d\t%s\t%s\t%d\t%s\n", name, sum.total(),
		share(float64(sum[noted]+sum[alarmed]), sum.total()),
		share(float64(sum[alarmed]), sum.total()), habits, share(askedHabits, habits))
}

func share(part float64, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100*part/float64(whole))
}
