// Package cycle reports declarations, or roots, that wait for each other, and finds the cuts that free them.
package cycle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/rule"
	"firstapply/internal/rules/output"
)

// Rule is the rule `cycle`.
var Rule = rule.Rule{
	Name: "cycle", Severity: finding.Error,
	Summary: "Declarations wait for each other, so the engine finds no order.",
	Traits:  finding.Traits{FromText: true},
	InRoot:  inRoot, BetweenRoots: betweenRoots,
}

// These bound the work on a huge tangle: each trial of a cut is one pass over it.
const (
	maxCuts      = 6
	maxCutTrials = 16
	// maxTrialNodes is how many nodes the trials for one cut may pass over, after the first.
	maxTrialNodes = 20_000
)

type cycleFinder struct {
	*analysis.Analysis
	reported map[reportedCycle]bool
	result   rule.Result
}

// A reportedCycle tells findings apart, so that a directory that is called twice gives one.
type reportedCycle struct {
	at        finding.Location
	reference hcl.Range
}

func inRoot(a *analysis.Analysis) rule.Result {
	c := &cycleFinder{Analysis: a, reported: map[reportedCycle]bool{}}
	for _, tangle := range slices.Concat(a.Graph.Tangles(), a.Graph.ApplyTangles(c.hasInstance)) {
		c.explain(tangle)
	}
	for _, n := range a.Graph.Nodes {
		if len(n.SelfReferences) > 0 {
			c.selfReference(n)
		}
	}
	c.result.Findings = append(c.result.Findings, amongReplacements(a)...)
	return c.result
}

func (c *cycleFinder) report(found finding.Finding, at graph.Edge) {
	if key := (reportedCycle{found.Location, at.Range}); !c.reported[key] {
		c.reported[key] = true
		found.Severity = finding.Error
		c.result.Findings = append(c.result.Findings, found)
	}
}

// explain reports a tangle as one loop and the cuts that dissolve it.
func (c *cycleFinder) explain(tangle *graph.Tangle) {
	loop, first := c.nextCut(tangle)
	found := finding.Finding{
		Message: "dependency cycle: " + first.message,
		Address: first.edge.From.Declaration(), Subject: first.edge.From.Subject(),
		Location: first.location,
		Label:    first.label,
		Trace:    append(loopSteps(loop), first.steps...),
		Help:     first.help,
		Links:    loopLinks(loop),
	}
	cuts := []*cycleCut{first}
	for last := first; last.left != nil && last.left.Size() > 0; {
		if len(cuts) == maxCuts {
			found.Help += "\nmore loops remain after these changes: check again once they are made"
			break
		}
		var next []graph.Edge
		next, last = c.nextCut(last.left)
		cuts, found.Links = append(cuts, last), append(found.Links, loopLinks(next)...)
		found.Trace = append(found.Trace, edgeStep(last.edge, "another loop remains after that: "+last.message))
		found.Help += fmt.Sprintf("\nfor step %d, %s", len(found.Trace), last.help)
		found.Trace = append(found.Trace, last.steps...)
	}
	if others := tangle.Size() - len(loop); others > 1 {
		found.Help += fmt.Sprintf("\n%d more declarations are caught in the same cycle", others)
	}
	found.Fixes = c.fix(cuts)
	c.report(found, first.edge)
}

// fix joins the edits of all cuts, provided that together they leave no cycle.
func (c *cycleFinder) fix(cuts []*cycleCut) []finding.Fix {
	var titles []string
	var splices []edit.Splice
	safe := true
	for _, cut := range cuts {
		if len(cut.splices) == 0 {
			return nil
		}
		titles, splices, safe = append(titles, cut.title), append(splices, cut.splices...), safe && cut.safe
	}
	if cuts[len(cuts)-1].left.Size() > 0 {
		return nil
	}
	return c.Editor.Fix(strings.Join(slices.Compact(titles), "; "), safe, splices...)
}

// nextCut returns a short loop of the tangle and the best way to break it. The loop starts at the cut.
func (c *cycleFinder) nextCut(tangle *graph.Tangle) ([]graph.Edge, *cycleCut) {
	absent := tangle.Edges(func(e graph.Edge) bool { return isEditable(e) && output.NamesAbsent(e) })
	if len(absent) > 0 {
		cut := c.absentOutputCut(slices.MinFunc(absent, graph.Edge.Compare))
		cut.left = tangle.After(cut.removes, nil)
		return tangle.LoopThrough(cut.edge), cut
	}
	loop := tangle.Loop()
	cut := c.bestCut(tangle, loop)
	if cut == nil {
		cut = downloadedCut(loop)
	}
	start := slices.IndexFunc(loop, func(e graph.Edge) bool { return e.From == cut.edge.From })
	loop = slices.Concat(loop[start:], loop[:start])
	return loop, cut
}

// bestCut tries the repairs of a loop's edges in order of preference. It returns the first that
// dissolves the tangle, or else the one that leaves the least, or nil if the user wrote no edge.
func (c *cycleFinder) bestCut(tangle *graph.Tangle, loop []graph.Edge) *cycleCut {
	edges := slices.DeleteFunc(slices.Clone(loop), func(e graph.Edge) bool { return !isEditable(e) })
	slices.SortStableFunc(edges, func(a, b graph.Edge) int {
		return cmp.Or(cmp.Compare(rankOfCut(a), rankOfCut(b)), cmp.Compare(moduleDepth(a.Scope), moduleDepth(b.Scope)), a.Compare(b))
	})
	var best *cycleCut
	for _, edge := range edges[:min(len(edges), maxCutTrials, 1+maxTrialNodes/tangle.Size())] {
		for _, cut := range c.cutsAt(tangle, edge, loop) {
			cut.edge, cut.location = edge, finding.At(edge.Range)
			if cut.left = tangle.After(cut.removes, cut.adds); cut.left.Size() == 0 {
				return cut
			}
			// Naming an output is no progress if that output lies on a loop itself.
			futile := slices.ContainsFunc(cut.adds, func(added graph.Edge) bool {
				return len(cut.left.Edges(func(e graph.Edge) bool { return e == added })) > 0
			})
			if !futile && (best == nil || cut.left.Size() < best.left.Size()) {
				best = cut
			}
		}
	}
	return best
}

func isEditable(edge graph.Edge) bool { return edge.Written() && !edge.Scope.Downloaded }

func moduleDepth(module *config.Module) int {
	depth := 0
	for ; module.Parent != nil; module = module.Parent {
		depth++
	}
	return depth
}
