package why

import (
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/trace"
)

// Relation says which of two blocks waits for the other.
type Relation string

// The relations.
const (
	// Waits means that the first waits for the second, and Awaited that only the second waits for the first.
	Waits   Relation = "waits"
	Awaited Relation = "awaited"
	// Mutual means that each waits for the other. Two modules can do so without a cycle.
	Mutual    Relation = "mutual"
	Unordered Relation = "unordered"
	// MayBeOrdered means that only a module which is not installed could order them.
	MayBeOrdered Relation = "undecided"
)

// Order says whether one block waits for another. The engines order blocks, and not their instances.
type Order struct {
	From     string   `json:"from"`
	To       string   `json:"to"`
	Relation Relation `json:"relation"`
	// Cycle is true where the two lie on one cycle.
	Cycle bool `json:"cycle"`
	// Chain is the shortest way in which From waits for To, and Reverse that in which To waits for From.
	Chain   []finding.Step `json:"chain"`
	Reverse []finding.Step `json:"reverse_chain"`
}

// OrderOf says whether, and through what, one address waits for another. A module stands for
// anything in it, but for the other address.
func OrderOf(a *analysis.Analysis, from, to *Address) *Order {
	g := a.Graph
	first, second := from.Nodes(g), to.Nodes(g)
	if len(first) > len(second) {
		first = without(first, second)
	} else if from.Node != to.Node {
		second = without(second, first)
	}
	chain, reverse := g.PathBetween(first, second), g.PathBetween(second, first)
	if from.Node == to.Node {
		chain, reverse = g.Path(from.Node, to.Node), nil
	}
	order := &Order{From: from.Node.Declaration(), To: to.Node.Declaration(), Relation: Unordered, Chain: chainSteps(chain), Reverse: chainSteps(reverse)}
	order.Cycle = chain != nil && g.Reaches(chain[len(chain)-1].To, chain[0].From)
	switch {
	case chain != nil && reverse != nil:
		order.Relation = Mutual
	case chain != nil:
		order.Relation = Waits
	case reverse != nil:
		order.Relation = Awaited
	case from.Node != to.Node && (g.MayReach(from.Node, to.Node) || g.MayReach(to.Node, from.Node)):
		order.Relation = MayBeOrdered
	}
	return order
}

// Headline says the relation in one sentence.
func (o *Order) Headline() string {
	from, to := "`"+o.From+"`", "`"+o.To+"`"
	switch {
	case o.From == o.To && o.Cycle:
		return from + " waits for itself, on a cycle"
	case o.From == o.To:
		return from + " does not wait for itself"
	case o.Cycle:
		return from + " waits for " + to + ", on a cycle"
	case o.Relation == Waits, o.Relation == Mutual:
		return from + " waits for " + to
	case o.Relation == Awaited:
		return from + " does not wait for " + to + ", but " + to + " waits for it"
	case o.Relation == MayBeOrdered:
		return "cannot tell whether anything orders " + from + " and " + to + ": a module between them is not installed"
	}
	return "nothing orders " + from + " and " + to
}

func without(nodes, others []*graph.Node) []*graph.Node {
	dropped := make(map[*graph.Node]bool, len(others))
	for _, n := range others {
		dropped[n] = true
	}
	return slices.DeleteFunc(nodes, func(n *graph.Node) bool { return dropped[n] })
}

// chainSteps tells a chain: one step for each written edge, and one for each run of structural edges.
func chainSteps(chain []graph.Edge) []finding.Step {
	var steps []finding.Step
	for len(chain) > 0 {
		edge, last := chain[0], 0
		for !edge.Written() && last+1 < len(chain) && chain[last+1].Kind == edge.Kind {
			last++
		}
		step := finding.Step{Address: edge.From.Declaration(), Location: finding.At(edge.Range)}
		if !edge.Written() {
			step.Location = finding.At(edge.From.Range)
		}
		edge.To, chain = chain[last].To, chain[last+1:]
		if step.Message = trace.EdgeSentence(edge); edge.Written() || step.Address != edge.To.Declaration() {
			steps = append(steps, step)
		}
	}
	return steps
}
