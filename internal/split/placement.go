package split

import (
	"fmt"
	"slices"

	"firstapply/internal/addr"
	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order"
	"firstapply/internal/order/awaited"
	"firstapply/internal/order/kinds"
	"firstapply/internal/stage"
)

// placement says which stages hold each unit. A unit is a node of the root or of a divided module. The
// start of an undivided call is one too, and stands for all that is in it.
type placement struct {
	*analysis.Analysis
	levels *stage.Levels
	needs  []order.Need
	count  int
	// divided holds the root, and the modules whose blocks are placed one by one.
	divided map[*config.Module]bool
	// dormant holds resources without instances, which stay behind when their provider moves on.
	dormant map[*graph.Node]bool
	members map[*graph.Node][]*graph.Node
	stages  map[*graph.Node][]int
	notes   []string
}

func place(a *analysis.Analysis, findings []finding.Finding) (*placement, error) {
	if err := checkSplittable(a); err != nil {
		return nil, err
	}
	p := &placement{Analysis: a, divided: map[*config.Module]bool{a.Config.Root: true}, dormant: map[*graph.Node]bool{}}
	if err := p.findLevels(awaited.BySettings(a, findings), kinds.Needs(a)); err != nil {
		return nil, err
	}
	for {
		p.distribute()
		edge := p.crossingToken()
		if edge == nil {
			return p, nil
		}
		holder := p.unit(edge.To).Callee()
		if holder.Downloaded {
			return nil, refusal(edge.Range, "this reads a short-lived token from `%s`, and it would expire in that stage's state; "+
				"look the token up outside the module, and split again", holder.Path)
		}
		p.divided[holder] = true
	}
}

func (p *placement) note(format string, args ...any) {
	p.notes = appendNew(p.notes, fmt.Sprintf(format, args...))
}

func (p *placement) unit(n *graph.Node) *graph.Node {
	if n.Kind == graph.Close {
		n = p.Graph.Find(n.Module, graph.Expand, n.Name)
	}
	for !p.divided[n.Module] {
		n = p.start(n.Module)
	}
	return n
}

// isDivided reports whether a node is the start or the end of a divided module.
func (p *placement) isDivided(n *graph.Node) bool { return p.divided[n.Callee()] }

func (p *placement) has(n *graph.Node, stage int) bool {
	return slices.Contains(p.stages[p.unit(n)], stage)
}

// holds reports whether any node of a unit passes a test.
func (p *placement) holds(unit *graph.Node, test func(*graph.Node) bool) bool {
	return slices.ContainsFunc(p.members[unit], test)
}

// distribute starts from what must exist once, and gives each stage all that this needs.
func (p *placement) distribute() {
	p.members, p.stages = map[*graph.Node][]*graph.Node{}, map[*graph.Node][]int{}
	var units []*graph.Node
	used := map[*graph.Node]bool{}
	for _, n := range p.Graph.Nodes {
		unit := p.unit(n)
		if n == unit {
			units = append(units, n)
		}
		if n.Kind == graph.Close && p.isDivided(n) {
			continue
		}
		p.members[unit] = append(p.members[unit], n)
		for _, edge := range n.Edges {
			used[p.unit(edge.To)] = used[p.unit(edge.To)] || p.unit(edge.To) != unit
		}
	}
	slices.SortStableFunc(units, func(a, b *graph.Node) int { return p.level(a) - p.level(b) })
	for _, unit := range units {
		if !used[unit] || p.holds(unit, (*graph.Node).IsManaged) {
			p.need(unit, p.level(unit))
		}
	}
	// What is left is named only by a later stage's depends_on, or passed to a module that ignores it.
	for _, unit := range slices.Backward(units) {
		if len(p.stages[unit]) == 0 {
			p.need(unit, p.level(unit))
		}
	}
}

func (p *placement) level(n *graph.Node) int { return p.levels.Of(n) }

// need puts a node in a stage with all that it uses, unless its value comes from an earlier stage.
func (p *placement) need(n *graph.Node, stage int) {
	if n.Kind == graph.Close && p.isDivided(n) {
		for _, output := range n.Callee().Outputs.All() {
			p.need(p.Graph.Find(n.Callee(), graph.Output, output.Name), stage)
		}
	}
	unit := p.unit(n)
	if p.has(unit, stage) || p.level(unit) > stage || p.staysBehind(unit, stage) {
		return
	}
	p.stages[unit] = append(p.stages[unit], stage)
	slices.Sort(p.stages[unit])
	for _, member := range p.members[unit] {
		for _, edge := range slices.Concat(member.Edges, member.ApplyEdges) {
			// The order of the stages replaces a depends_on that points to an earlier one.
			if edge.Kind != graph.DependsOn || p.level(edge.To) == stage && !p.isDivided(edge.To) {
				p.need(edge.To, stage)
			}
		}
	}
	if unit.Kind == graph.Expand && !p.isDivided(unit) {
		for _, passed := range unit.Call().Providers {
			if provider := p.provider(unit.Module, passed.InParent); provider != nil {
				p.need(provider, stage)
			}
		}
	}
}

// provider returns the block that a reference in a module selects, or nil.
func (p *placement) provider(m *config.Module, reference config.ProviderReference) *graph.Node {
	holder, block := m.ResolveProvider(reference)
	if block == nil {
		return nil
	}
	return p.Graph.Find(holder, graph.Provider, block.String())
}

// staysBehind is true for what has a state, and for a lookup that an earlier stage makes anyway.
func (p *placement) staysBehind(unit *graph.Node, stage int) bool {
	switch {
	case p.holds(unit, (*graph.Node).IsManaged):
		return p.level(unit) != stage
	case p.isDivided(unit) || unit.Kind != graph.Resource && unit.Kind != graph.Expand || p.holds(unit, isShortLived):
		return false
	}
	return len(p.stages[unit]) > 0 && p.stages[unit][0] < stage
}

func isShortLived(n *graph.Node) bool {
	return n.Kind == graph.Resource && (n.Resource.Mode == config.Ephemeral ||
		n.Resource.Mode == config.Data && catalog.ShortLived(n.Resource.Type) != nil)
}

// crossingToken returns a reference that would carry a short-lived value out of an earlier stage's
// module, or nil.
func (p *placement) crossingToken() *graph.Edge {
	seen := map[*graph.Node]bool{}
	for _, n := range p.Graph.Nodes {
		for i, edge := range n.Edges {
			crosses := slices.ContainsFunc(p.stages[p.unit(n)], func(stage int) bool { return !p.has(edge.To, stage) })
			if crosses && edge.Written() && edge.Kind != graph.DependsOn && carriesToken(edge, seen) {
				return &n.Edges[i]
			}
		}
	}
	return nil
}

// carriesToken follows a value back through outputs, locals and variables. seen holds those that do not.
func carriesToken(edge graph.Edge, seen map[*graph.Node]bool) bool {
	n := edge.To
	if n.Kind == graph.Resource {
		if !isShortLived(n) || edge.Reference == nil {
			return false
		}
		name := addr.FirstAttribute(edge.Reference.Rest)
		return name == "" || n.Resource.Mode == config.Ephemeral || slices.Contains(catalog.ShortLived(n.Resource.Type), name)
	}
	if seen[n] {
		return false
	}
	seen[n] = true
	return slices.ContainsFunc(n.Edges, func(next graph.Edge) bool {
		return passesValue(next) && carriesToken(next, seen)
	})
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
