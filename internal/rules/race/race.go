// Package race reports the needs between blocks that nothing orders, and adds the edges that meet them.
package race

import (
	"fmt"
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order"
	"firstapply/internal/order/naming"
	"firstapply/internal/rule"
	"firstapply/internal/trace"
)

// MissingDependency is the rule `missing-dependency`.
var MissingDependency = rule.Rule{
	Name: "missing-dependency", Severity: finding.Warning,
	Summary: "A block needs another's object, and nothing orders the two.",
	InRoot:  missingDependencies,
}

// missingDependencies reports the blocks that need another's object, with nothing to order the two.
func missingDependencies(a *analysis.Analysis) rule.Result {
	var result rule.Result
	mend := newMender(a)
	for _, group := range causesOf(a, naming.Unmet(a)) {
		// What follows from a premature read is told with that read.
		if group.Phase != order.Plan {
			result.Findings = append(result.Findings, raceFinding(mend, group))
		}
	}
	result.Findings = append(result.Findings, earlyOutputFindings(a)...)
	return result
}

func raceFinding(mend *mender, group *cause) finding.Finding {
	user, creator := group.Later.Address(), group.Earlier.Address()
	found := finding.Finding{
		Severity: finding.Warning,
		Address:  user, Subject: group.Later.Subject(),
		Location: finding.At(group.at),
		Label:    "repeats the name, which orders nothing",
		Trace:    group.steps(),
		Links:    group.missingLinks(),
		Message:  fmt.Sprintf("`%s` names `%s` but does not wait for it", user, creator),
	}
	if group.Why.Link == order.Joined {
		found.Message = fmt.Sprintf("`%s` needs `%s` but does not wait for it", user, creator)
		found.Label = fmt.Sprintf("shared with `%s`, which must come first", creator)
	}
	found.Message += ", so the apply can fail with " + serviceError(group.Why.Error)
	if group.Why.Inferred {
		found.Message = rule.Inferred + found.Message
	}
	found.Help, found.Fixes = mend.race(group)
	return found
}

func serviceError(text string) string {
	if text == "" {
		return "a not-found error"
	}
	return "`" + text + "`"
}

// steps shows the arguments that make up the key, the block that creates the object, and what else
// the same change mends.
func (g *cause) steps() []finding.Step {
	var h trace.History
	user := g.Later.Address()
	if at := g.Why.Setting.Expr.Range(); at != g.at {
		h.Add(finding.Step{Message: fmt.Sprintf("becomes `%s` of `%s`", argumentName(g.Why.Setting), user), Address: user, Location: finding.At(at)})
	}
	for _, other := range g.Why.Others {
		h.Add(finding.Step{Message: fmt.Sprintf("`%s` matches too", argumentName(other)), Address: user, Location: finding.At(other.Expr.Range())})
	}
	h.Add(creationStep(g.Need))
	for _, need := range g.implied {
		message := fmt.Sprintf("`%s` needs `%s` too, which the same change settles", need.Later.Address(), need.Earlier.Address())
		if need.Later.Node == g.Later.Node && need.Earlier.Node == g.Earlier.Node {
			message = fmt.Sprintf("`%s` points at it too", argumentName(need.Why.Setting))
		}
		h.Add(finding.Step{Message: message, Address: need.Later.Address(), Location: finding.At(need.Why.Setting.Expr.Range())})
	}
	return h.Steps
}

// missingLinks returns the orders that the group needs, its own first.
func (g *cause) missingLinks() []finding.Link {
	needs := []finding.Link{{From: g.Later.Address(), To: g.Earlier.Address(), Role: finding.Missing, Location: finding.At(g.at)}}
	for _, need := range g.implied {
		at := finding.At(need.Why.Setting.Expr.Range())
		needs = append(needs, finding.Link{From: need.Later.Address(), To: need.Earlier.Address(), Role: finding.Missing, Location: at})
	}
	return needs
}

func creationStep(need order.Need) finding.Step {
	creator := need.Earlier.Address()
	message := fmt.Sprintf("`%s` creates it, with the same `%s`", creator, argumentName(need.Why.Counterpart))
	if need.Why.Link == order.Joined {
		message = fmt.Sprintf("`%s` has the same value in `%s`", creator, argumentName(need.Why.Counterpart))
	}
	return finding.Step{Message: message, Address: creator, Location: finding.At(need.Why.Counterpart.Expr.Range())}
}

// creators returns the blocks that the group's user must be made to wait for.
func (g *cause) creators() []*graph.Node {
	nodes := []*graph.Node{g.Earlier.Node}
	for _, need := range g.beside {
		if !slices.Contains(nodes, need.Earlier.Node) {
			nodes = append(nodes, need.Earlier.Node)
		}
	}
	return nodes
}
