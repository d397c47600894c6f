// Package output follows references to the outputs that they select, and reports those that do not exist.
package output

import (
	"fmt"
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/rule"
)

// Undeclared is the rule `undeclared-output`.
var Undeclared = rule.Rule{
	Name: "undeclared-output", Severity: finding.Error,
	Summary: "A reference names an output that the module lacks.",
	Traits:  finding.Traits{FromText: true},
	InRoot:  undeclaredOutput, BetweenRoots: betweenRoots,
}

// An Absent is a name that one module call lacks, with every place that selects it.
type Absent struct {
	end        *graph.Node
	Selections []Selection
}

type absentOutputKey struct {
	end  *graph.Node
	name string
}

func undeclaredOutput(a *analysis.Analysis) rule.Result {
	var result rule.Result
	reported := map[finding.Location]bool{}
	for _, absent := range allAbsent(a) {
		if slices.ContainsFunc(absent.Selections, func(s Selection) bool { return absent.closesCycle(a, s) }) {
			continue
		}
		skipped := func(s Selection) bool { return !isEvaluated(a, s) }
		absent = &Absent{absent.end, slices.DeleteFunc(slices.Clone(absent.Selections), skipped)}
		if len(absent.Selections) == 0 {
			continue
		}
		// The text of a directory is at fault once, however often it is called.
		if at := absent.Selections[0].Location(); !reported[at] {
			reported[at] = true
			result.Findings = append(result.Findings, absent.finding(a.Editor))
		}
	}
	return result
}

var (
	allAbsent = analysis.Shared(findAbsent)
	trackerOf = analysis.Shared(func(a *analysis.Analysis) *outputTracker { return newOutputTracker(a.Graph) })
)

// UseOf says what a reference to a module does with it.
func UseOf(a *analysis.Analysis, edge graph.Edge) Use { return trackerOf(a).use(edge) }

// Find returns the selections of a name that the module which ends at a node lacks, or nil.
func Find(a *analysis.Analysis, end *graph.Node, name string) *Absent {
	for _, absent := range allAbsent(a) {
		if absent.end == end && absent.Selections[0].name == name {
			return absent
		}
	}
	return nil
}

// findAbsent finds every selection of an output that does not exist, harmful or not.
func findAbsent(a *analysis.Analysis) []*Absent {
	var all []*Absent
	byKey := map[absentOutputKey]*Absent{}
	for _, edge := range moduleReferences(a.Graph) {
		use := UseOf(a, edge)
		for _, selection := range slices.Concat(use.Selections, use.inLoops) {
			if edge.To.Callee().Outputs.Get(selection.name) != nil {
				continue
			}
			key := absentOutputKey{edge.To, selection.name}
			if byKey[key] == nil {
				byKey[key] = &Absent{end: edge.To}
				all = append(all, byKey[key])
			}
			byKey[key].Selections = append(byKey[key].Selections, selection)
		}
	}
	for _, absent := range all {
		slices.SortStableFunc(absent.Selections, func(x, y Selection) int { return x.Location().Compare(y.Location()) })
	}
	return all
}

// moduleReferences returns the references to installed modules that name no existing output directly.
func moduleReferences(g *graph.Graph) []graph.Edge {
	var edges []graph.Edge
	for _, undeclared := range g.UndeclaredOutputs() {
		edges = append(edges, undeclared.Edge)
	}
	for _, n := range g.Nodes {
		for _, edge := range n.Edges {
			if edge.Written() && edge.To.Kind == graph.Close && edge.To.Callee() != nil && graph.OutputName(edge.Reference) == "" {
				edges = append(edges, edge)
			}
		}
	}
	return edges
}

// closesCycle reports whether the cycle rule explains a selection.
func (o *Absent) closesCycle(a *analysis.Analysis, s Selection) bool {
	return !s.Edge.Scope.Downloaded && NamesAbsent(s.Edge) && a.Graph.Reaches(o.end, s.Edge.From) &&
		slices.ContainsFunc(s.Edge.From.Edges, func(e graph.Edge) bool { return e.Reference == s.Edge.Reference })
}

// NamesAbsent reports whether an edge leads to the end of a module only because the output
// that it names does not exist. In module.x.key of a call with for_each, key is no output.
func NamesAbsent(edge graph.Edge) bool {
	if edge.To.Kind != graph.Close || edge.To.Callee() == nil || graph.OutputName(edge.Reference) == "" {
		return false
	}
	_, keyed := config.StepName(edge.Reference.Rest[0])
	return keyed != (ShapeOf(edge.To.Call()) == OneInstance)
}

func (o *Absent) finding(e *edit.Editor) finding.Finding {
	first, module := o.Selections[0], o.end.Callee()
	found := finding.Finding{
		Severity: finding.Error,
		Message:  fmt.Sprintf("`%s` has no output named `%s`", module.Path, first.name),
		Address:  first.Edge.From.Declaration(), Subject: first.Edge.From.Subject(),
		Location: first.Location(),
		Label:    "no such output",
		Help:     Advice(module, first.name),
	}
	for i, selection := range o.Selections {
		step := finding.Step{Address: selection.Edge.From.Declaration(), Location: selection.Location()}
		step.Message = fmt.Sprintf("`%s` reads it", step.Address)
		if i > 0 {
			step.Message += " too"
		}
		if len(o.Selections) > 1 || first.Edge.Scope.Downloaded {
			found.Trace = append(found.Trace, step)
		}
	}
	if scope := first.Edge.Scope; scope.Downloaded {
		called := scope.OutermostDownloaded()
		found.Location, found.Label = finding.At(called.Call.Header), "its code reads that output"
		found.Help = fmt.Sprintf("the fault is inside `%s`: use another version of it, or tell its author", called.Path)
	} else if title, splices := Renaming(module, o.Selections); splices != nil {
		found.Fixes = e.Fix(title, false, splices...)
	}
	return found
}
