package naming

import (
	"slices"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/eval"
)

// apiOf returns the API that a type uses, or "" if it needs none turned on.
func apiOf(mode config.Mode, typeName string) string {
	if used := catalog.OfType(mode, typeName).UsesAPI; used != nil && catalog.OfAPI(used.Name).Available == nil {
		return used.Name
	}
	return ""
}

// turnsOn reports whether an argument of a block names the API that a user needs.
func (v *view) turnsOn(enabler *eval.Instance, argument catalog.Path, user *eval.Instance) bool {
	api := apiOf(user.Node.Resource.Mode, user.Node.Resource.Type)
	return slices.ContainsFunc(v.values(enabler.Body(), argument), func(named value) bool { return named.text == api })
}

// isEnabledOtherwise reports whether an instance comes after a block that turns its API on as a side effect.
func (v *view) isEnabledOtherwise(user *eval.Instance) bool {
	for _, enabler := range catalog.OfAPI(apiOf(user.Node.Resource.Mode, user.Node.Resource.Type)).EnabledBy {
		for _, node := range v.resources(enabler.Type) {
			for _, instance := range v.plan.Instances(node) {
				inTime := v.timingOf(user, &mention{instance: instance}) == inTime && !v.graph.MayReach(node, user.Node)
				if inTime && v.meets(instance, enabler.Given) {
					return true
				}
			}
		}
	}
	return false
}
