package naming

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/catalog"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// unfinishedOutputs returns the needs of the root's outputs that hand a block over without waiting for
// what completes it. Where one such output does wait, callers have a way to the finished object.
func (v *view) unfinishedOutputs(block *graph.Node, alternatives []*catalog.Join) (needs []order.Need) {
	for _, instance := range v.plan.Instances(block) {
		for _, join := range alternatives {
			partners := v.partnersOf(instance, join)
			if len(partners) == 0 {
				continue
			}
			outputs := v.outputsHanding(instance, join.HandedAs)
			for _, p := range partners {
				waits := func(output *graph.Node) bool { return v.graph.MayReach(output, p.instance.Node) }
				if len(outputs) == 0 || slices.ContainsFunc(outputs, waits) {
					continue
				}
				need := v.joinNeed(instance, p)
				need.Later = order.Subject{Node: outputs[0]}
				need.Why.Setting, need.Why.Others = eval.Setting{}, nil
				need.Why.At, need.Why.Via = outputs[0].Definition().Expr.Range(), slices.Insert(p.via, 0, block)
				needs = append(needs, need)
			}
		}
	}
	return needs
}

// outputsHanding returns the root's outputs that hold one of some attributes of an instance.
func (v *view) outputsHanding(instance *eval.Instance, attributes []catalog.Path) (outputs []*graph.Node) {
	var texts []string
	for _, path := range attributes {
		for _, attribute := range v.valuesOf(instance, catalog.Side{Argument: path}, nil) {
			texts = append(texts, attribute.key)
		}
	}
	for _, output := range v.config.Root.Outputs.All() {
		node := v.graph.Find(v.config.Root, graph.Output, output.Name)
		if v.graph.Reaches(node, instance.Node) && !v.graph.Blocked(node) && v.holdsText(v.plan.Root().Output(output), texts) {
			outputs = append(outputs, node)
		}
	}
	return outputs
}

func (v *view) holdsText(whole cty.Value, texts []string) bool {
	if !eval.HasElements(whole) {
		text, ok := v.plan.Text(whole)
		return ok && slices.Contains(texts, text)
	}
	whole, _ = whole.Unmark()
	return slices.ContainsFunc(whole.AsValueSlice(), func(part cty.Value) bool { return v.holdsText(part, texts) })
}
