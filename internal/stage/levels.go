package stage

import (
	"slices"

	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// A Constraint keeps a node at least Gap stages after another.
type Constraint struct {
	Node, After *graph.Node
	Gap         int
}

// Levels holds the earliest stage of every node under the constraints so far.
type Levels struct {
	of []int
	// cause holds the constraint that last raised each node.
	cause      []Constraint
	dependents [][]Constraint
	// gaps counts the nodes that stand behind a gap. No level can pass it, unless constraints contradict.
	gaps   int
	behind map[*graph.Node]bool
}

// NewLevels starts from the graph's own edges, but for the providers of the dormant resources.
func NewLevels(g *graph.Graph, dormant map[*graph.Node]bool) *Levels {
	size := len(g.Nodes)
	l := &Levels{of: make([]int, size), cause: make([]Constraint, size), dependents: make([][]Constraint, size), behind: map[*graph.Node]bool{}}
	for _, n := range g.Nodes {
		for _, edge := range slices.Concat(n.Edges, n.ApplyEdges) {
			if edge.Kind != graph.AfterEveryResource && (edge.Kind != graph.UsesProvider || !dormant[n]) {
				l.Add(Constraint{Node: n, After: edge.To})
			}
		}
	}
	return l
}

// Add raises whatever a constraint calls for. If it contradicts the others, Add changes no level and
// returns false.
func (l *Levels) Add(c Constraint) bool {
	if c.Gap > 0 && !l.behind[c.Node] {
		l.behind[c.Node] = true
		l.gaps++
	}
	before := l.dependents[c.After.ID]
	l.dependents[c.After.ID] = append(before, c)
	if l.holds(c) {
		return true
	}
	of, cause := slices.Clone(l.of), slices.Clone(l.cause)
	for queue := []Constraint{c}; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if l.holds(next) {
			continue
		}
		id := next.Node.ID
		l.of[id], l.cause[id] = l.of[next.After.ID]+next.Gap, next
		if l.of[id] > l.gaps {
			l.of, l.cause, l.dependents[c.After.ID] = of, cause, before
			return false
		}
		queue = append(queue, l.dependents[id]...)
	}
	return true
}

func (l *Levels) holds(c Constraint) bool { return l.of[c.Node.ID] >= l.of[c.After.ID]+c.Gap }

// Causes returns the chain of constraints that keeps a node from an earlier stage, up to the first gap.
func (l *Levels) Causes(n *graph.Node) []Constraint {
	var chain []Constraint
	for c := l.cause[n.ID]; c.Node != nil && len(chain) < len(l.of); c = l.cause[c.After.ID] {
		if chain = append(chain, c); c.Gap > 0 {
			break
		}
	}
	return chain
}

// Meet puts the later end of a need in a later stage than the other. It returns false if no order can.
func (l *Levels) Meet(need order.Need) bool {
	return l.Add(Constraint{need.Later.Node, need.Earlier.Node, 1})
}

// Of returns the earliest stage of a node, from 0.
func (l *Levels) Of(n *graph.Node) int { return l.of[n.ID] }

// Count returns the number of stages.
func (l *Levels) Count() int { return 1 + slices.Max(append([]int{0}, l.of...)) }
