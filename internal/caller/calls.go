package caller

import (
	"maps"
	"slices"
	"strings"

	"firstapply/internal/analysis"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
)

// Call is one way to call the module.
type Call struct {
	survey *survey
	// probe is the id that the caller passes from an object which it has yet to create, if any.
	probe      probe
	assignment assignment
}

// Calls returns the calls under which to check a module: a few that together give each block an instance,
// then those that stop the plan, by a setting or by an id that is not known. It lists the blocks that it could
// not switch on.
func Calls(a *analysis.Analysis) ([]Call, []finding.Unchecked) {
	s := newSurvey(a)
	for _, group := range Alike(a) {
		if !group[0].Import {
			s.add(group)
		}
	}
	s.addDynamicBlocks()
	calls := append(s.fullest(), s.stopping()...)
	return calls, s.unreached()
}

func (c Call) is(p probe, a assignment) bool {
	return c.probe == p && maps.EqualFunc(c.assignment, a, variant.equals)
}

// Plan returns a new plan of the call.
func (c Call) Plan() *eval.Plan { return c.survey.call(c.probe, c.assignment) }

// PlanWithOwnKeys is Plan, but no two maps share a key. As a rule they do, since one is often looked up by
// the keys of another.
func (c Call) PlanWithOwnKeys() *eval.Plan {
	passed := c.survey.arguments(c.probe, c.assignment)
	passed.ownKeys = true
	return c.survey.plan.CalledBy(passed.pass)
}

// Inputs says in words how the call differs from one that leaves every default alone.
func (c Call) Inputs() []string {
	var described []string
	for _, part := range c.assignment.parts() {
		setting := part.describe(c.assignment[part])
		// That a collection is not empty goes without saying where an element of it is set.
		described = slices.DeleteFunc(described, func(earlier string) bool { return Implies(setting, earlier) })
		described = append(described, setting)
	}
	if part := c.probe.part; part != nil {
		described = append(described, "`"+part.address()+"` comes from an object that the same run creates")
	}
	return described
}

// Plainest drops from a call whatever a test holds without. It first tries just the settings that switch on
// some blocks, which as a rule is all that a test about those blocks needs.
func (c Call) Plainest(blocks []string, holds func(Call) bool) Call {
	if narrow := c.narrowedTo(blocks); len(narrow.assignment) < len(c.assignment) && holds(narrow) {
		c = narrow
	}
	if known := (Call{survey: c.survey, assignment: c.assignment}); c.probe.part != nil && holds(known) {
		c = known
	}
	c.assignment = c.assignment.without(c.assignment.parts(), func(plainer assignment) bool {
		return holds(Call{c.survey, c.probe, plainer})
	})
	return c
}

func (c Call) narrowedTo(blocks []string) Call {
	needed := assignment{}
	for _, address := range blocks {
		// A block without a switch of its own has that of a call around it.
		for address != "" && c.survey.byAddress[address] == nil {
			address = address[:max(strings.LastIndex(address, "."), 0)]
		}
		if sw := c.survey.byAddress[address]; sw != nil {
			maps.Copy(needed, sw.on)
		}
	}
	c.assignment = maps.Clone(c.assignment)
	maps.DeleteFunc(c.assignment, func(part *shape, _ variant) bool { _, kept := needed[part]; return !kept })
	return c
}
