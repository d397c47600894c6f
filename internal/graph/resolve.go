package graph

import (
	"slices"
	"strings"

	"firstapply/internal/addr"
	"firstapply/internal/config"
	"firstapply/internal/engine"
)

// UndeclaredOutput is a reference like module.x.name, where the module has no output of that name.
type UndeclaredOutput struct {
	// Edge leads to the call's Close. Only some engines have it in their graph.
	Edge Edge
	Name string
}

// UndeclaredOutputs returns the references whose literal form names an output that does not exist.
func (g *Graph) UndeclaredOutputs() []UndeclaredOutput { return g.undeclared }

// OutputName returns the output that a reference to a module names, in the way that the engines
// read it: the attribute after the call's name, or after one literal key. It is "" if there is none.
func OutputName(reference *config.Reference) string {
	if reference == nil || reference.Kind != config.ToModule {
		return ""
	}
	return addr.FirstAttribute(reference.Rest)
}

// target returns the node that an edge's reference names, or nil.
func (b *builder) target(edge Edge) *Node {
	switch name := edge.Reference.Name; edge.Reference.Kind {
	case config.ToVariable:
		return b.Find(edge.Scope, Variable, name)
	case config.ToLocal:
		return b.Find(edge.Scope, Local, name)
	case config.ToResource:
		return b.Find(edge.Scope, Resource, name)
	case config.ToAction:
		return b.Find(edge.Scope, Action, name)
	case config.ToModule:
		return b.moduleTarget(edge)
	}
	return nil
}

func (b *builder) moduleTarget(edge Edge) *Node {
	end := b.Find(edge.Scope, Close, edge.Reference.Name)
	name := OutputName(edge.Reference)
	if end == nil || name == "" {
		return end
	}
	callee := end.Callee()
	if callee == nil {
		// Whatever the output reads, it waits for the start of its module.
		return b.Find(edge.Scope, Expand, end.Name)
	}
	if output := b.Find(callee, Output, name); output != nil {
		return output
	}
	edge.To = end
	b.undeclared = append(b.undeclared, UndeclaredOutput{Edge: edge, Name: name})
	if b.config.Engine.Has(engine.MissingOutputWaitsForModule) {
		return end
	}
	return nil
}

// configuration returns the provider block that a reference in module selects, or nil.
func (b *builder) configuration(module *config.Module, reference config.ProviderReference) *Node {
	holder, block := module.ResolveProvider(reference)
	if block == nil {
		return nil
	}
	return b.Find(holder, Provider, block.String())
}

// functionProvider returns the configuration on which provider::NAME[::ALIAS]::FUNCTION runs, or nil.
// Unlike a resource, a call that finds none in its own module goes straight to the root's default.
func (b *builder) functionProvider(module *config.Module, function string) *Node {
	parts := strings.Split(function, "::")
	if len(parts) != 3 && len(parts) != 4 {
		return nil
	}
	name := config.ProviderName{Local: parts[1]}
	if len(parts) == 4 {
		name.Alias = parts[2]
	}
	requirement := module.Requirements[name.Local]
	if requirement == nil {
		return nil
	}
	passed := module.Call != nil &&
		slices.ContainsFunc(module.Call.Providers, func(p config.PassedProvider) bool { return p.InChild == name })
	if passed || name.Alias != "" || module.Providers.Get(name.String()) != nil {
		return b.configuration(module, config.ProviderReference{ProviderName: name, Source: requirement.Source})
	}
	for _, block := range b.config.Root.Providers.All() {
		if block.Source == requirement.Source && block.Alias == "" {
			return b.Find(b.config.Root, Provider, block.String())
		}
	}
	return nil
}
