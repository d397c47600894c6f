package eval

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/state"
)

// deployedAttribute returns an attribute from the state or the saved plan, where the run leaves it as it is there.
func (i *Instance) deployedAttribute(name string, field *catalog.Field) (cty.Value, bool) {
	deployment, resource := i.Module.plan.deployment, i.Node.Resource
	switch {
	case deployment == nil || resource.Mode == config.Ephemeral:
		return cty.NilVal, false
	case resource.Mode == config.Data:
		// The last read is the best guess at the next one.
		if !deployment.HasState() || i.Object() == nil || i.Reading().When != DuringPlan || !i.written(name).IsNull() || len(i.editedArguments()) > 0 {
			return cty.NilVal, false
		}
	case deployment.Plan() != nil && i.computedEarlier(name):
		return cty.NilVal, false
	case deployment.Plan() != nil:
		return i.plannedAttribute(name, field)
	default:
		change := i.ownChange()
		if change.Creates() || slices.Contains(change.Edited, name) || i.edits().Recomputes(name, change.Edited) {
			return cty.NilVal, false
		}
		if former := i.former(); former != nil {
			return i.formerAttribute(former, name, field)
		}
		if _, comparable := i.comparableArgument(name); !comparable && !i.ignores(name) {
			return cty.NilVal, false
		}
	}
	return i.stored(name, field)
}

func (i *Instance) plannedAttribute(name string, field *catalog.Field) (cty.Value, bool) {
	planned := i.Module.plan.deployment.Plan().Changes[i.address()]
	if planned == nil {
		return cty.NilVal, false
	}
	wholly, isUnknown := planned.Unknown[name]
	switch {
	case !isUnknown:
		return i.attributesIn(planned.After).Get(name, typeOf(field))
	case wholly && i.written(name).IsNull() && (field == nil || field.Derived == nil):
		notNull := field != nil && field.Unset == catalog.UnknownNotNull
		return planner{i.scope(), i}.born(Created, typeOf(field), notNull, name), true
	}
	// The configuration says where an unknown argument comes from, and the plan does not.
	return cty.NilVal, false
}

func (i *Instance) stored(name string, field *catalog.Field) (cty.Value, bool) {
	object := i.Object()
	if object == nil {
		return cty.NullVal(typeOf(field)), name != "id" && i.isImportedBare()
	}
	return i.attributesIn(object.Values).Get(name, typeOf(field))
}

// attributesIn opens the one set of values that an instance has, once.
func (i *Instance) attributesIn(values state.Values) *state.Attributes {
	if i.opened == nil {
		attributes := values.Open()
		i.opened = &attributes
	}
	return i.opened
}

func typeOf(field *catalog.Field) cty.Type {
	if field == nil {
		return cty.DynamicPseudoType
	}
	return field.Type()
}

// computesAnew reports whether the provider works out an attribute in this run, as it does for a new object.
func (i *Instance) computesAnew(path string) bool {
	if change := i.Change(); change.Action != state.Keep || !i.WasApplied() {
		return i.computesIn(change, path)
	}
	return false
}

func (i *Instance) computesIn(change Change, path string) bool {
	if saved := i.Module.plan.deployment.Plan(); saved != nil && saved.Changes[i.address()] != nil {
		return change.Creates() || saved.Changes[i.address()].Unknown[path]
	}
	return change.Creates() || len(change.Edited) > 0 && i.edits().Recomputes(path, change.Edited)
}
