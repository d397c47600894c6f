package why

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
)

// modules returns the instances of a module that the address's keys select, in the current sample.
func (d *Address) modules(plan *eval.Plan, module *config.Module) []*eval.ModuleInstance {
	var selected []*eval.ModuleInstance
	for _, instance := range plan.ModuleInstances(module) {
		m := instance
		for m.Parent != nil && mayEqual(plan, d.callKeys[m.Module.Call], m.Key()) {
			m = m.Parent
		}
		if m.Parent == nil {
			selected = append(selected, instance)
		}
	}
	return selected
}

// instances returns the instances of the address's resource block, in the current sample.
func (d *Address) instances(plan *eval.Plan) []*eval.Instance {
	var selected []*eval.Instance
	for _, module := range d.modules(plan, d.Node.Module) {
		for _, instance := range module.Instances(d.Node.Resource) {
			if mayEqual(plan, d.key, instance.Key()) {
				selected = append(selected, instance)
			}
		}
	}
	return selected
}

// mayEqual reports whether a key may be the wanted one. A key that we do not know may be any.
func mayEqual(plan *eval.Plan, wanted, key cty.Value) bool {
	if wanted == cty.NilVal || key == cty.NilVal {
		return true
	}
	a, _ := plan.Text(wanted)
	b, _ := plan.Text(key)
	return a == b || plan.HasToken(b)
}

// wholes returns the declaration's value in each instance of the current sample.
func (d *Address) wholes(plan *eval.Plan) []cty.Value {
	var values []cty.Value
	switch n := d.Node; n.Kind {
	case graph.Resource:
		for _, instance := range d.instances(plan) {
			// One attribute costs less than all, and fewer samples bear on it.
			if names := addr.LeadingNames(d.path); len(names) > 0 {
				values = append(values, cty.ObjectVal(map[string]cty.Value{names[0]: instance.Attribute(names[0])}))
			} else {
				values = append(values, instance.Value())
			}
		}
	case graph.Provider:
		for _, provider := range plan.Providers(n) {
			values = append(values, provider.Value())
		}
	case graph.Close:
		for _, module := range d.modules(plan, n.Callee()) {
			values = append(values, module.Value())
		}
	default:
		for _, module := range d.modules(plan, n.Module) {
			values = append(values, named(module, n))
		}
	}
	return values
}

func named(module *eval.ModuleInstance, n *graph.Node) cty.Value {
	switch n.Kind {
	case graph.Variable:
		return module.Variable(n.Variable())
	case graph.Local:
		return module.Local(n.Module.Locals.Get(n.Name))
	}
	return module.Output(n.Module.Outputs.Get(n.Name))
}

// descend returns the parts of some values that a path leads to. A part of an unknown is unknown.
func descend(plan *eval.Plan, values []cty.Value, path hcl.Traversal) []cty.Value {
	for _, step := range path {
		wanted := cty.NilVal
		switch step := step.(type) {
		case hcl.TraverseAttr:
			wanted = cty.StringVal(step.Name)
		case hcl.TraverseIndex:
			wanted = step.Key
		}
		var parts []cty.Value
		for _, value := range values {
			if origin := eval.OriginOf(value); origin != nil {
				if ty, ok := partType(value.Type(), wanted); ok {
					parts = append(parts, cty.UnknownVal(ty).Mark(origin))
				}
			} else if eval.HasElements(value) {
				for key, element := range value.Elements() {
					if mayEqual(plan, wanted, key) {
						parts = append(parts, element)
					}
				}
			}
		}
		values = parts
	}
	return values
}

// partType returns the type of a part of an unknown value, and false where the type rules such a part out.
func partType(ty cty.Type, key cty.Value) (cty.Type, bool) {
	isName := key != cty.NilVal && key.Type() == cty.String && !key.IsNull()
	switch {
	case ty.IsCollectionType():
		return ty.ElementType(), true
	case ty.IsObjectType() && isName && ty.HasAttribute(key.AsString()):
		return ty.AttributeType(key.AsString()), true
	}
	// A provider of another version may have attributes that our schema lacks.
	return cty.DynamicPseudoType, !ty.IsPrimitiveType()
}
