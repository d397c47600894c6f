package split

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/graph"
)

// requires is false for a provider that only the module's other stages use.
func (p part) requires(source config.ProviderSource) bool {
	elsewhere := false
	for _, n := range p.Graph.Nodes {
		if n.Module.Within(p.module) && p.usesProvider(n, source) {
			if p.has(n, p.stage) {
				return true
			}
			elsewhere = true
		}
	}
	return !elsewhere || p.callsFunctionOf(source)
}

// requiresNone reports whether a block is a required_providers of which the part needs nothing.
func (p part) requiresNone(block *hclsyntax.Block) bool {
	return block.Type == "required_providers" &&
		!slices.ContainsFunc(edit.SortedAttributes(block.Body), func(entry *hclsyntax.Attribute) bool { return p.requires(p.module.SourceOf(entry.Name)) })
}

func (p part) usesProvider(n *graph.Node, source config.ProviderSource) bool {
	switch n.Kind {
	case graph.Resource:
		return n.Resource.Provider.Source == source
	case graph.Provider:
		return n.Provider.Source == source && (n.Module.Parent == nil || n.Provider.Configured())
	case graph.Action:
		return n.Module.Actions.Get(n.Name).Provider.Source == source
	case graph.Expand:
		return !p.isDivided(n) && slices.ContainsFunc(n.Call().Providers, func(passed config.PassedProvider) bool { return passed.InParent.Source == source })
	}
	return false
}

func (p part) callsFunctionOf(source config.ProviderSource) bool {
	for local, requirement := range p.module.Requirements {
		for _, name := range p.module.FileNames {
			if requirement.Source == source && strings.Contains(string(p.Config.Files[name].Bytes), "provider::"+local+"::") {
				return true
			}
		}
	}
	return false
}
