package eval

import (
	"firstapply/internal/addr"
	"firstapply/internal/config"
	"firstapply/internal/graph"
	"firstapply/internal/state"
)

// Departing returns an object that the instance waits for, and that leaves the state in this run with
// its whole block or its instance of a module. No Instance stands for such an object.
func (i *Instance) Departing() *state.Object {
	for _, wait := range i.waits() {
		if object := i.departingBehind(wait); object != nil {
			return object
		}
	}
	return nil
}

func (i *Instance) departingBehind(w wait) *state.Object {
	p := i.Module.plan
	if p.deployment == nil || !w.upstream || i.Node.Resource.Mode != config.Data || i.WasApplied() {
		return nil
	}
	departures := p.departures.get(p, nil, p.findDepartures)
	if len(departures) == 0 {
		return nil
	}
	for node := range graph.Upstream(graph.InPlan, w.edge.To) {
		// What leaves with another instance of the data source's own module does not count.
		if object := departures[node]; object != nil && (node.Kind == graph.Close || node.Module != i.Node.Module) {
			return object
		}
	}
	return nil
}

// findDepartures returns one departing object for each node that stands for some: the end of its module where
// its block is deleted, and else its block. The engines have no such node for the objects of a deleted call.
func (p *Plan) findDepartures() map[*graph.Node]*state.Object {
	departures := map[*graph.Node]*state.Object{}
	for _, object := range p.deployment.Objects {
		module, _ := p.config.Root.Descend(object.Address.Calls)
		if object.Data || module == nil || module.Parent == nil {
			continue
		}
		node := p.graph.Find(module, graph.Resource, object.Address.Resource.Name)
		if node == nil {
			node = p.graph.Find(module.Parent, graph.Close, module.Call.Name)
		}
		if departures[node] == nil && (node.Kind == graph.Close || p.lacksInstance(object.Address.Calls)) {
			departures[node] = object
		}
	}
	return departures
}

// lacksInstance reports whether the configuration surely no longer has an instance of a module that it declares.
func (p *Plan) lacksInstance(calls []addr.Step) bool {
	m := p.root
	for _, step := range calls {
		block := m.call(m.Module.Calls.Get(step.Name))
		if block.isDoubtful() {
			return false
		}
		key, found := block.expansion().spelled(step.Key)
		if !found {
			return true
		}
		m = block.member(key).(*ModuleInstance)
	}
	return false
}

// spelled returns the key that an address spells in some way.
func (e *expansion) spelled(text string) (instanceKey, bool) {
	if e.bySpelling == nil {
		e.bySpelling = make(map[string]instanceKey, len(e.keys))
		for _, key := range e.keys {
			e.bySpelling[key.String()] = key
		}
	}
	key, found := e.bySpelling[text]
	return key, found
}
