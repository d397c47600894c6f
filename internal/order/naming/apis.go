package naming

import (
	"slices"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/order"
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

// offerScope lets a module take its project from the block that turns an API on. That one edit orders all
// that uses the project, and unlike depends_on on the call it postpones no read.
func (v *view) offerScope(need *order.Need) {
	own, enabler := need.Why.Setting, need.Earlier.Instance
	if own.Expr == nil || !own.Exact || enabler.Node.Resource.Repeater() != nil {
		return
	}
	text, _ := v.plan.Text(own.Value)
	for _, theirs := range v.values(enabler.Body(), catalog.Path{own.Path}) {
		if theirs.text == text {
			need.Why.Counterpart = theirs.setting
			need.Why.Reference = &order.Reference{Attribute: own.Path, SameText: true, Known: true}
		}
	}
}
