package eval

import (
	"slices"

	"firstapply/internal/graph"
	"firstapply/internal/state"
)

// A plan can suppose that targeted applies have gone before it. What they applied has no change pending,
// and what its provider computed is sampled, like the result of a lookup.

// Applied is what some targeted applies have surely applied.
type Applied struct {
	// Targets holds addresses for -target, and Blocks the resource blocks that are applied in every instance.
	Targets map[string]bool
	Blocks  map[*graph.Node]bool
}

// After returns the plan of the run that follows some targeted applies from the same deployment.
func (p *Plan) After(applied Applied) *Plan {
	next := p.anew()
	next.deployment, next.caller, next.applied, next.beforeApplies = p.deployment, p.caller, &applied, p
	if p.base != nil {
		// Two revisions compare their tokens.
		next.base, next.sampler = p.base, p.sampler
	}
	return next
}

// covers reports whether a block of one module instance is applied.
func (a *Applied) covers(block *repeatedBlock) bool {
	if a == nil {
		return false
	}
	if a.Blocks[block.node] || a.Targets[block.module.address(block.name)] {
		return true
	}
	for m := block.module; m.Parent != nil; m = m.Parent {
		if a.Targets[m.Parent.address("module."+m.Module.Call.Name)] {
			return true
		}
	}
	return false
}

// WasApplied reports whether one of the applies that the plan follows has applied the instance.
func (i *Instance) WasApplied() bool { return i.Module.plan.applied.covers(i.block) }

// changeAfterApply is no change at all, but for what changes in every run.
func (i *Instance) changeAfterApply() Change {
	return i.nextChange.get(i.Module.plan, nil, func() Change {
		change := Change{Action: state.Keep, Edited: restless{}.arguments(i)}
		switch {
		case slices.ContainsFunc(change.Edited, i.edits().Replaces), i.isTriggered():
			change.Action, change.Why = state.Replace, Edited
		case len(change.Edited) > 0:
			change.Action, change.Why = state.Update, Edited
		}
		return change
	})
}

func (i *Instance) isTriggered() bool {
	triggers := i.Node.Resource.ReplaceTriggeredBy
	return triggers != nil && slices.ContainsFunc(triggers.Entries, i.scope().triggers)
}

// earlierApply is a choice without alternatives. Reading it marks a value as one that an earlier apply computed.
func (p *Plan) earlierApply() *choice {
	c, _ := p.sampler.choice("an earlier apply", false, fullVariant())
	return c
}

// computedEarlier reports whether an earlier apply has worked out an attribute, and this run leaves it so.
func (i *Instance) computedEarlier(path string) bool {
	if !i.WasApplied() || i.computesAnew(path) || !i.computesIn(i.ownChange(), path) {
		return false
	}
	i.Module.plan.read(i.Module.plan.earlierApply())
	return true
}

// readsEarlierApply reports whether a computation takes a value that an earlier apply computed.
func (p *Plan) readsEarlierApply(compute func()) bool {
	if p.applied == nil {
		return false
	}
	read := p.in(p.sampler.current, compute)
	p.frame.add(read)
	return read.choices.meets(p.earlierApply().bits)
}

// hasKeyFromEarlierApply reports whether the instance's address may hold a value that no older object has.
func (i *Instance) hasKeyFromEarlierApply() bool {
	p := i.Module.plan
	isNew := func(block *repeatedBlock, key instanceKey) bool {
		return p.applied != nil && p.sampler.hasToken(key.name) && p.readsEarlierApply(func() { block.expansion() })
	}
	for m := i.Module; m.Parent != nil; m = m.Parent {
		if isNew(m.Parent.call(m.Module.Call), m.key) {
			return true
		}
	}
	return isNew(i.block, i.key)
}

// SurelyChanges reports whether the apply has something to do for a block, whatever the values that we lack.
func (p *Plan) SurelyChanges(node *graph.Node) bool {
	changes := false
	read := p.in(p.sampler.current, func() {
		changes = slices.ContainsFunc(p.Instances(node), func(i *Instance) bool {
			if node.IsManaged() {
				return i.Certain() && i.Change().Action != state.Keep
			}
			return i.Certain() && i.Reading().When == DuringApply
		})
	})
	return changes && read.choices == choiceSet{}
}
