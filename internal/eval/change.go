package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/addr"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/state"
)

// Change is what the run does to one instance of a managed resource.
type Change struct {
	Action state.Action
	Why    ChangeReason
	// Edited names the arguments that surely differ from the state, in source order.
	Edited []string
	// Forcing holds the dotted paths, in or below them, that replace the object.
	Forcing []string
	// At is the argument or the replace_triggered_by entry behind the action, where there is one.
	At hcl.Range
}

// ChangeReason says why an instance is replaced or updated.
type ChangeReason uint8

// The reasons.
const (
	// Unexplained goes with Create, Keep and Destroy, and with what a saved plan has decided.
	Unexplained ChangeReason = iota
	Edited
	Tainted
	Requested
	Triggered
)

// Creates reports whether the run makes a new object for the instance.
func (c Change) Creates() bool { return c.Action == state.Create || c.Action == state.Replace }

// From makes the plan start from what is deployed, and not from nothing. Call it before anything else.
func (p *Plan) From(deployment *state.Deployment) *Plan {
	p.deployment = deployment
	return p
}

// Deployment returns what the plan starts from, which is nil for a first run.
func (p *Plan) Deployment() *state.Deployment { return p.deployment }

// Object returns the instance's object in the state, or nil.
func (i *Instance) Object() *state.Object {
	if d := i.Module.plan.deployment; d != nil {
		return d.Object(i.address())
	}
	return nil
}

// Change returns what the run does to the instance. Where we cannot tell, it keeps it.
func (i *Instance) Change() Change {
	if i.WasApplied() {
		return i.changeAfterApply()
	}
	return i.ownChange()
}

// ownChange is the change from the deployment, whether or not an earlier apply has made it.
func (i *Instance) ownChange() Change {
	p := i.Module.plan
	switch {
	case i.key.kind == removedKey:
		return Change{Action: state.Destroy}
	case p.isApplied():
		return Change{Action: state.Keep}
	case p.deployment == nil && i.isImportedBare():
		return i.change.get(p, nil, i.changeOfExisting)
	case p.deployment == nil && i.Imported():
		return Change{Action: state.Keep}
	case p.deployment == nil:
		return Change{Action: state.Create}
	}
	defer p.forgetInvented()()
	return i.change.get(p, nil, func() Change {
		if saved := p.deployment.Plan(); saved != nil {
			if planned := saved.Changes[i.address()]; planned != nil {
				return Change{Action: planned.Action}
			}
			return Change{Action: state.Keep}
		}
		object := i.Object()
		switch {
		case object == nil && p.deployment.Snapshot != nil && !i.Imported() && !i.mayBeStored():
			return Change{Action: state.Create}
		case object != nil && object.Tainted:
			return Change{Action: state.Replace, Why: Tainted}
		case p.deployment.Replaces(i.Address()):
			return Change{Action: state.Replace, Why: Requested}
		}
		return i.changeOfExisting()
	})
}

// isImportedBare reports whether the run starts from an imported object that has only its id.
func (i *Instance) isImportedBare() bool {
	d := i.Module.plan.deployment
	return i.Imported() && i.edits().ImportsOnlyID && (d == nil || d.Snapshot != nil && i.Object() == nil && !i.mayBeStored())
}

// mayBeStored reports whether the deployment may hold the instance although it lists no object at its
// address: we sampled its key, or those of the base revision.
func (i *Instance) mayBeStored() bool {
	if i.hasKeyFromEarlierApply() {
		return false
	}
	p, block := i.Module.plan, i.Node.Address()
	madeUp := i.block.mayMakeUp(i.key)
	for m := i.Module; m.Parent != nil; m = m.Parent {
		madeUp = m.Parent.call(m.Module.Call).mayMakeUp(m.key) || madeUp
	}
	return madeUp && len(p.deployment.InBlock(block)) > 0 || p.deployment.Unlisted(block)
}

// mayMakeUp reports whether one of the block's keys may be of our own making.
func (b *repeatedBlock) mayMakeUp(key instanceKey) bool {
	p := b.module.plan
	read := p.observe(func() { b.expansion() })
	if p.base == nil {
		return key.kind == standIn || read.isSampled()
	}
	// Between two revisions we keep track of what is invented, and so can tell more.
	return key.kind == standIn || key.kind == nameKey && (p.sampler.isTokenKey(key) || read.invented != choiceSet{})
}

// isSampled reports whether a computation reads any sample.
func (p *Plan) isSampled(compute func()) bool { return p.observe(compute).isSampled() }

// observe returns what a computation reads, apart from what was read before it.
func (p *Plan) observe(compute func()) influences {
	earlier := p.frame.influences
	p.frame.influences = influences{unknown: earlier.unknown}
	compute()
	read := p.frame.influences
	p.frame.add(earlier)
	return read
}

// Address returns the instance's address. Its keys may be tokens or secrets, so print only its Block.
func (i *Instance) Address() addr.Address {
	address := addr.Address{Resource: addr.Step{Name: i.block.name, Key: i.key.String()}}
	for m := i.Module; m.Parent != nil; m = m.Parent {
		address.Calls = slices.Insert(address.Calls, 0, addr.Step{Name: m.Module.Call.Name, Key: m.key.String()})
	}
	return address
}

func (i *Instance) edits() catalog.Edits {
	resource := i.Node.Resource
	return i.Module.plan.catalog.Edits(resource.Provider.Source, resource.Type)
}

func (i *Instance) changeOfExisting() Change {
	change, edits := Change{Action: state.Keep, Edited: i.editedArguments()}, i.edits()
	if len(change.Edited) > 0 {
		for _, name := range change.Edited {
			change.Forcing = append(change.Forcing, i.forcingIn(name, edits)...)
		}
		change.Action, change.Why = state.Update, Edited
		if len(change.Forcing) > 0 {
			change.Action = state.Replace
			change.At, _ = i.Body().locate(catalog.ParsePath(change.Forcing[0])[0])
			return change
		}
		change.At, _ = i.Body().locate(change.Edited[0])
	}
	if triggers := i.Node.Resource.ReplaceTriggeredBy; triggers != nil {
		for _, entry := range triggers.Entries {
			if i.scope().triggers(entry) {
				change.Action, change.Why, change.At = state.Replace, Triggered, entry.Range()
				break
			}
		}
	}
	return change
}

// triggers reports whether an entry of replace_triggered_by names something that changes.
func (s *scope) triggers(entry hclsyntax.Expression) bool {
	var named referent
	var rest hcl.Traversal
	switch e := entry.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		if named, rest = s.start(e); named.block != nil && len(rest) > 0 {
			named, rest = s.traverse(named, rest[:1], e), rest[1:]
		}
	case *hclsyntax.RelativeTraversalExpr:
		named, rest = s.resolve(e.Source), e.Traversal
	default:
		named = s.resolve(entry)
	}
	var instances []*Instance
	if instance, ok := named.member.(*Instance); ok {
		instances = []*Instance{instance}
	} else if named.block != nil && named.block.node.Resource != nil {
		instances = membersOf[*Instance](named.block)
	}
	return slices.ContainsFunc(instances, func(instance *Instance) bool {
		change := instance.Change()
		if change.Action != state.Update && change.Action != state.Replace {
			return false
		}
		attribute, hasAttribute := firstName(rest)
		if !hasAttribute {
			return true
		}
		value, _ := s.attempt(entry)
		return CertainOrigin(value) != nil || len(rest) == 1 && slices.Contains(change.Edited, attribute)
	})
}

// Removed returns one instance for each object of a block that the run destroys, because count or
// for_each no longer has its key.
func (m *ModuleInstance) Removed(resource *config.Resource) []*Instance {
	p, block := m.plan, m.resource(resource)
	if p.deployment == nil || resource.Mode != config.Managed || p.applied.covers(block) {
		return nil
	}
	objects := p.deployment.InBlock(block.node.Address())
	if len(objects) == 0 || block.isDoubtful() {
		return nil
	}
	expanded := block.expansion()
	var removed []*Instance
	for _, object := range objects {
		key := object.Address.Resource.Key
		if _, kept := expanded.spelled(key); !kept && p.deployment.Object(m.address(block.name+key)) == object {
			removed = append(removed, block.member(instanceKey{kind: removedKey, name: key}).(*Instance))
		}
	}
	return removed
}
