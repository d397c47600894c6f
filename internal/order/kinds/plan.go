package kinds

import (
	"fmt"
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/kube"
	"firstapply/internal/order"
)

// eachPlanned visits the blocks that ask the server for a custom kind during the plan.
func eachPlanned(a *analysis.Analysis, visit func(*finder, *kube.Block, kube.Kind) []order.Need) []order.Need {
	return kube.Needs(a, func(blocks []*kube.Block) (needs []order.Need) {
		f := newFinder(a, blocks)
		for _, b := range blocks {
			if b.Facts.Object != "" && len(b.Objects) > 0 && b.Objects[0].Kind.IsCustom() {
				needs = append(needs, visit(f, b, b.Objects[0].Kind)...)
			}
		}
		return needs
	})
}

func planNeed(user, definer *kube.Block, because string) order.Need {
	need := user.Need(definer, evidence(because, "API did not recognize GroupVersionKind from manifest"))
	need.Phase = order.Plan
	return need
}

// waitsFor returns a test for the blocks that come after a user, and so cannot be where its kind comes from.
func (f *finder) waitsFor(user *kube.Block) func(*kube.Block) bool {
	return func(b *kube.Block) bool { return f.Graph.Reaches(b.Node, user.Node) }
}

// Needs puts each custom resource whose plan needs its kind after all that may define it, deployed or not.
func Needs(a *analysis.Analysis) []order.Need {
	return eachPlanned(a, func(f *finder, user *kube.Block, kind kube.Kind) (needs []order.Need) {
		sure, likely := f.definersOf(user, kind)
		definers := slices.DeleteFunc(append(sure, likely...), f.waitsFor(user))
		if len(definers) == 0 {
			// A chart whose switch for the kind is off may get it through values that are passed later.
			lacksKind := func(b *kube.Block) bool { return !b.Omits(kind) || f.waitsFor(user)(b) }
			definers = slices.DeleteFunc(user.Among(f.blocks), lacksKind)
		}
		if len(definers) == 0 {
			isUnordered := func(b *kube.Block) bool { return !a.Graph.Reaches(user.Node, b.Node) }
			definers = slices.DeleteFunc(user.Among(f.opaque), isUnordered)
		}
		for _, definer := range definers {
			if definer.Node != user.Node {
				needs = append(needs, planNeed(user, definer, ""))
			}
		}
		return needs
	})
}

// Unplannable returns the custom resources that this run cannot plan, because it has yet to define their kind.
func Unplannable(a *analysis.Analysis) []order.Need {
	if a.Plan.Deployment().Plan() != nil {
		return nil
	}
	return eachPlanned(a, func(f *finder, user *kube.Block, kind kube.Kind) []order.Need {
		sure, likely := f.definersOf(user, kind)
		definers := slices.Concat(sure, likely)
		exists := func(b *kube.Block) bool { return !b.IsNew() }
		if len(definers) == 0 || exists(user) || slices.ContainsFunc(definers, exists) || user.LacksSettings() ||
			a.Graph.Blocked(user.Node) || slices.ContainsFunc(definers, f.waitsFor(user)) {
			return nil
		}
		need := planNeed(user, definers[0], fmt.Sprintf("the kind `%s`", kind.Name))
		need.Always, need.Why.Unlikely = need.Always && sure != nil, sure == nil
		return []order.Need{need}
	})
}
