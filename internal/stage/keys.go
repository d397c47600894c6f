package stage

import (
	"firstapply/internal/analysis"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
)

// targetsOf returns the addresses that cover an instance's block, the best first. Where the keys of a call may
// hold a value that the user gave, the whole call is better, since it prints none.
func targetsOf(a *analysis.Analysis, instance *eval.Instance) []eval.Target {
	targets := instance.Targets()
	if whole := instance.TargetUpTo(func(call *graph.Node) bool { return fromGivenValues(a)[call] }); whole != targets[0] {
		return append([]eval.Target{whole}, targets...)
	}
	return targets
}

// fromGivenValues holds the nodes that a value from a flag, the environment or a variable file may flow into.
var fromGivenValues = analysis.Shared(func(a *analysis.Analysis) map[*graph.Node]bool {
	var given []*graph.Node
	for _, variable := range a.Config.Root.Variables.All() {
		if _, set := a.Config.Inputs[variable.Name]; set || a.Plan.Deployment().Plan() != nil {
			given = append(given, a.Graph.Find(a.Config.Root, graph.Variable, variable.Name))
		}
	}
	reached := map[*graph.Node]bool{}
	for node := range a.Graph.Downstream(graph.Feeds, given...) {
		reached[node] = true
	}
	return reached
})
