package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/graph"
	"firstapply/internal/state"
)

// Prior is an object as it is before the run: what a state holds, or what a configuration declares.
// Its values are only for Plan.Text, since their origins may belong to another revision.
type Prior struct {
	plan *Plan
	// declared is nil for an object of a state.
	declared *Instance
	stored   state.Attributes
}

// Prior returns the instance's object, or nil unless it surely has one.
func (i *Instance) Prior() *Prior {
	p := i.Module.plan
	switch object := i.Object(); {
	case object != nil:
		return p.PriorOf(object)
	case p.deployment != nil && p.deployment.Snapshot == nil && i.Certain():
		return i.AsApplied()
	}
	return nil
}

// AsApplied returns the object that the instance will have once it has been applied.
func (i *Instance) AsApplied() *Prior { return &Prior{plan: i.Module.plan, declared: i} }

// PriorOf returns one of the deployment's objects, or nil if the current sample lacks it.
func (p *Plan) PriorOf(object *state.Object) *Prior {
	if p.base == nil {
		return &Prior{plan: p, stored: object.Values.Open()}
	}
	var declared *Instance
	if p.fromBase(func() { declared = p.base.instanceAt(p.deployment.FormerAddress(object)) }); declared == nil {
		return nil
	}
	return &Prior{plan: p, declared: declared}
}

// Names returns the arguments that the object was given. A state adds the computed attributes.
func (o *Prior) Names() []string {
	if o.declared == nil {
		return o.stored.Names()
	}
	return o.declared.Body().names()
}

// Argument returns an argument as it was given, or null.
func (o *Prior) Argument(name string) cty.Value { return o.read(name, (*Instance).written) }

// Attribute returns what a reference to an attribute yields, or null.
func (o *Prior) Attribute(name string) cty.Value { return o.read(name, (*Instance).Attribute) }

func (o *Prior) read(name string, from func(*Instance, string) cty.Value) (value cty.Value) {
	switch {
	case o.declared == nil:
		var isStored bool
		if value, isStored = o.stored.Get(name, cty.DynamicPseudoType); !isStored {
			return cty.NullVal(cty.DynamicPseudoType)
		}
	case o.declared.Module.plan == o.plan:
		value = from(o.declared, name)
	default:
		o.plan.fromBase(func() { value = from(o.declared, name) })
	}
	return value
}

// Texts returns the Text of every string, number and bool in a value.
func (p *Plan) Texts(value cty.Value) []string {
	var texts []string
	for _, part := range cty.DeepValues(p.shadow(value)) {
		if text, ok := primitiveText(part); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// Argument returns an argument, or the nested blocks of a type, as the configuration gives it, or null.
func (i *Instance) Argument(name string) cty.Value { return i.written(name) }

// Ignores reports whether ignore_changes names an argument, or a part of it.
func (i *Instance) Ignores(name string) bool { return i.ignores(name) }

// Locate returns where an argument, or the first block of a type, is written, or else the block's header.
func (i *Instance) Locate(name string) hcl.Range {
	if at, isWritten := i.Body().locate(name); isWritten {
		return at
	}
	return i.Node.Range
}

// Destroyed returns the managed objects that the run surely destroys and does not create again: their
// block, their key or their instance of a module is gone, and no removed block lets go of them.
func (p *Plan) Destroyed() []*state.Object {
	if p.deployment == nil {
		return nil
	}
	return p.destroyed.get(p, nil, func() []*state.Object {
		saved := p.deployment.Plan()
		return slices.DeleteFunc(slices.Clone(p.deployment.Objects), func(object *state.Object) bool {
			if saved != nil {
				planned := saved.Changes[object.Address.String()]
				return planned == nil || planned.Action != state.Destroy
			}
			return object.Data || !p.lacks(object.Address) || state.Forgotten(p.config, object.Address)
		})
	})
}

// lacks reports whether the configuration surely has no instance at an address.
func (p *Plan) lacks(address addr.Address) bool {
	m := p.root
	for _, step := range address.Calls {
		call := m.Module.Calls.Get(step.Name)
		if call == nil {
			return true
		}
		// A module that is not installed may move the object, and so may any module whose keys we cannot list.
		block := m.call(call)
		if m.Module.Children[step.Name] == nil || block.isDoubtful() {
			return false
		}
		key, found := block.expansion().spelled(step.Key)
		if !found {
			return true
		}
		m = block.member(key).(*ModuleInstance)
	}
	resource := m.Module.Resources.Get(address.Resource.Name)
	if resource == nil {
		return true
	}
	block := m.resource(resource)
	_, found := block.expansion().spelled(address.Resource.Key)
	return !found && !block.isDoubtful()
}

// WaitedFor reports whether an object waited for a block, directly or not, when it was last applied.
func (p *Plan) WaitedFor(object *state.Object, block addr.Address) bool {
	if p.base == nil {
		return slices.Contains(object.DependsOn, block.Block())
	}
	from, to := p.formerNode(object), p.base.graph.Block(p.base.config.Root, block)
	return to != nil && p.base.graph.Reaches(from, to)
}

// WasCreatedFirst reports whether an object had create_before_destroy when it was last applied. That
// decides how it is destroyed once its block is gone. The output of `show -json` does not say.
func (p *Plan) WasCreatedFirst(object *state.Object) (first, known bool) {
	if p.base == nil {
		return object.CreatesFirst, object.Values.Typed
	}
	return p.base.graph.CreatesFirst(p.formerNode(object)) != nil, true
}

func (p *Plan) formerNode(object *state.Object) *graph.Node {
	return p.base.graph.Block(p.base.config.Root, p.deployment.FormerAddress(object))
}
