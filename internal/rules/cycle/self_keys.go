package cycle

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
)

// Where a block names itself with a literal key, the engines order its instances by that key. They
// take a key that no instance has for all the other instances.

// keysNameSeveral reports whether a block's references to its own instances surely lead to more than one.
func (c *cycleFinder) keysNameSeveral(n *graph.Node, references []graph.Edge) bool {
	return !c.Graph.Blocked(n) && c.alwaysInSomeModule(n, func(instances []*eval.Instance) bool {
		if len(instances) < 2 || !instances[0].Certain() {
			return false
		}
		named := map[int]bool{}
		for _, edge := range references {
			named[slices.IndexFunc(instances, func(i *eval.Instance) bool { return namesInstance(edge, i) })] = true
		}
		return len(named) > 1 || named[-1] && !slices.ContainsFunc(instances, (*eval.Instance).KeyIsSampled)
	})
}

// keysMayMiss reports whether a block may have just one instance, which its references do not name.
func (c *cycleFinder) keysMayMiss(n *graph.Node, references []graph.Edge) bool {
	unkeyed := func(edge graph.Edge) bool { return !config.HasLiteralKey(edge.Reference.Rest) }
	if c.Graph.Blocked(n) || slices.ContainsFunc(references, unkeyed) {
		return false
	}
	return !c.alwaysInSomeModule(n, func(instances []*eval.Instance) bool {
		return len(instances) > 1 || len(instances) == 1 &&
			(!instances[0].Certain() || slices.ContainsFunc(references, func(edge graph.Edge) bool { return namesInstance(edge, instances[0]) }))
	})
}

func namesInstance(keyed graph.Edge, instance *eval.Instance) bool {
	return instance.Key() != cty.NilVal && instance.Key().RawEquals(keyed.Reference.Rest[0].(hcl.TraverseIndex).Key)
}

// alwaysInSomeModule reports whether, in every sample, a test holds for a block's instances in some instance of its module.
func (c *cycleFinder) alwaysInSomeModule(n *graph.Node, holds func([]*eval.Instance) bool) bool {
	return eval.Judge(c.Plan, func() (eval.Outcome, struct{}) {
		for _, module := range c.Plan.ModuleInstances(n.Module) {
			if holds(module.Instances(n.Resource)) {
				return eval.Fails, struct{}{}
			}
		}
		return eval.Passes, struct{}{}
	}).Outcome == eval.Fails
}
