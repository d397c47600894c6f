package stage

import (
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// Removal is a need that no edge meets, so that a destroy may remove its earlier end too soon.
type Removal struct {
	order.Need
	Reason
}

// SolveDestroy returns the runs that destroy a root. With everything in the state, the plan knows every value,
// so only the removals call for steps. Targeting a block destroys all that waits for it too.
func SolveDestroy(a *analysis.Analysis, removals []Removal) []Step {
	levels := NewLevels(a.Graph, nil)
	removals = slices.DeleteFunc(slices.Clone(removals), func(r Removal) bool { return !levels.Meet(r.Need) })
	steps := make([]Step, levels.Count())
	for _, removal := range removals {
		at := len(steps) - 1 - levels.Of(removal.Later.Node)
		steps[at].Targets = append(steps[at].Targets, addressesOf(a, removal.Later.Node)...)
		if next := &steps[at+1]; !slices.Contains(next.Because, removal.Reason) {
			next.Because = append(next.Because, removal.Reason)
		}
	}
	for i := range steps {
		slices.Sort(steps[i].Targets)
		steps[i].Targets = slices.Compact(steps[i].Targets)
	}
	last := steps[len(steps)-1]
	return append(slices.DeleteFunc(steps, func(step Step) bool { return len(step.Targets) == 0 }), last)
}

func addressesOf(a *analysis.Analysis, node *graph.Node) (addresses []string) {
	if !isRepeated(node.Module) {
		return []string{node.Address()}
	}
	for _, instance := range a.Plan.Instances(node) {
		addresses = append(addresses, instance.Target())
	}
	return addresses
}
