// Package awaited finds what must be applied before the plan can know a value.
package awaited

import (
	"firstapply/internal/eval"
	"firstapply/internal/graph"
	"firstapply/internal/order"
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

func need(later *graph.Node, earlier order.Subject) order.Need {
	return order.Need{Later: order.Subject{Node: later}, Earlier: earlier, Phase: order.Plan, Why: order.Evidence{Link: order.Awaited}}
}
