package provider

import (
	"fmt"

	"firstapply/internal/analysis"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
	"firstapply/internal/order/awaited"
	"firstapply/internal/stage"
	"firstapply/internal/trace"
)

// unknownProviderStops lists the providers that this plan cannot do without, and cannot configure.
func unknownProviderStops(a *analysis.Analysis) (stops []stage.Stop) {
	for _, c := range providerChecks(a) {
		if refresh := c.failedRefresh(); refresh != nil {
			// Steps would create the source anew, which is seldom what its owner wants.
			if !refresh.sourceHasLeft() {
				stops = append(stops, c.stop(refresh.Evidence, a.Graph.Users(c.node)))
			}
			continue
		}
		if a.Plan.Deployment().Plan() != nil || len(a.Graph.Users(c.node)) == 0 {
			continue
		}
		if verdict := c.judge(c.stopsPlan); verdict.Outcome >= eval.MayFail {
			stops = append(stops, c.stop(verdict.Evidence, c.failingUsers(verdict.Evidence)))
		}
	}
	return stops
}

// failingUsers returns the blocks that cannot be planned. The others wait for the provider's sources in one run.
func (c providerCheck) failingUsers(lacking *unconfigured) []*graph.Node {
	if c.refusalOutcome(lacking) > eval.Passes {
		return c.Graph.Users(c.node)
	}
	var users []*graph.Node
	for _, use := range lacking.uses {
		users = append(users, use.node)
	}
	return users
}

func (c providerCheck) stop(lacking *unconfigured, blocks []*graph.Node) stage.Stop {
	found, history := c.settingFinding(lacking)
	message := fmt.Sprintf(
		"the plan needs %s, which takes `%s` from %s",
		c.title(),
		c.settingName(lacking.unknown[0].Setting),
		trace.SourceName(nearestSource(history)),
	)
	return stage.Stop{
		Subject: c.node.Subject(), Blocks: blocks, Needs: awaited.ByValues(c.node, lacking.origins()...),
		Reason: stage.Reason{Message: message, Location: found.Location},
	}
}
