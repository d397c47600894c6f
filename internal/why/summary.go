package why

import (
	"fmt"
	"slices"
	"strings"

	"firstapply/internal/finding"
)

// Headline says in one sentence what the plan knows. Like every message, it puts code in backticks.
func (a *Answer) Headline() string {
	subject := "`" + a.Address + "`"
	switch a.State {
	case Known:
		return subject + " is known during the plan"
	case Supplied:
		return subject + " is known during the plan, from values that only the engine has"
	case Undecided:
		return "cannot tell whether the plan knows all of " + subject
	case Absent:
		return subject + " has no value: " + a.Reason
	}
	always := slices.ContainsFunc(a.Parts, func(p Part) bool { return p.State == Unknown && p.Extent == Extent{} })
	switch {
	case a.State == PartlyUnknown:
		return subject + " is only partly known during the plan"
	case always:
		return subject + " is not known until apply"
	}
	return subject + " is not always known during the plan"
}

// Sentence says when the read happens, and why.
func (r Read) Sentence() string {
	switch r.Phase {
	case DuringPlan:
		return "it is read during the plan" + r.clause() + ": " + r.Reason
	case DuringApply:
		return "it is read during the apply" + r.clause() + ": " + r.Reason
	}
	return "cannot tell when it is read" + r.clause() + ": " + r.Reason
}

func (e Extent) clause() string {
	var clause string
	if e.Some {
		clause = " in some instances or elements"
	}
	if e.When != "" {
		clause += " when " + e.When
	}
	return clause
}

// Group is the parts of an answer of which the same can be said.
type Group struct {
	// Part is the first of them.
	Part
	Paths []string
	// Own is true for the attributes of one object that are unknown because it is yet to be created or read.
	Own bool
}

// Groups folds the parts, and puts the gravest first.
func (a *Answer) Groups() []Group {
	var groups []Group
	index := map[string]int{}
	for _, state := range []State{Unknown, Undecided, Supplied, Known} {
		for _, part := range a.Parts {
			if part.State != state {
				continue
			}
			own := part.Path != "" && (part.created || part.postponed)
			key := fmt.Sprint(state, part.Extent, part.Facts, part.Source, part.Reason)
			if own {
				key = fmt.Sprint(part.Extent, part.Trace[len(part.Trace)-1].Address)
			}
			if _, seen := index[key]; !seen {
				index[key], groups = len(groups), append(groups, Group{Part: part, Own: own})
			}
			group := &groups[index[key]]
			group.Paths = append(group.Paths, part.Path)
		}
	}
	return groups
}

// Sentence says what holds for the group, without naming its parts.
func (g Group) Sentence() string {
	switch {
	case g.State == Known:
		return "known"
	case g.State == Supplied:
		return "known to the engine, and not to us"
	case g.State == Undecided:
		return "undecided" + g.clause() + ": " + g.Reason
	case g.Own && g.postponed:
		return "unknown" + g.clause() + " until `" + g.Trace[len(g.Trace)-1].Address + "` is read"
	case g.Own:
		return "unknown" + g.clause() + " until `" + g.Trace[len(g.Trace)-1].Address + "` is applied"
	}
	sentence := "unknown" + g.clause() + ": it depends on " + g.Source
	if len(g.Facts) > 0 {
		sentence += ", though " + strings.Join(g.Facts, " and ")
	}
	return sentence
}

// Names lists the group's paths in backticks, and counts those past a limit. It is "" for the whole value.
func (g Group) Names(limit int) string {
	var names []string
	for _, path := range g.Paths[:min(limit, len(g.Paths))] {
		if path != "" {
			names = append(names, "`"+strings.TrimPrefix(path, ".")+"`")
		}
	}
	if rest := len(g.Paths) - limit; rest > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), rest)
	}
	return strings.Join(names, ", ")
}

// Summary tells the answer in a few lines of plain text, without traces: the headline, then one line
// for each read and each group.
func (a *Answer) Summary() []string {
	const mostNames, mostGroups = 6, 8
	lines := []string{a.Headline()}
	for _, read := range a.Reads {
		lines = append(lines, read.Sentence())
	}
	groups := a.Groups()
	for _, group := range groups[:min(len(groups), mostGroups)] {
		switch names := group.Names(mostNames); {
		case names != "":
			lines = append(lines, names+": "+group.Sentence())
		case group.State == Unknown || group.State == Undecided:
			lines = append(lines, group.Sentence())
		}
	}
	if rest := len(groups) - mostGroups; rest > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", rest))
	}
	return lines
}

// FirstTrace returns the one trace that tells the most: why there is no value, why a read waits, or
// where the first unknown part comes from.
func (a *Answer) FirstTrace() []finding.Step {
	traces := [][]finding.Step{a.Trace}
	for _, read := range a.Reads {
		traces = append(traces, read.Trace)
	}
	for _, group := range a.Groups() {
		if !group.Own {
			traces = append(traces, group.Trace)
		}
	}
	for _, trace := range traces {
		if len(trace) > 0 {
			return trace
		}
	}
	return nil
}
