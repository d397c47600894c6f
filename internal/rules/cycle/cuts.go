package cycle

import (
	"fmt"
	"slices"

	"firstapply/internal/edit"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/rules/output"
)

// A cycleCut is one change to the text, with its effect on the graph.
type cycleCut struct {
	edge     graph.Edge
	location finding.Location
	// steps are further places that the change touches.
	steps                []finding.Step
	message, label, help string

	removes func(graph.Edge) bool
	adds    []graph.Edge
	// left is what remains of the tangle. It is nil where the user cannot make the change.
	left *graph.Tangle

	title   string
	safe    bool
	splices []edit.Splice
}

// A cutRank orders edges from the one that is least likely to be needed.
type cutRank uint8

const (
	wholeModuleValue cutRank = iota
	dependsOnWholeModule
	dependsOnOfCall
	otherDependsOn
	conditionOrHook
	providerSetting
	neededValue
	passedOnValue
)

func rankOfCut(edge graph.Edge) cutRank {
	dependsOn := edge.Kind == graph.DependsOn
	switch {
	case dependsOn && edge.To.Kind == graph.Close:
		return dependsOnWholeModule
	case edge.To.Kind == graph.Close:
		return wholeModuleValue
	case dependsOn && edge.From.Kind == graph.Expand:
		return dependsOnOfCall
	case dependsOn:
		return otherDependsOn
	case edge.Kind != graph.Value && edge.Kind != graph.Repetition:
		return conditionOrHook
	case edge.From.Kind == graph.Provider:
		return providerSetting
	case edge.From.Kind == graph.Output:
		return passedOnValue
	}
	return neededValue
}

// cutsAt returns the ways to break a loop at one of its edges, in order of preference.
func (c *cycleFinder) cutsAt(tangle *graph.Tangle, edge graph.Edge, loop []graph.Edge) []*cycleCut {
	cut := &cycleCut{
		message: fmt.Sprintf("%s, which leads back to it", loopSentence(edge)),
		label:   "closes the cycle",
		removes: func(e graph.Edge) bool { return e.Argument == edge.Argument },
	}
	switch rankOfCut(edge) {
	case wholeModuleValue:
		return c.wholeModuleCuts(tangle, edge)
	case dependsOnWholeModule, dependsOnOfCall, otherDependsOn:
		return c.dependsOnCuts(tangle, edge)
	case conditionOrHook:
		cut.help = hookAdvice(c.Config.Engine, edge)
		if edge.Kind == graph.Condition {
			// The test and its message go together.
			cut.removes = func(e graph.Edge) bool { return e.From == edge.From && e.Kind == graph.Condition }
		}
	case providerSetting:
		providerCut(cut, edge, loop)
	default:
		cut.help = "each step needs the value of the next, so no order works: " +
			"move one of these arguments into a resource of its own, or build its value from names that are known beforehand"
		if edge.From.Kind == graph.Variable && edge.From.Module == edge.To.Module && edge.From.Module.Call.Repeater() != nil {
			cut.help = "all instances of a module call count as one: move the instance that is read into a module block of its own"
		} else if !slices.ContainsFunc(loop, func(e graph.Edge) bool { return e.From.Kind == graph.Resource }) {
			cut.help = "these values are defined by each other: compute one of them from something outside the loop"
		}
	}
	return []*cycleCut{cut}
}

func hookAdvice(e engine.Engine, edge graph.Edge) string {
	switch {
	case edge.Kind == graph.Function:
		return "call the function on a configuration of the provider that does not need its result, as in `provider::NAME::ALIAS::FUNCTION()`"
	case edge.Kind == graph.Import:
		return "give the import a value that does not come from the resource that it imports"
	case edge.Kind == graph.Condition && edge.From.Kind == graph.Variable:
		return "drop this reference from the validation, and make the test in a precondition of something that uses both values"
	case edge.Kind == graph.Condition && !e.Has(engine.Checks):
		return "drop this reference from the condition, and make the test in something that comes after both"
	case edge.Kind == graph.Condition:
		return "drop this reference from the condition, and make the test in a `check` block or in something that comes after both"
	case edge.Argument.Name == "replace_triggered_by":
		return "remove this entry; a change to it then no longer replaces the resource"
	case edge.To.Kind == graph.Action || slices.Contains(edge.From.ApplyEdges, edge):
		return "trigger the action on `after_create` or `after_update`, or drop what makes it wait for this resource"
	}
	return "move the provisioner, with its connection, into a `" + e.InertResource() + "` resource that comes after both"
}

// providerCut words the cut at a provider's setting. Its remedy frees the provider from all loops.
func providerCut(cut *cycleCut, edge graph.Edge, loop []graph.Edge) {
	into := loop[slices.IndexFunc(loop, func(e graph.Edge) bool { return e.To == edge.From })]
	user := into.From.Declaration()
	cut.message = fmt.Sprintf("`%s` is configured from `%s`, which needs that provider", edge.From.Address(), user)
	cut.removes = func(e graph.Edge) bool { return e.To == edge.From }
	cut.help = fmt.Sprintf("give `%s` a second configuration of the provider, with an `alias` and without this setting", user)
	switch {
	case into.Kind == graph.Contains:
		cut.message = fmt.Sprintf("`%s` is configured from a value that waits for its own module", edge.From.Address())
		cut.help = "configure the provider from values that do not wait for the whole module"
	case into.From.Module != edge.From.Module:
		cut.help += "; pass it to the module in `providers`"
	}
}

// absentOutputCut is the cut at a reference to an output that does not exist, and at all like it.
func (c *cycleFinder) absentOutputCut(edge graph.Edge) *cycleCut {
	name, module := graph.OutputName(edge.Reference), edge.To.Callee()
	cut := &cycleCut{
		edge: edge, location: finding.At(edge.Range),
		message: fmt.Sprintf("`%s` has no output named `%s`, so %s waits for the whole module instead", module.Path, name, c.Config.Engine.Kind.Title()),
		label:   "no such output",
		help:    output.Advice(module, name),
		removes: func(e graph.Edge) bool { return e.To == edge.To && graph.OutputName(e.Reference) == name },
	}
	absent := output.Find(c.Analysis, edge.To, name)
	if absent == nil {
		return cut // The quoted form of depends_on has no expression to follow.
	}
	for _, selection := range absent.Selections {
		if selection.Edge.Range != edge.Range {
			address := selection.Edge.From.Declaration()
			cut.steps = append(cut.steps, finding.Step{Message: "`" + address + "` names the same missing output", Address: address, Location: selection.Location()})
		}
	}
	cut.title, cut.splices = output.Renaming(module, absent.Selections)
	return cut
}

// downloadedCut blames the call of the module whose own code holds a loop.
func downloadedCut(loop []graph.Edge) *cycleCut {
	edge := slices.MinFunc(slices.DeleteFunc(slices.Clone(loop), func(e graph.Edge) bool { return !e.Written() }), graph.Edge.Compare)
	called := edge.Scope.OutermostDownloaded()
	return &cycleCut{
		edge: edge, location: finding.At(called.Call.Header),
		message: fmt.Sprintf("the code of `%s` waits for itself", called.Path),
		label:   "the cycle is inside this module",
		help:    "no argument of yours is part of the loop: use another version of the module, or show these steps to its author",
	}
}
