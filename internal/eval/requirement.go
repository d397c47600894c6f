package eval

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/graph"
)

// Requirement is an expression that the plan must know, in every instance of its module.
type Requirement struct {
	Module *config.Module
	// Node is the block that cannot be planned without it.
	Node *graph.Node
	// Address names the block without instance keys. For an import it is that of the target.
	Address string
	// Argument is count, for_each, enabled, or an import's id, identity or to. Expr is all of it, or a key in `to`.
	Argument *config.Argument
	Expr     hclsyntax.Expression
	Import   bool

	// unknowns returns what keeps the expression from being known in one instance of the module.
	unknowns func(*ModuleInstance) []*Origin
	// block is nil for an import.
	block func(*ModuleInstance) *repeatedBlock
}

// Requirements lists what the plan must know, but for the blocks that a cycle keeps it from reaching.
func (p *Plan) Requirements() []*Requirement {
	var requirements []*Requirement
	for _, module := range p.config.Modules {
		repeated := func(node *graph.Node, name string, repetition config.Repetition, block func(*ModuleInstance) *repeatedBlock) {
			if argument := repetition.Repeater(); argument != nil && !p.graph.Blocked(node) {
				requirements = append(requirements, &Requirement{
					Module: module, Node: node, Address: module.Address(name), Argument: argument, Expr: argument.Expr,
					unknowns: func(m *ModuleInstance) []*Origin { return block(m).expansion().unknowns() },
					block:    block,
				})
			}
		}
		for _, resource := range module.Resources.All() {
			repeated(p.graph.Find(module, graph.Resource, resource.Address), resource.Address, resource.Repetition,
				func(m *ModuleInstance) *repeatedBlock { return m.resource(resource) })
		}
		for _, call := range module.Calls.All() {
			repeated(p.graph.Find(module, graph.Expand, call.Name), "module."+call.Name, call.Repetition,
				func(m *ModuleInstance) *repeatedBlock { return m.call(call) })
		}
		for _, action := range module.Actions.All() {
			node := p.graph.Find(module, graph.Action, action.Address)
			repeated(node, action.Address, action.Repetition,
				func(m *ModuleInstance) *repeatedBlock {
					return m.newBlock(action.Address, action.Span, action.Repetition, node)
				})
		}
		for index := range module.Imports {
			requirements = append(requirements, p.importRequirements(module, index)...)
		}
	}
	return requirements
}

func (e *expansion) unknowns() []*Origin {
	if e.doubt == nil {
		return nil
	}
	return []*Origin{e.doubt}
}

func (p *Plan) importRequirements(module *config.Module, index int) []*Requirement {
	block := module.Imports[index]
	target := p.graph.Block(module, block.Target.Address)
	if target == nil || p.graph.Blocked(target) {
		return nil
	}
	var requirements []*Requirement
	require := func(argument *config.Argument, expr hclsyntax.Expression, unknowns func(*repeatedBlock) []*Origin) {
		requirements = append(requirements, &Requirement{
			Module: module, Node: target, Address: target.Address(), Argument: argument, Expr: expr, Import: true,
			unknowns: func(m *ModuleInstance) []*Origin { return unknowns(m.importBlock(index)) },
		})
	}
	forEachUnknowns := func(b *repeatedBlock) []*Origin {
		if e := b.expansion(); e.doubt != nil || block.ForEach == nil || !p.has(engine.ImportNeedsKnownValues) {
			return e.unknowns()
		}
		return OriginsIn(b.expansion().decider)
	}
	requireInEach := func(argument *config.Argument, expr hclsyntax.Expression) {
		require(argument, expr, func(b *repeatedBlock) (origins []*Origin) {
			if len(forEachUnknowns(b)) > 0 {
				return nil
			}
			for _, key := range b.expansion().keys {
				value, _ := b.scope(key).attempt(expr)
				origins = append(origins, OriginsIn(b.scope(key).bounded(value, expr))...)
			}
			return origins
		})
	}
	if block.ForEach != nil {
		require(block.ForEach, block.ForEach.Expr, forEachUnknowns)
	}
	for _, argument := range []*config.Argument{block.ID, block.Identity} {
		if argument != nil {
			requireInEach(argument, argument.Expr)
		}
	}
	for _, key := range block.Target.Keys {
		if key != nil {
			requireInEach(block.To, key)
		}
	}
	return requirements
}

// Decide says whether the plan knows a required expression. The evidence of a failure is one origin
// for each instance that fails. That of any other outcome but Passes is what kept us from deciding.
func (p *Plan) Decide(r *Requirement) Verdict[[]*Origin] {
	return Judge(p, func() (Outcome, []*Origin) {
		evidence := map[Outcome][]*Origin{}
		for _, module := range p.ModuleInstances(r.Module) {
			for _, origin := range r.unknowns(module) {
				outcome := outcomeOf(origin, module)
				if outcome >= MayFail {
					origin = p.certainPart(origin)
				}
				evidence[outcome] = append(evidence[outcome], origin)
			}
		}
		for _, outcome := range []Outcome{Fails, MayFail, Undecided, Neutral} {
			if len(evidence[outcome]) > 0 {
				return outcome, evidence[outcome]
			}
		}
		if len(evidence) == 0 && p.stopsAbove(r.Module) {
			return Neutral, nil
		}
		return Passes, nil
	})
}

func outcomeOf(origin *Origin, in *ModuleInstance) Outcome {
	switch {
	case origin.leadsToApply() && in.Certain():
		return Fails
	case origin.leadsToApply():
		return MayFail
	case origin.KnownToEngine():
		return Passes
	case origin.nature&fromFailure != 0:
		return Neutral
	}
	return Undecided
}

// stopsAbove reports whether the plan stops at a call around a module, which therefore has no instances.
func (p *Plan) stopsAbove(module *config.Module) bool {
	for ; module.Parent != nil; module = module.Parent {
		for _, parent := range p.ModuleInstances(module.Parent) {
			if parent.call(module.Call).expansion().stops() {
				return true
			}
		}
	}
	return false
}
