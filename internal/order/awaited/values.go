// Package awaited finds what must be applied before the plan can know a value.
package awaited

import (
	"firstapply/internal/analysis"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
	"firstapply/internal/order"
	"firstapply/internal/state"
)

// ByValues returns what a block needs before its unknown values are known. It returns nothing where no
// apply makes them known. What is needed may be a data source, which stands for all that postpones it.
func ByValues(later *graph.Node, origins ...*eval.Origin) []order.Need {
	var needs []order.Need
	for _, origin := range origins {
		for _, source := range origin.Sources() {
			if source.Recurs() || source.Kind == eval.Passed {
				return nil
			}
			needs = append(needs, need(later, order.Of(source.Instance)))
		}
	}
	return needs
}

// ByEdges returns a need for each resource with a change pending behind some edges of a block.
func ByEdges(a *analysis.Analysis, later *graph.Node, edges graph.Filter) []order.Need {
	var needs []order.Need
	for node := range graph.Upstream(graph.InPlan, later.Awaited(edges)...) {
		if !node.IsManaged() {
			continue
		}
		for _, instance := range a.Plan.Instances(node) {
			if !instance.WasApplied() && instance.Change().Action != state.Keep {
				needs = append(needs, need(later, order.Of(instance)))
			}
		}
	}
	return needs
}

func need(later *graph.Node, earlier order.Subject) order.Need {
	return order.Need{
		Later: order.Subject{Node: later}, Earlier: earlier, Phase: order.Plan,
		Why: order.Evidence{Link: order.Awaited},
	}
}
