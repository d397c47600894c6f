package eval

import (
	"slices"

	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// Target is an address for -target.
type Target struct {
	Address string
	// Node is the resource block, or the end of the module call.
	Node *graph.Node
	// Guessed is true where the address holds an instance key that hangs on a value which we sampled.
	Guessed bool
}

// Target returns the narrowest address that surely covers the instance's block.
func (i *Instance) Target() string { return i.Targets()[0].Address }

// Targets returns the addresses that cover the instance's block. The first is sure to: it stops at a module
// call whose instance keys we may have made up. A second one, if there is one, takes those keys for real.
// Neither holds a token, or a key that may be sensitive or come from a file.
func (i *Instance) Targets() []Target { return i.targets(func(*graph.Node) bool { return false }) }

// TargetUpTo is the first of Targets, but it also stops at a call with for_each if stop says so of its start.
func (i *Instance) TargetUpTo(stop func(call *graph.Node) bool) Target { return i.targets(stop)[0] }

func (i *Instance) targets(stop func(call *graph.Node) bool) []Target {
	var chain []*ModuleInstance
	for m := i.Module; m.Parent != nil; m = m.Parent {
		chain = append(chain, m)
	}
	var targets []Target
	for _, m := range slices.Backward(chain) {
		call := m.Module.Call
		whole := Target{
			Address: m.Parent.address("module." + call.Name), Guessed: len(targets) > 0,
			Node: m.plan.graph.Find(m.Parent.Module, graph.Close, call.Name),
		}
		switch madeUp := m.key.kind == standIn || m.plan.sampler.hasToken(m.key.name); {
		case madeUp, m.key.kind == nameKey && (m.Parent.hasSecretKeys(call) || stop(m.Parent.call(call).node)):
			return append(targets, whole)
		case len(targets) == 0 && m.hasSampledKey():
			targets = append(targets, whole)
		}
	}
	return append(targets, Target{Address: i.Module.address(i.block.name), Node: i.Node, Guessed: len(targets) > 0})
}

func (m *ModuleInstance) readByKeys(call *config.Call) influences {
	return m.plan.in(m.plan.sampler.current, func() { m.call(call).expansion() })
}

func (m *ModuleInstance) hasSecretKeys(call *config.Call) bool {
	return m.plan.sensitive.MayReach(m.call(call).node) || m.readByKeys(call).readFile
}

// hasSampledKey reports whether the call may really have other instances than those that we list. It has
// not where the first plan lists them without any sample, whatever the values beside the keys.
func (m *ModuleInstance) hasSampledKey() bool {
	if m.key.kind == noKey || m.Parent.readByKeys(m.Module.Call).choices == (choiceSet{}) {
		return false
	}
	first := m.plan.beforeApplies
	if first == nil {
		return true
	}
	var known bool
	read := first.in(first.sampler.current, func() {
		known = slices.ContainsFunc(first.ModuleInstances(m.Module), func(same *ModuleInstance) bool {
			return same.address("") == m.address("")
		})
	})
	return !known || read.choices != choiceSet{}
}
