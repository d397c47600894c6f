package awaited

import (
	"firstapply/internal/analysis"
	"firstapply/internal/graph"
)

// PlanMayNeed holds the nodes that may lie behind something that a plan must know, for some inputs. An output
// of a module counts, since another caller may count on it. It is not safe to postpone a read among these.
var PlanMayNeed = analysis.Shared(func(a *analysis.Analysis) map[*graph.Node]bool {
	var mustKnow []*graph.Node
	for _, node := range a.Graph.Nodes {
		leavesModule := node.Kind == graph.Output && node.Module.Parent != nil
		for _, edge := range node.Edges {
			if edge.Kind == graph.Repetition || edge.Kind == graph.Import || node.Kind == graph.Provider || leavesModule {
				mustKnow = append(mustKnow, edge.To)
			}
		}
	}
	needed := map[*graph.Node]bool{}
	for node := range graph.Upstream(graph.InPlan, mustKnow...) {
		needed[node] = true
	}
	return needed
})
