package rules

import (
	"fmt"
	"slices"

	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// missingDependencies reports the blocks that need another's object, with nothing to order the two.
func missingDependencies(a *Analysis) Result {
	finder := order.NewFinder(a.Config, a.Graph, a.Plan, a.Catalog)
	links := append(finder.Links(config.Data), finder.Links(config.Managed)...)
	var result Result
	mend := newLinkMender(a)
	for _, group := range groupLinks(a, links) {
		// What follows from a premature read is told with that read.
		if !group.DuringPlan {
			result.Findings = append(result.Findings, raceFinding(mend, group))
		}
	}
	return result
}

func raceFinding(mend *linkMender, group *linkGroup) finding.Finding {
	user, creator := group.User.Address(), group.Creator.Address()
	found := finding.Finding{
		Severity: finding.Warning,
		Address:  user,
		Location: finding.At(group.at),
		Label:    "repeats the name, which orders nothing",
		Trace:    group.trace(),
		Links:    group.missingLinks(),
		Message:  fmt.Sprintf("`%s` names `%s` but does not wait for it", user, creator),
	}
	if group.Kind == order.Joined {
		found.Message = fmt.Sprintf("`%s` needs `%s` but does not wait for it", user, creator)
		found.Label = fmt.Sprintf("shared with `%s`, which must come first", creator)
	}
	found.Message += ", so the apply can fail with " + serviceError(group.Error)
	found.Help, found.Fixes = mend.race(group)
	return found
}

func serviceError(text string) string {
	if text == "" {
		return "a not-found error"
	}
	return "`" + text + "`"
}

// trace shows the arguments that make up the key, the block that creates the object, and what else
// the same change mends.
func (g *linkGroup) trace() []finding.Step {
	var h History
	user := g.User.Address()
	if at := g.Setting.Expr.Range(); at != g.at {
		h.add(finding.Step{Message: fmt.Sprintf("becomes `%s` of `%s`", argumentName(g.Setting), user), Address: user, Location: finding.At(at)})
	}
	for _, other := range g.Others {
		h.add(finding.Step{Message: fmt.Sprintf("`%s` matches too", argumentName(other)), Address: user, Location: finding.At(other.Expr.Range())})
	}
	h.add(creationStep(g.Link))
	for _, link := range g.implied {
		message := fmt.Sprintf("`%s` needs `%s` too, which the same change settles", link.User.Address(), link.Creator.Address())
		if link.User == g.User && link.Creator == g.Creator {
			message = fmt.Sprintf("`%s` points at it too", argumentName(link.Setting))
		}
		h.add(finding.Step{Message: message, Address: link.User.Address(), Location: finding.At(link.Setting.Expr.Range())})
	}
	return h.Steps
}

// missingLinks returns the orders that the group needs, its own first.
func (g *linkGroup) missingLinks() []finding.Link {
	links := []finding.Link{{From: g.User.Address(), To: g.Creator.Address(), Role: finding.Missing, Location: finding.At(g.at)}}
	for _, link := range g.implied {
		at := finding.At(link.Setting.Expr.Range())
		links = append(links, finding.Link{From: link.User.Address(), To: link.Creator.Address(), Role: finding.Missing, Location: at})
	}
	return links
}

func creationStep(link order.Link) finding.Step {
	creator := link.Creator.Address()
	message := fmt.Sprintf("`%s` creates it, with the same `%s`", creator, argumentName(link.Counterpart))
	if link.Kind == order.Joined {
		message = fmt.Sprintf("`%s` has the same value in `%s`", creator, argumentName(link.Counterpart))
	}
	return finding.Step{Message: message, Address: creator, Location: finding.At(link.Counterpart.Expr.Range())}
}

// creators returns the blocks that the group's user must be made to wait for.
func (g *linkGroup) creators() []*graph.Node {
	nodes := []*graph.Node{g.Creator}
	for _, link := range g.beside {
		if !slices.Contains(nodes, link.Creator) {
			nodes = append(nodes, link.Creator)
		}
	}
	return nodes
}
