//go:build devtools

package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/state"
)

// compareSaved checks a plan that has passed as --plan would, which must give no error. It also compares
// the plan's actions with those that were predicted from the state.
func (t tester) compareSaved(c *comparison, fromState prediction, root tree, shown string) error {
	snapshot, err := state.ReadPlan("the saved plan", strings.NewReader(shown), 0)
	if err != nil {
		return err
	}
	fromPlan := predictWith(t.engine, root, check.Options{Snapshot: snapshot})
	if fromPlan.Err != nil {
		c.disagreements = append(c.disagreements, disagreement{kind: refused, message: fromPlan.Err.Error(), root: root})
	}
	for _, claimed := range fromPlan.claims {
		c.disagreements = append(c.disagreements, disagreement{falseOnPlan, claimed.finding.Rule, claimed.position(), claimed.finding.Message, root})
	}
	c.savedPlans++
	for _, node := range fromState.Analysis.Graph.Resources() {
		if node.Resource.Mode == config.Managed {
			for _, instance := range fromState.Analysis.Plan.Instances(node) {
				c.compareAction(instance, snapshot.Plan, root)
			}
		}
	}
	return nil
}

// compareAction finds a wrong belief about an instance even where no count hangs on it.
func (c *comparison) compareAction(instance *eval.Instance, plan *state.SavedPlan, root tree) {
	address := instance.Target()
	if key := instance.Key(); key != cty.NilVal {
		address += addr.SpellKey(key)
	}
	planned := plan.Changes[address]
	if planned == nil {
		return
	}
	c.actions++
	gravity := map[state.Action]int{state.Update: 1, state.Replace: 2, state.Create: 2}
	verbs := map[state.Action]string{state.Keep: "kept", state.Update: "updated", state.Replace: "replaced", state.Create: "created", state.Destroy: "destroyed"}
	predicted := instance.Change().Action
	kind, differs := map[int]disagreementKind{1: falseAction, -1: missedAction}[cmp.Compare(gravity[predicted], gravity[planned.Action])]
	if differs {
		at := position{instance.Node.Range.Filename, instance.Node.Range.Start.Line}
		message := fmt.Sprintf("%s is %s, not %s", address, verbs[planned.Action], verbs[predicted])
		c.disagreements = append(c.disagreements, disagreement{kind, "action", at, message, root})
	}
}
