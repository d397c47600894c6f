package cycle

import (
	"fmt"
	"slices"

	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/rules/output"
)

// loopSteps tells a loop that starts with a written edge: one step for each written edge, with a
// clause for the structural edges that follow it.
func loopSteps(loop []graph.Edge) []finding.Step {
	var steps []finding.Step
	for i, edge := range loop {
		if edge.Written() {
			steps = append(steps, edgeStep(edge, edgeSentence(edge)))
		} else if i+1 == len(loop) || loop[i+1].Kind != edge.Kind {
			steps[len(steps)-1].Message += structuralClause(edge)
		}
	}
	const most, kept = 40, 15
	if len(steps) > most {
		steps[kept-1].Message += fmt.Sprintf(", and so on for %d more references", len(steps)-2*kept)
		steps = slices.Delete(steps, kept, len(steps)-kept)
	}
	return steps
}

// loopLinks returns a loop that starts at its cut as plain data.
func loopLinks(loop []graph.Edge) []finding.Link {
	links := make([]finding.Link, len(loop))
	for i, edge := range loop {
		links[i] = finding.Link{From: edge.From.Address(), To: edge.To.Address(), Role: finding.Loop, Location: finding.At(edge.Range)}
	}
	links[0].Role = finding.Cut
	return links
}

func edgeStep(edge graph.Edge, message string) finding.Step {
	return finding.Step{Message: message, Address: edge.From.Declaration(), Location: finding.At(edge.Range)}
}

func edgeSentence(edge graph.Edge) string {
	from, to := "`"+edge.From.Declaration()+"`", awaitedName(edge)
	switch kind := edge.From.Kind; {
	case edge.Kind == graph.Function:
		return fmt.Sprintf("%s calls a function that runs on %s", from, to)
	case edge.Kind == graph.DependsOn:
		return fmt.Sprintf("the `depends_on` of %s waits for %s", from, to)
	case edge.Kind == graph.Condition && kind == graph.Variable:
		return fmt.Sprintf("a validation of %s waits for %s", from, to)
	case edge.Kind == graph.Condition:
		return fmt.Sprintf("a condition of %s waits for %s", from, to)
	case edge.Kind == graph.Import:
		return fmt.Sprintf("the import of %s waits for %s", from, to)
	case kind == graph.Local || kind == graph.Output:
		return fmt.Sprintf("%s waits for %s", from, to)
	case kind == graph.Variable:
		return fmt.Sprintf("the input `%s` of `%s` waits for %s", edge.From.Name, edge.From.Module.Path, to)
	}
	return fmt.Sprintf("`%s` in %s waits for %s", edge.Argument.Name, from, to)
}

// awaitedName names what a written edge leads to.
func awaitedName(edge graph.Edge) string {
	switch to := edge.To; {
	case output.NamesAbsent(edge):
		return fmt.Sprintf("everything in `%s` (it has no output `%s`)", to.Declaration(), graph.OutputName(edge.Reference))
	case to.Kind == graph.Close:
		return "everything in `" + to.Declaration() + "`"
	case to.Kind == graph.Expand:
		return "the start of `" + to.Declaration() + "`"
	}
	return "`" + edge.To.Address() + "`"
}

// structuralClause tells a run of structural edges of one kind, given the last of them.
func structuralClause(edge graph.Edge) string {
	to := edge.To.Declaration()
	switch {
	case edge.Kind == graph.InModule:
		return ", which cannot start before `" + to + "` does"
	case edge.Kind == graph.UsesProvider:
		return ", which uses `" + to + "`"
	case edge.Kind == graph.AfterEveryResource:
		return ", which stands in a `check` and so is read after every resource, even `" + to + "`"
	case edge.To.Kind == graph.Expand:
		return ", and so for the start of `" + to + "`"
	}
	return ", including `" + to + "`"
}
