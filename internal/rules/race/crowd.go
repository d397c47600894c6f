package race

import (
	"fmt"
	"slices"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order"
	"firstapply/internal/prose"
)

// A crowd holds the causes that are told as one finding, since they all lack the same block.
type crowd []*cause

// smallestCrowd is the number of blocks from which a list reads better than a finding for each.
const smallestCrowd = 3

// crowdsOf gathers causes by what they lack. All the switches of one type in a module count as one, since
// people turn a project's APIs on together.
func crowdsOf(causes []*cause) (crowds []crowd) {
	type lack struct {
		block    *graph.Node
		module   *config.Module
		typeName string
		severity finding.Severity
		phase    order.Phase
	}
	lackOf := func(c *cause) lack {
		if c.Why.Pattern == catalog.Switch {
			return lack{nil, c.Earlier.Module, c.Earlier.Resource.Type, c.severity, c.Phase}
		}
		return lack{block: c.Earlier.Node, severity: c.severity, phase: c.Phase}
	}
	lacking := map[lack]crowd{}
	for _, c := range causes {
		lacking[lackOf(c)] = append(lacking[lackOf(c)], c)
	}
	for _, c := range causes {
		if all := lacking[lackOf(c)]; len(all) < smallestCrowd {
			crowds = append(crowds, crowd{c})
		} else if all[0] == c {
			crowds = append(crowds, all)
		}
	}
	return crowds
}

// finding tells the first cause in full and lists the others. Its one fix mends them all.
func (c crowd) finding(mend *mender) finding.Finding {
	found := c[0].finding(mend)
	if len(c) == 1 {
		return found
	}
	found.Message += "; the same goes for " + prose.Count(len(c)-1, "more block")
	first, oneEditMendsAll := preferred(found.Fixes)
	all := finding.Fix{Title: fmt.Sprintf("make %d blocks wait for what they need", len(c)), Safe: true}
	all.OnlyOrders = true
	edited := editedLines{}
	for i, member := range c {
		own := member.finding(mend)
		fix, ok := preferred(own.Fixes)
		oneEditMendsAll = oneEditMendsAll && slices.Equal(fix.Edits, first.Edits)
		if ok && edited.claim(fix.Edits) {
			all.Edits, all.Safe = append(all.Edits, fix.Edits...), all.Safe && fix.Safe
			all.OnlyOrders = all.OnlyOrders && fix.OnlyOrders
		}
		if i == 0 {
			continue
		}
		found.Links, found.Also = append(found.Links, own.Links...), append(found.Also, own.Location)
		message := fmt.Sprintf("`%s` does not wait for `%s` either", own.Address, member.Earlier.Address())
		if more := len(c) - i - 1; i == mostImplied && more > 0 {
			message += fmt.Sprintf(", nor do %d more", more)
		}
		if i <= mostImplied {
			found.Trace = append(found.Trace, finding.Step{Message: message, Address: own.Address, Location: own.Location})
		}
	}
	if oneEditMendsAll {
		return found
	}
	found.Help += "\nand likewise for the others"
	if len(found.Fixes) > 0 {
		slices.SortStableFunc(all.Edits, func(a, b finding.Edit) int { return a.Location.Compare(b.Location) })
		found.Fixes = []finding.Fix{all}
	}
	return found
}

// preferred returns the first safe fix, or else the first.
func preferred(fixes []finding.Fix) (finding.Fix, bool) {
	if len(fixes) == 0 {
		return finding.Fix{}, false
	}
	return fixes[max(0, slices.IndexFunc(fixes, func(fix finding.Fix) bool { return fix.Safe }))], true
}

// editedLines holds the lines that the fixes of a crowd change.
type editedLines map[finding.Location]bool

// claim reports whether no other fix changes a line of some edits, and then reserves those lines. What
// is left out is mended in a later round of `fix`.
func (e editedLines) claim(edits []finding.Edit) bool {
	var lines []finding.Location
	for _, edit := range edits {
		for line := edit.Location.Line; line <= edit.Location.EndLine; line++ {
			lines = append(lines, finding.Location{File: edit.Location.File, Line: line})
		}
	}
	if slices.ContainsFunc(lines, func(line finding.Location) bool { return e[line] }) {
		return false
	}
	for _, line := range lines {
		e[line] = true
	}
	return true
}
