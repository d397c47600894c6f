package graph

import (
	"cmp"
	"slices"

	"firstapply/internal/config"
)

// Resources returns the Resource nodes, module by module in source order. The caller must not
// change the slice.
func (g *Graph) Resources() []*Node { return g.resources }

// ManagedWithin returns the `resource` blocks of a module and of all that it calls.
func (g *Graph) ManagedWithin(module *config.Module) []*Node {
	return slices.DeleteFunc(slices.Clone(g.resources), func(n *Node) bool { return !n.IsManaged() || !n.Module.Within(module) })
}

// Users returns the nodes that need a provider configuration: its resources, its actions and,
// where the engine runs functions on it, their callers. The caller must not change the slice.
func (g *Graph) Users(provider *Node) []*Node { return g.users[provider] }

// Components returns the sets of two or more nodes that all wait for each other. The engines
// report one cycle for each. The sets and their members are in the order of Nodes.
func (g *Graph) Components() [][]*Node { return g.certain().cyclic(g.Nodes) }

// cyclic returns the components of two or more vertices, where vertex v stands for nodes[v].
func (c *components) cyclic(nodes []*Node) [][]*Node {
	var result [][]*Node
	for id := range int32(c.members.size()) {
		members := c.members.successors(id)
		if len(members) < 2 {
			continue
		}
		component := make([]*Node, len(members))
		for i, v := range members {
			component[i] = nodes[v]
		}
		slices.SortFunc(component, func(a, b *Node) int { return cmp.Compare(a.ID, b.ID) })
		result = append(result, component)
	}
	slices.SortFunc(result, func(a, b []*Node) int { return cmp.Compare(a[0].ID, b[0].ID) })
	return result
}

// Blocked reports whether a node lies on a cycle or waits for one, so that no engine evaluates it.
// A local that names itself counts as a cycle.
func (g *Graph) Blocked(n *Node) bool {
	r := g.certain()
	return r.blocked[r.of[n.ID]]
}

// Reaches reports whether a waits for b, directly or not. A node reaches itself only on a cycle.
func (g *Graph) Reaches(a, b *Node) bool { return g.certain().reaches(a, b) }

// MayReach is like Reaches, but it assumes that each output of a module that is not installed
// waits for all of the call's arguments.
func (g *Graph) MayReach(a, b *Node) bool { return g.possible().reaches(a, b) }

// Path returns the chain from a to b with the fewest written edges, and among those the shortest.
// It returns nil if a does not reach b.
func (g *Graph) Path(a, b *Node) []Edge {
	if !g.Reaches(a, b) {
		return nil
	}
	return cheapestPath(a, b, unlimited, func(n *Node) []Edge {
		if n != a && !g.Reaches(n, b) {
			return nil
		}
		return n.Edges
	})
}
