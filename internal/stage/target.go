// Package stage solves the needs that no edge can meet, by saying what an earlier run must apply.
package stage

import (
	"maps"
	"slices"
	"strings"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order"
	"firstapply/internal/state"
)

// FirstApply returns the smallest targeted apply that meets some needs of the plan. It returns false
// where there is none.
func FirstApply(a *analysis.Analysis, needs []order.Need) (finding.Command, bool) {
	if a.Config.AsModule {
		// A caller's addresses and instance keys are not ours to guess.
		return finding.Command{}, false
	}
	var instances []*eval.Instance
	for _, need := range needs {
		if earlier := need.Earlier; earlier.IsManaged() {
			instances = append(instances, earlier.Instance)
		} else {
			instances = append(instances, awaitedBy(a, earlier.Instance)...)
		}
	}
	var targets []string
	for _, instance := range WithoutImplied(a, instances) {
		targets = append(targets, instance.TargetUpTo(func(call *graph.Node) bool { return canHideKeys(a, call, needs) }))
	}
	moves := movedBlocks(a.Plan.Deployment())
	if len(targets) == 0 || len(moves) > mostMoves {
		return finding.Command{}, false
	}
	var flags []finding.Argument
	for _, target := range append(targets, moves...) {
		flags = append(flags, finding.Argument{Flag: "-target=", Value: target})
	}
	slices.SortFunc(flags, func(x, y finding.Argument) int { return strings.Compare(x.String(), y.String()) })
	if deployment := a.Plan.Deployment(); deployment != nil {
		for _, address := range deployment.Replacing {
			flags = append(flags, finding.Argument{Flag: "-replace=", Value: address.String()})
		}
	}
	return finding.Command{Program: a.Config.Program() + " apply", Arguments: slices.Compact(flags)}, true
}

// mostMoves is the number of moved blocks past which a targeted apply is too long to offer.
const mostMoves = 20

// movedBlocks returns both ends of each move, without which the engines refuse a targeted run.
func movedBlocks(deployment *state.Deployment) []string {
	if deployment == nil {
		return nil
	}
	var blocks []string
	for _, address := range deployment.Moved() {
		address.Resource.Key = ""
		blocks = append(blocks, address.String())
	}
	slices.Sort(blocks)
	return slices.Compact(blocks)
}

// namedWithKey holds the resources that some reference names with a literal key. Targeting what holds
// that reference applies only that one instance.
var namedWithKey = analysis.Shared(func(a *analysis.Analysis) map[*graph.Node]bool {
	keyed := map[*graph.Node]bool{}
	for _, node := range a.Graph.Nodes {
		for _, edge := range node.Edges {
			if edge.To.Kind == graph.Resource && edge.Reference != nil && config.HasLiteralKey(edge.Reference.Rest) {
				keyed[edge.To] = true
			}
		}
	}
	return keyed
})

// behindKeyed holds all that waits for one of those.
var behindKeyed = analysis.Shared(func(a *analysis.Analysis) map[*graph.Node]bool {
	return downstream(a, graph.InPlan, slices.Collect(maps.Keys(namedWithKey(a))))
})

// awaitedBy returns what must be applied before a data source can be read during a plan. Targeting
// the data source does the same, and is shorter where it waits for many things.
func awaitedBy(a *analysis.Analysis, data *eval.Instance) []*eval.Instance {
	const worthNaming = 3
	if awaited := data.AwaitedUpTo(worthNaming); len(awaited) <= worthNaming && data.Departing() == nil {
		return awaited
	}
	if !behindKeyed(a)[data.Node] {
		return []*eval.Instance{data}
	}
	return append(slices.DeleteFunc(data.Awaited(), func(i *eval.Instance) bool { return !namedWithKey(a)[i.Node] }), data)
}

// WithoutImplied drops the instances that the engine applies anyway, because another one waits for them.
func WithoutImplied(a *analysis.Analysis, instances []*eval.Instance) []*eval.Instance {
	var distinct []*eval.Instance
	seen := map[string]bool{}
	for _, instance := range instances {
		if target := instance.Target(); !seen[target] {
			seen[target] = true
			distinct = append(distinct, instance)
		}
	}
	const worthPruning = 200
	if len(distinct) > worthPruning {
		return distinct
	}
	return slices.DeleteFunc(slices.Clone(distinct), func(instance *eval.Instance) bool {
		return !namedWithKey(a)[instance.Node] && slices.ContainsFunc(distinct, func(other *eval.Instance) bool {
			return other.Node != instance.Node && a.Graph.Reaches(other.Node, instance.Node)
		})
	})
}
