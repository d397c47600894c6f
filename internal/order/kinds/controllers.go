package kinds

import (
	"fmt"
	"maps"
	"slices"

	"firstapply/internal/catalog"
	"firstapply/internal/kube"
	"firstapply/internal/order"
	"firstapply/internal/order/timing"
)

// rejected finds the webhooks that a block can meet after they are registered, and before their pods answer.
func (f *finder) rejected(user *kube.Block) (needs []order.Need) {
	if user.Release.NetworksPods() {
		return nil // No webhook has pods before it.
	}
	for _, guard := range user.Among(f.guards) {
		i := slices.IndexFunc(user.Objects, func(o kube.Object) bool { return guard.Rejects(o.Kind) })
		// Waiting for a release that does not wait for its pods would be no cure.
		if i < 0 || guard.Patience == 0 || user.Racing(f.Graph, []*kube.Block{guard}) == nil {
			continue
		}
		kind := user.Objects[i].Kind
		if user.Facts.Object != "" && kind.IsCustom() {
			continue // Its plan needs the kind, so the chart is from an earlier run.
		}
		because := fmt.Sprintf("its webhook rejects every new `%s` until its pods are ready", kind.Name)
		need := user.Need(guard, evidence(because, "failed calling webhook"))
		need.Why.Unlikely = timing.Of(f.Analysis, need).Apart
		needs = append(needs, need)
	}
	return needs
}

// unfollowed finds the charts that a release's own makers say to install first.
func (f *finder) unfollowed(user *kube.Block) (needs []order.Need) {
	if user.Release == nil {
		return nil
	}
	for _, chart := range user.Release.Charts {
		for _, fact := range catalog.OfChart(chart).Follows {
			if first := user.Racing(f.Graph, user.Among(f.releases[fact.Chart])); first != nil {
				why := evidence(fact.Because, fact.Error)
				why.Source = fact.Evidence
				needs = append(needs, user.Need(first, why))
			}
		}
	}
	return needs
}

// unfinalized finds the controllers that a destroy can remove before they have let go of a block's objects.
func (f *finder) unfinalized(user *kube.Block) (needs []order.Need) {
	for _, chart := range slices.Sorted(maps.Keys(f.releases)) {
		for _, fact := range catalog.OfChart(chart).Finalizes {
			if !isHeldBy(user, fact) {
				continue
			}
			if controller := user.Racing(f.Graph, user.Among(f.releases[chart])); controller != nil {
				kind := kube.ParseKind(fact.Kind).Name
				why := evidence(fmt.Sprintf("only its controller clears the finalizer of the `%s`", kind), "")
				why.DestroyError, why.Source = "context deadline exceeded", fact.Evidence
				need := user.Need(controller, why)
				need.Phase = order.Destroy
				needs = append(needs, need)
			}
		}
	}
	return needs
}

func isHeldBy(user *kube.Block, finalizer catalog.Finalizer) bool {
	return slices.ContainsFunc(user.Objects, func(object kube.Object) bool {
		if object.Kind != kube.ParseKind(finalizer.Kind) {
			return false
		}
		if object.Fields == nil {
			object.Fields = user.Release.Values
		}
		return finalizer.Marked == nil || object.Fields.Holds(finalizer.Marked...)
	})
}
