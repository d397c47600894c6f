// Package split writes a root as ordered stages, so that no provider is configured from something
// that its own stage creates.
//
// Decide works on the graph alone. It gives every node the earliest stage that its dependencies allow,
// keeping each module call whole where it can, and then hands each stage the variables, locals,
// providers and lookups that it uses. Build turns that into files by slicing the source text: a
// reference whose target stayed behind becomes a crossing, an output there and an input here. Build
// then analyses what it made. Only Result.Write touches the disk.
package split

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/graph"
	"firstapply/internal/rules"
)

// Cut is a root divided into stages. A root with nothing to split has one stage.
type Cut struct {
	Stages []Stage
	// Nodes is indexed by graph.Node.ID.
	Nodes []Placed
	// Moves lists what leaves the first stage's state.
	Moves []Move
	// Divided holds the paths of the local modules that the cut goes through.
	Divided []string
}

// Stage is one root of the result.
type Stage struct {
	// Name is a word such as "cluster", and Dir is the same with its place in the order: "1-cluster".
	Name, Dir string
	// Reasons says why the stage cannot be part of the one before it.
	Reasons []string
	// Blocks lists the stage's resources, data sources, providers and undivided module calls.
	Blocks []Block
}

// Block is something that a stage holds.
type Block struct {
	Address string
	// Why completes a sentence about the block. It is "" where nothing calls for a move.
	Why string
}

// Placed says where one node of the graph goes.
type Placed struct {
	// Stages holds indexes into Cut.Stages, in order. A managed resource has exactly one.
	Stages []int
	Why    string
}

// Move is one address whose objects go to the state of a later stage.
type Move struct {
	// Address names a resource or a module call with all its instances, or in an Inventory one instance.
	Address string
	// Stage is an index into Cut.Stages.
	Stage int
}

// Decide finds the stages of a root. An error says why the root cannot be split.
func Decide(a *analysis.Analysis) (*Cut, error) {
	a = fromNothing(a)
	p, err := place(a, rules.Run(a).Findings)
	if err != nil {
		return nil, err
	}
	return p.cut(), nil
}

// refusal is an error that stands on a line of the configuration.
func refusal(at hcl.Range, format string, args ...any) error {
	return hcl.Diagnostics{{Severity: hcl.DiagError, Summary: fmt.Sprintf(format, args...), Subject: &at}}
}

// checkSplittable refuses a root whose graph is incomplete, or has no order.
func checkSplittable(a *analysis.Analysis) error {
	if i := slices.IndexFunc(a.Graph.Nodes, func(n *graph.Node) bool { return n.Kind == graph.Expand && n.Callee() == nil }); i >= 0 {
		n := a.Graph.Nodes[i]
		return refusal(n.Range, "`%s` is not installed, so its stage cannot be decided; run `%s get`, or pass `--get`",
			n.Declaration(), a.Config.Engine.Kind)
	}
	if cycles := a.Graph.Components(); len(cycles) > 0 {
		n := cycles[0][0]
		return refusal(n.Range, "`%s` is part of a cycle, which no order of stages can follow; `firstapply check` shows where to break it", n.Declaration())
	}
	return nil
}

// cut sums the placement up as plain data.
func (p *placement) cut() *Cut {
	cut := &Cut{Stages: make([]Stage, p.count), Nodes: make([]Placed, len(p.Graph.Nodes))}
	for _, n := range p.Graph.Nodes {
		unit := p.unit(n)
		cut.Nodes[n.ID] = Placed{Stages: slices.Clone(p.stages[unit]), Why: p.why(unit, p.stages[unit][0])}
		switch {
		case n != unit:
		case p.isDivided(n):
			if n.Kind == graph.Expand {
				cut.Divided = append(cut.Divided, n.Declaration())
			}
		case n.Kind == graph.Resource || n.Kind == graph.Provider || n.Kind == graph.Expand:
			for _, stage := range p.stages[n] {
				cut.Stages[stage].Blocks = append(cut.Stages[stage].Blocks, Block{n.Declaration(), p.why(n, stage)})
			}
			if first := p.stages[n][0]; first > 0 && p.holds(n, isInState) {
				cut.Moves = append(cut.Moves, Move{n.Declaration(), first})
			}
		}
	}
	p.describeStages(cut.Stages)
	return cut
}

func isInState(n *graph.Node) bool {
	return n.Kind == graph.Resource && n.Resource.Mode != config.Ephemeral
}
