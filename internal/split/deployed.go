package split

import (
	"slices"
	"strings"

	"firstapply/internal/analysis"
	"firstapply/internal/graph"
	"firstapply/internal/state"
)

// fromNothing returns the analysis of a root's first run. The cut follows that one even for a deployed
// root, whose providers know their settings for as long as the source stays.
func fromNothing(a *analysis.Analysis) *analysis.Analysis {
	if a.Plan.Deployment() == nil {
		return a
	}
	return a.With(a.Plan.FirstRun())
}

// Inventory divides the instances of one state between the stages. Both lists are sorted by address.
type Inventory struct {
	// Moving leaves the first stage's state, and Staying holds the managed instances that do not.
	Moving  []Move
	Staying []string
}

// takeInventory returns nil without a state. It gives each instance the address that it has after any
// moved block, since the migration starts only once the root plans no change.
func (b *builder) takeInventory(deployment *state.Deployment) *Inventory {
	if deployment == nil || deployment.Snapshot == nil {
		return nil
	}
	inventory := &Inventory{}
	var undeclared []string
	for _, object := range deployment.Objects {
		address, n := object.Address.String(), b.Graph.Block(b.Config.Root, object.Address)
		switch {
		case n == nil && !object.Data:
			undeclared = appendNew(undeclared, "`"+object.Address.Block()+"`")
		case n == nil:
		case b.stages[b.unit(n)][0] > 0:
			inventory.Moving = append(inventory.Moving, Move{address, b.stages[b.unit(n)][0]})
		case !object.Data:
			inventory.Staying = append(inventory.Staying, address)
		}
	}
	if len(undeclared) > 0 {
		slices.Sort(undeclared)
		b.note("no stage gets %s, which the state holds and the configuration lacks; apply the old root before you migrate", strings.Join(undeclared, ", "))
	}
	slices.SortFunc(inventory.Moving, func(a, b Move) int { return strings.Compare(a.Address, b.Address) })
	slices.Sort(inventory.Staying)
	inventory.Moving, inventory.Staying = slices.Compact(inventory.Moving), slices.Compact(inventory.Staying)
	return inventory
}

// noteMovedOutputs warns of what no plan of a stage would show: other roots may read the old state.
func (b *builder) noteMovedOutputs() {
	for stage := 1; stage < b.count; stage++ {
		var moved []string
		for _, output := range b.Config.Root.Outputs.All() {
			if b.stages[b.Graph.Find(b.Config.Root, graph.Output, output.Name)][0] == stage {
				moved = append(moved, "`"+output.Name+"`")
			}
		}
		if len(moved) > 0 {
			b.note("whatever reads these outputs must now read them from `%s`: %s", b.cut.Stages[stage].Dir, strings.Join(moved, ", "))
		}
	}
}
