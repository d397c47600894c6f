package scenario

import (
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/caller"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/prose"
	"firstapply/internal/rules"
)

// callers checks a module under made-up calls.
type callers struct {
	*analysis.Analysis
	found *collection
	// checking and explaining count the work of finding faults, and of finding the inputs that they need.
	checking, explaining int
}

// mostSteps caps each of the two kinds of work.
const mostSteps = eval.MaxSteps / 2

// tryCallers checks a module under each call that we make up, and returns what none of them reaches.
func tryCallers(a *analysis.Analysis, found *collection) []finding.Unchecked {
	c := callers{Analysis: a, found: found}
	calls, unchecked := caller.Calls(a)
	for i, call := range calls {
		if c.checking > mostSteps {
			return append(unchecked, caller.TooLarge(a.Config, "be checked under "+prose.Count(len(calls)-i, "more call")))
		}
		called := a.With(call.Plan())
		for _, f := range rules.Run(called).Findings {
			if found.lacks(f) {
				c.add(call, f)
			}
		}
		c.checking += cost(called)
	}
	return unchecked
}

// cost returns the work of a run of the rules, which visit every node whether or not they evaluate it.
func cost(a *analysis.Analysis) int {
	const stepsPerNode = 10
	return a.Plan.Steps() + stepsPerNode*len(a.Graph.Nodes)
}

// add takes a finding as it is under the call with the fewest settings that still gives it.
func (c *callers) add(call caller.Call, f finding.Finding) {
	blocks := []string{f.Address}
	for _, step := range f.Trace {
		blocks = append(blocks, step.Address)
	}
	reporter := rules.Named(f.Rule)
	call = call.Plainest(blocks, func(plainer caller.Call) bool {
		if c.explaining > mostSteps {
			return false
		}
		called := c.With(plainer.Plan())
		again := reporter.InRoot(called).Findings
		c.explaining += cost(called)
		i := slices.IndexFunc(again, func(other finding.Finding) bool {
			return same(f, reporter.Claim(other)) && other.Severity.AtLeast(f.Severity)
		})
		if i >= 0 {
			f = reporter.Claim(again[i])
		}
		return i >= 0
	})
	c.found.add(f, finding.Given{Inputs: call.Inputs()})
}
