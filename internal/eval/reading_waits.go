package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/graph"
	"firstapply/internal/state"
)

// wait is one reference that postpones a read if something pending lies behind it.
type wait struct {
	why  Reason
	edge graph.Edge
	// upstream is true where all that the target waits for counts too.
	upstream bool
}

func (i *Instance) waits() []wait {
	var waits []wait
	for _, edge := range i.Node.Edges {
		// A resource that the data source itself names counts as a direct reference, with or without a key.
		if edge.Kind == graph.DependsOn && (edge.To.Kind == graph.Resource || i.Module.plan.postpones(edge)) {
			waits = append(waits, wait{OwnDependsOn, edge, edge.To.Kind != graph.Resource})
		}
	}
	for m := i.Module; m.Parent != nil; m = m.Parent {
		for _, edge := range m.Parent.call(m.Module.Call).node.Edges {
			if edge.Kind == graph.DependsOn && m.plan.postpones(edge) {
				waits = append(waits, wait{CallDependsOn, edge, true})
			}
		}
	}
	for _, edge := range i.Node.Edges {
		if edge.Written() && edge.Kind != graph.DependsOn && edge.To.Kind == graph.Resource {
			waits = append(waits, wait{DirectReference, edge, false})
		}
	}
	waits = append(waits, i.Module.plan.lentTo(i.Node)...)
	for m := i.Module; m.Parent != nil; m = m.Parent {
		waits = append(waits, m.plan.lentTo(m.Parent.call(m.Module.Call).node)...)
	}
	if len(i.Node.Resource.Conditions) > 0 {
		for _, edge := range i.Node.Edges {
			waits = append(waits, wait{CustomCondition, edge, true})
		}
	}
	return waits
}

// lentTo returns the waits that a data source, or a call around one, takes over from the calls that it refers to as a whole.
func (p *Plan) lentTo(node *graph.Node) []wait {
	if !p.has(engine.WholeModuleLendsDependsOn) {
		return nil
	}
	var waits []wait
	for _, reference := range node.Edges {
		end := reference.To
		if end.Kind != graph.Close || reference.Kind != graph.Value && reference.Kind != graph.Repetition {
			continue
		}
		for _, entry := range p.graph.Find(end.Module, graph.Expand, end.Name).Edges {
			if entry.Kind == graph.DependsOn {
				reference.To = entry.To
				waits = append(waits, wait{WholeModule, reference, true})
			}
		}
	}
	return waits
}

// postpones reports whether an entry of depends_on can postpone a read. In some engines, one with an
// instance key only puts the two in order.
func (p *Plan) postpones(dependsOn graph.Edge) bool {
	if rest := dependsOn.Reference.Rest; len(rest) > 0 && !p.has(engine.KeyedDependsOnPostpones) {
		_, keyed := rest[0].(hcl.TraverseIndex)
		return !keyed
	}
	return true
}

// pendingResource answers whether a run creates anything among some resources.
type pendingResource struct {
	// instance is one that is surely created.
	instance *Instance
	possible bool
}

func (i *Instance) pendingBehind(w wait) pendingResource {
	p := i.Module.plan
	if !w.upstream {
		return p.pendingIn(w.edge.To, i.Module)
	}
	pending := p.pendingUpstream(w.edge.To)
	if found := pending.instance; found == nil || found.Node.Module != i.Node.Module || found.Module == i.Module {
		return pending
	}
	// What another instance of the data source's own module creates does not count, so look again.
	pending = pendingResource{}
	for node := range graph.Upstream(graph.InPlan, w.edge.To) {
		next := p.pendingIn(node, i.Module)
		if next.instance != nil {
			return next
		}
		pending.possible = pending.possible || next.possible
	}
	return pending
}

// pendingIn looks at one node. Where that lies in the module of from, only that instance of it counts.
func (p *Plan) pendingIn(node *graph.Node, from *ModuleInstance) pendingResource {
	if node.Kind == graph.Expand && node.Module.Children[node.Name] == nil {
		return pendingResource{possible: true}
	}
	if node.Kind != graph.Resource || node.Resource.Mode != config.Managed {
		return pendingResource{}
	}
	modules := []*ModuleInstance{from}
	if from == nil || from.Module != node.Module {
		modules = p.ModuleInstances(node.Module)
	}
	var pending pendingResource
	for _, module := range modules {
		block := module.resource(node.Resource)
		pending.possible = pending.possible || block.expansion().doubt != nil && !p.applied.covers(block)
		for _, instance := range module.Instances(node.Resource) {
			changes := instance.Change().Action != state.Keep
			if changes && instance.key.kind != standIn && (module == from || module.Certain()) {
				return pendingResource{instance: instance}
			}
			pending.possible = pending.possible || changes || instance.Object() == nil && instance.importMayChange()
		}
		if removed := module.Removed(node.Resource); len(removed) > 0 {
			return pendingResource{instance: removed[0]}
		}
	}
	return pending
}

// pendingUpstream looks at a node and all that it waits for.
func (p *Plan) pendingUpstream(node *graph.Node) pendingResource {
	return memoIn(p.pending, node).get(p, nil, func() pendingResource {
		pending := p.pendingIn(node, nil)
		for _, edge := range node.Edges {
			if pending.instance != nil {
				break
			}
			if edge.Kind != graph.AfterEveryResource {
				next := p.pendingUpstream(edge.To)
				pending = pendingResource{next.instance, pending.possible || next.possible}
			}
		}
		return pending
	})
}

func upstream(node *graph.Node) []*graph.Node {
	return slices.Collect(graph.Upstream(graph.InPlan, node))
}

// enoughPending is the most nodes that somePending returns.
const enoughPending = 16

// somePending returns those of a node and all that it waits for that have a change pending in some instance.
func (p *Plan) somePending(node *graph.Node) []*graph.Node {
	return memoIn(p.pendingNodes, node).get(p, nil, func() (nodes []*graph.Node) {
		pendsIn := func(module *ModuleInstance) bool { return p.pendingIn(node, module).instance != nil }
		if node.IsManaged() && slices.ContainsFunc(p.ModuleInstances(node.Module), pendsIn) {
			nodes = append(nodes, node)
		}
		for _, awaited := range node.Awaited(graph.InPlan) {
			if len(nodes) == enoughPending {
				break
			}
			for _, next := range p.somePending(awaited) {
				if len(nodes) < enoughPending && !slices.Contains(nodes, next) {
					nodes = append(nodes, next)
				}
			}
		}
		return nodes
	})
}
