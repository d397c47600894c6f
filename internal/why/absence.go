package why

import (
	"fmt"
	"slices"
	"strings"

	"firstapply/internal/analysis"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/trace"
)

// blockage says which cycle keeps the engine from evaluating a node.
func blockage(g *graph.Graph, n *graph.Node) (reason string, steps []finding.Step) {
	if g.Reaches(n, n) {
		return "it lies on a cycle, so no engine evaluates it", chainSteps(g.Path(n, n))
	}
	for _, component := range g.Components() {
		if g.Reaches(n, component[0]) {
			return "it waits for a cycle, so no engine evaluates it", chainSteps(g.PathBetween([]*graph.Node{n}, component))
		}
	}
	return "it is, or waits for, a local that refers to itself, so no engine evaluates it", nil
}

// absence says why an address has no instance, by the outermost block around it that has none.
func absence(a *analysis.Analysis, address *Address) (reason string, steps []finding.Step) {
	name := address.Node.Declaration()
	around := slices.DeleteFunc(a.Plan.Requirements(), func(r *eval.Requirement) bool {
		return r.Import || !strings.HasPrefix(name+".", r.Address+".")
	})
	for i, required := range around {
		argument := fmt.Sprintf("the `%s` of `%s`", required.Argument.Name, required.Address)
		step := finding.Step{Message: "decides " + argument, Address: required.Address, Location: finding.At(required.Argument.NameRange)}
		if verdict := a.Plan.Decide(required); verdict.Outcome >= eval.MayFail {
			history := trace.Of(verdict.Evidence[0])
			return fmt.Sprintf("the plan stops at %s, which depends on %s", argument, history.Source), append(history.Steps, step)
		} else if verdict.Outcome != eval.Passes && len(verdict.Evidence) > 0 {
			return fmt.Sprintf("%s has no value: %s", argument, verdict.Evidence[0].WhyUndecided()), nil
		}
		if i+1 == len(around) || !address.exists(a.Plan, around[i+1]) {
			step.Message = "decides which instances there are"
			return argument + " makes no such instance", []finding.Step{step}
		}
	}
	return "a cycle keeps the engine from evaluating the module around it", nil
}

// exists reports whether the module that holds a requirement has one of the address's instances in any sample.
func (d *Address) exists(plan *eval.Plan, required *eval.Requirement) bool {
	samples, _ := eval.Survey(plan, func() bool { return len(d.modules(plan, required.Module)) > 0 })
	return slices.Contains(samples, true)
}
