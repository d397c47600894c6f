package diagram

import (
	"slices"

	"firstapply/internal/graph"
)

// around marks, by ID, the nodes in focus, all that they wait for and all that waits for them.
// Without a focus it marks every node.
func around(g *graph.Graph, focus []*graph.Node) []bool {
	if len(focus) == 0 {
		return slices.Repeat([]bool{true}, len(g.Nodes))
	}
	marked := make([]bool, len(g.Nodes))
	for n := range graph.Upstream(graph.AnyEdge, focus...) {
		marked[n.ID] = true
	}
	for n := range g.Downstream(graph.AnyEdge, focus...) {
		marked[n.ID] = true
	}
	return marked
}
