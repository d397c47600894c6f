package cycle

import (
	"fmt"
	"slices"

	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/rules/output"
	"firstapply/internal/trace"
)

// loopSteps tells a loop that starts with a written edge: one step for each written edge, with a
// clause for the structural edges that follow it.
func loopSteps(loop []graph.Edge) []finding.Step {
	var steps []finding.Step
	for i, edge := range loop {
		if edge.Written() {
			steps = append(steps, edgeStep(edge, loopSentence(edge)))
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

// loopSentence tells a written edge. One that names a missing output says so, since it looks narrower than it is.
func loopSentence(edge graph.Edge) string {
	if output.NamesAbsent(edge) {
		return fmt.Sprintf("%s (it has no output `%s`)", trace.EdgeSentence(edge), graph.OutputName(edge.Reference))
	}
	return trace.EdgeSentence(edge)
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
