package graph

import (
	"math"
	"slices"
)

// unlimited is a limit on written edges that no path exceeds.
const unlimited = math.MaxInt

// An arrival is one way to get to a node.
type arrival struct {
	edge     *Edge
	previous *arrival
	length   int
}

func (a *arrival) path() []Edge {
	path := make([]Edge, a.length)
	for ; a != nil; a = a.previous {
		path[a.length-1] = *a.edge
	}
	return path
}

// cheapestPath searches breadth first, in rounds that each allow one more written edge, up to
// limit. The path has at least one edge, so from and to may be the same node.
func cheapestPath(from, to *Node, limit int, edgesOf func(*Node) []Edge) []Edge {
	seen := map[*Node]bool{}
	// Both queues are in order of length, so taking the shorter head visits nodes in that order too.
	var entered, within, nextRound []*arrival
	leave := func(n *Node, via *arrival, length int) {
		edges := edgesOf(n)
		for i := range edges {
			if e := &edges[i]; seen[e.To] {
				continue
			} else if e.Written() {
				nextRound = append(nextRound, &arrival{e, via, length + 1})
			} else {
				within = append(within, &arrival{e, via, length + 1})
			}
		}
	}
	seen[from] = from != to
	leave(from, nil, 0)
	for round := 0; round <= limit && len(entered)+len(within) > 0 || round == 0; round++ {
		for len(entered)+len(within) > 0 {
			var a *arrival
			if len(within) == 0 || len(entered) > 0 && entered[0].length <= within[0].length {
				a, entered = entered[0], entered[1:]
			} else {
				a, within = within[0], within[1:]
			}
			if a.edge.To == to {
				return a.path()
			}
			if !seen[a.edge.To] {
				seen[a.edge.To] = true
				leave(a.edge.To, a, a.length)
			}
		}
		entered, nextRound = nextRound, nil
	}
	return nil
}

// PathBetween returns a chain with the fewest written edges from any of some nodes to any of some others.
func (g *Graph) PathBetween(from, to []*Node) []Edge {
	wanted, start := map[*Node]bool{}, map[*Node]*Node{}
	for _, n := range to {
		wanted[n] = true
	}
	for _, n := range from {
		start[n] = n
	}
	// Each level holds the nodes that are one more written edge away. It grows by the structural ones.
	for level := slices.Clone(from); len(level) > 0; {
		var written []Edge
		for i := 0; i < len(level); i++ {
			n := level[i]
			if wanted[n] && start[n] != n {
				return g.Path(start[n], n)
			}
			for _, edge := range n.Edges {
				if edge.Written() {
					written = append(written, edge)
				} else if start[edge.To] == nil {
					start[edge.To], level = start[n], append(level, edge.To)
				}
			}
		}
		level = nil
		for _, edge := range written {
			if start[edge.To] == nil {
				start[edge.To], level = start[edge.From], append(level, edge.To)
			}
		}
	}
	return nil
}
