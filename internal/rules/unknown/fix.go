package unknown

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/prose"
)

// fixes returns the ways to mend a failure, the least intrusive first.
func (s *failure) fixes(a *analysis.Analysis) []finding.Fix {
	if fixes := slices.Concat(s.tryFix(a), s.dependsOnFix(a)); len(fixes) > 0 {
		return fixes
	}
	if fixes := s.keysFix(a); len(fixes) > 0 || len(s.arguments) == 1 {
		return fixes
	}
	return s.mixedFix(a)
}

// mixedFix is for a value that reaches some arguments through try, and others as a key.
func (s *failure) mixedFix(a *analysis.Analysis) []finding.Fix {
	throughTry, asKey := &failure{}, &failure{}
	for _, required := range s.arguments {
		own, part := &failure{arguments: []*eval.Requirement{required}, origins: a.Plan.Decide(required).Evidence}, asKey
		if len(own.forgetfulCalls(a)) > 0 {
			part = throughTry
		}
		part.arguments, part.origins = append(part.arguments, required), append(part.origins, own.origins...)
	}
	if len(throughTry.arguments) == 0 || len(asKey.arguments) == 0 {
		return nil
	}
	parts := slices.Concat(throughTry.tryFix(a), asKey.keysFix(a))
	if len(parts) < 2 {
		return nil
	}
	edits := slices.Concat(parts[0].Edits, parts[1].Edits)
	slices.SortStableFunc(edits, func(a, b finding.Edit) int { return a.Location.Compare(b.Location) })
	for i, edit := range edits[1:] {
		if before := edits[i].Location; before.File == edit.Location.File && before.EndByte >= edit.Location.Byte {
			return nil
		}
	}
	return []finding.Fix{{Title: parts[0].Title + ", and " + parts[1].Title, Edits: edits}}
}

// dependsOnFix takes from the depends_on of module calls the entries that postpone a read. There is
// no fix unless the call's arguments wait for each of them anyway.
func (s *failure) dependsOnFix(a *analysis.Analysis) []finding.Fix {
	var splices []edit.Splice
	var names []string
	for _, call := range s.postponingCalls(a) {
		var entries []hcl.Range
		for _, edge := range call.Edges {
			if edge.Kind != graph.DependsOn || !waitsForResource(a.Graph, edge.To) {
				continue
			}
			if !orderedByArguments(a.Graph, call, edge.To) {
				return nil
			}
			entries = append(entries, edge.Range)
			if name := a.Config.Text(edge.Range); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		if len(entries) > 0 {
			splices = append(splices, a.Editor.RemoveEntries(call.Call().DependsOn.Argument, entries...)...)
		}
	}
	if len(splices) == 0 {
		return nil
	}
	return a.Editor.Fix(fmt.Sprintf("remove %s from `depends_on`; only what uses the module's arguments then waits", prose.JoinCodes(names, "and")), false, splices...)
}

// postponingCalls returns the start of each module call around the postponed reads. It returns
// nothing if one of them has another reason to wait.
func (s *failure) postponingCalls(a *analysis.Analysis) []*graph.Node {
	var calls []*graph.Node
	for _, origin := range s.origins {
		source := origin.Path()[0]
		if source.Reason() != eval.CallDependsOn || hasUnknownArgument(source.Instance) {
			return nil
		}
		for m := source.Instance.Node.Module; m.Parent != nil; m = m.Parent {
			if call := a.Graph.Find(m.Parent, graph.Expand, m.Call.Name); !slices.Contains(calls, call) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// hasUnknownArgument reports whether a data source takes an attribute of something that is yet to be created.
func hasUnknownArgument(data *eval.Instance) bool {
	return slices.ContainsFunc(data.Body().Leaves(), func(setting eval.Setting) bool {
		origin := eval.CertainOrigin(setting.Value)
		return origin != nil && origin.Path()[0].Kind != eval.Postponed
	})
}

func waitsForResource(g *graph.Graph, n *graph.Node) bool {
	return slices.ContainsFunc(g.Resources(), func(r *graph.Node) bool {
		return r.Resource.Mode == config.Managed && (r == n || g.Reaches(n, r))
	})
}

// orderedByArguments reports whether a call has an argument that its resources use and that waits
// for a target, or for a resource in it if the target is a module.
func orderedByArguments(g *graph.Graph, call, target *graph.Node) bool {
	awaited := []*graph.Node{target}
	if module := target.Callee(); module != nil {
		awaited = append(awaited, g.ManagedWithin(module)...)
	}
	edges, resources := slices.Clone(call.Edges), g.ManagedWithin(call.Callee())
	for _, variable := range call.Callee().Variables.All() {
		n := g.Find(call.Callee(), graph.Variable, variable.Name)
		if len(resources) == 0 || slices.ContainsFunc(resources, func(r *graph.Node) bool { return g.Reaches(r, n) }) {
			edges = append(edges, n.Edges...)
		}
	}
	return slices.ContainsFunc(edges, func(edge graph.Edge) bool {
		return edge.Scope == call.Module && edge.Kind != graph.DependsOn &&
			slices.ContainsFunc(awaited, func(n *graph.Node) bool { return edge.To == n || g.Reaches(edge.To, n) })
	})
}
