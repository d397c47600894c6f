package stage

import (
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// canHideKeys reports whether a call's instance keys may hold a value that the user gave, and whether the whole
// call can be applied first. An address that goes through a repeated call without a key matches nothing.
func canHideKeys(a *analysis.Analysis, call *graph.Node, needs []order.Need) bool {
	end := a.Graph.Find(call.Module, graph.Close, call.Name)
	stops := func(node *graph.Node) bool { return node != nil && a.Graph.Reaches(end, node) }
	needsIt := func(need order.Need) bool { return stops(need.Later.Node) }
	return fromGivenValues(a)[call] && !slices.ContainsFunc(needs, needsIt) && !slices.ContainsFunc(failing(a), stops)
}

// fromGivenValues holds the nodes that a value from a flag, the environment or a variable file may flow into.
var fromGivenValues = analysis.Shared(func(a *analysis.Analysis) map[*graph.Node]bool {
	var given []*graph.Node
	for _, variable := range a.Config.Root.Variables.All() {
		if _, set := a.Config.Inputs[variable.Name]; set || a.Plan.Deployment().Plan() != nil {
			given = append(given, a.Graph.Find(a.Config.Root, graph.Variable, variable.Name))
		}
	}
	return downstream(a, graph.Feeds, given)
})

// failing lists the blocks at which a plan may stop for an unknown value.
var failing = analysis.Shared(func(a *analysis.Analysis) (nodes []*graph.Node) {
	for _, required := range a.Plan.Requirements() {
		if a.Plan.Decide(required).Outcome >= eval.MayFail {
			nodes = append(nodes, required.Node)
		}
	}
	return nodes
})

func downstream(a *analysis.Analysis, follow graph.Filter, from []*graph.Node) map[*graph.Node]bool {
	reached := map[*graph.Node]bool{}
	for node := range a.Graph.Downstream(follow, from...) {
		reached[node] = true
	}
	return reached
}
