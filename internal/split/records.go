package split

import (
	"strings"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/addr"
	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// keepsRecord places an import, moved or removed block with the objects that it is about.
func (p part) keepsRecord(at hcl.Range) bool {
	var about addr.Written
	for _, block := range p.module.Imports {
		if block.Range == at {
			about = block.Target
		}
	}
	for _, block := range p.module.Moves {
		if block.Range == at {
			about = p.destination(block)
		}
	}
	for _, block := range p.module.Removed {
		if block.Range == at {
			about = block.From
		}
	}
	n := p.owner(about)
	if n == nil {
		return p.module.Parent == nil && p.stage == 0 || p.module.Parent != nil && p.stage == p.stages[p.start(p.module)][0]
	}
	if n.Kind == graph.Provider {
		return p.stages[p.unit(n)][0] == p.stage
	}
	return p.has(n, p.stage)
}

// destination follows a chain of moved blocks to its end.
func (p part) destination(move *config.Move) addr.Written {
	to := move.To
	for range p.module.Moves {
		for _, next := range p.module.Moves {
			if next.From.Block() == to.Block() {
				to = next.To
				break
			}
		}
	}
	return to
}

// owner returns the block that an address names. For one that is gone it returns the undivided call
// around it, or else the provider that its type implies, or nil.
func (p part) owner(t addr.Written) *graph.Node {
	m := p.module
	for _, call := range t.Calls {
		if m = m.Children[strings.TrimPrefix(call.Name, "module.")]; m == nil {
			return nil
		}
		if !p.divided[m] {
			return p.start(m)
		}
	}
	if n := p.Graph.Find(m, graph.Resource, t.Resource.Name); n != nil {
		return n
	}
	if t.Resource.Name == "" && m.Parent != nil {
		return p.start(m)
	}
	local, _, _ := strings.Cut(strings.TrimPrefix(t.Resource.Name, "data."), "_")
	provider := p.provider(m, config.ProviderReference{ProviderName: config.ProviderName{Local: local}, Source: m.SourceOf(local)})
	if provider == nil || p.module.Parent != nil && !p.has(p.start(p.module), p.stages[p.unit(provider)][0]) {
		return nil
	}
	return provider
}
