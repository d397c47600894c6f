package cycle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/graph"
	"firstapply/internal/prose"
	"firstapply/internal/rules/output"
	"firstapply/internal/trace"
)

// wholeModuleCuts returns the ways to break a loop at a value that waits for a whole module.
func (c *cycleFinder) wholeModuleCuts(tangle *graph.Tangle, edge graph.Edge) []*cycleCut {
	module, use := edge.To.Declaration(), output.UseOf(c.Analysis, edge)
	base := cycleCut{
		message: fmt.Sprintf("`%s` waits for everything in `%s`, and part of that module waits for it", edge.From.Declaration(), module),
		label:   "waits for the whole module",
		removes: func(e graph.Edge) bool {
			return e.Argument == edge.Argument && e.To.Kind == graph.Close && e.To.Name == edge.To.Name
		},
	}
	var cuts []*cycleCut
	if c.holdsInstance(edge) && len(use.Selections) > 0 {
		if !use.Whole {
			cuts = append(cuts, c.nameOutputsInLocal(base, edge, use))
		}
		cuts = append(cuts, c.bypassLocal(base, tangle, edge, use))
	} else if names := use.Names(); !use.Whole && len(names) > 0 {
		cuts = append(cuts, c.nameOutput(base, tangle, edge, names))
	}
	base.help = fmt.Sprintf("refer only to outputs of `%s` that do not lead back here, each as `%s`", module, outputExample(edge.To, "NAME"))
	return append(slices.DeleteFunc(cuts, func(cut *cycleCut) bool { return cut == nil }), &base)
}

// holdsInstance reports whether an edge is all of a local's value, and is one instance of a module.
func (c *cycleFinder) holdsInstance(edge graph.Edge) bool {
	_, bare := edge.Argument.Expr.(*hclsyntax.ScopeTraversalExpr)
	if edge.From.Kind != graph.Local || !bare {
		return false
	}
	if output.ShapeOf(edge.To.Call()) == output.OneInstance {
		return len(edge.Reference.Rest) == 0
	}
	return len(edge.Reference.Rest) == 1 && config.HasLiteralKey(edge.Reference.Rest)
}

// outputExample spells a reference that waits for one output alone.
func outputExample(end *graph.Node, name string) string {
	key := map[output.Shape]string{output.InstanceList: "[0]", output.InstanceMap: `["KEY"]`}[output.ShapeOf(end.Call())]
	return "module." + end.Name + key + "." + name
}

// toOutputs returns an edge like the given one to each named output of a module call.
func (c *cycleFinder) toOutputs(edge graph.Edge, end *graph.Node, names ...string) (edges []graph.Edge, declared bool) {
	for _, name := range names {
		if edge.To = c.Graph.Find(end.Module, graph.Expand, end.Name); end.Callee() != nil {
			edge.To = c.Graph.Find(end.Callee(), graph.Output, name)
		}
		if edge.To == nil || !hclsyntax.ValidIdentifier(name) {
			return nil, false
		}
		edges = append(edges, edge)
	}
	return edges, true
}

// keepsOrder reports whether narrowing a local is known to drop nothing that the author asked for.
func keepsOrder(edge graph.Edge, use output.Use) bool {
	// The graph has no edge for some conditions of action triggers, so use may lack a reader.
	hidden := slices.ContainsFunc(edge.Scope.Resources.All(), func(r *config.Resource) bool { return len(r.Triggers) > 0 })
	// With enabled, the module may be null, and then reading an output fails even outside try.
	return !use.Whole && !hidden && edge.To.Callee() != nil && edge.To.Call().Enabled == nil &&
		!slices.ContainsFunc(use.Selections, func(s output.Selection) bool { return s.Edge.Kind == graph.DependsOn })
}

// nameOutputsInLocal makes a local hold only the outputs that are read from it.
func (c *cycleFinder) nameOutputsInLocal(cut cycleCut, edge graph.Edge, use output.Use) *cycleCut {
	names := use.Names()
	var declared bool
	if cut.adds, declared = c.toOutputs(edge, edge.To, names...); !declared {
		return nil
	}
	width := len(slices.MaxFunc(names, func(a, b string) int { return len(a) - len(b) }))
	object := "{"
	for _, name := range names {
		key := name
		if name == "for" {
			key = `"for"` // A bare one would open a for expression.
		}
		object += fmt.Sprintf("\n%s%-*s = %s.%s", edit.IndentStep, width, key, c.Config.Text(edge.Range), name)
	}
	object += "\n}"
	if len(names) == 1 {
		object = strings.Join(strings.Fields(object), " ")
	}
	indent := func(by string) string { return strings.ReplaceAll(object, "\n", "\n"+by) }
	cut.help = fmt.Sprintf("name the outputs that are used, so that the local waits for those alone:\n  %s = %s", edge.From.Name, indent("  "))
	cut.title, cut.safe = fmt.Sprintf("name the outputs that `local.%s` is used for", edge.From.Name), keepsOrder(edge, use)
	if source := c.Editor.Source(edge.Range.Filename); source != nil {
		cut.splices = []edit.Splice{edit.Replace(edge.Range, indent(edit.IndentAt(source, edge.Range.Start.Byte)))}
	}
	return &cut
}

// bypassLocal makes the readers on the loop name their outputs directly. It serves where another
// reader needs all of the module, or an output that comes late.
func (c *cycleFinder) bypassLocal(cut cycleCut, tangle *graph.Tangle, edge graph.Edge, use output.Use) *cycleCut {
	cut.removes = func(e graph.Edge) bool { return e.To == edge.From && e.Written() }
	module, example := c.Config.Text(edge.Range), ""
	for _, reader := range tangle.Edges(cut.removes) {
		if len(reader.Reference.Rest) == 0 {
			return nil
		}
		name, _ := config.StepName(reader.Reference.Rest[0])
		added, declared := c.toOutputs(reader, edge.To, name)
		if !declared {
			return nil
		}
		at := reader.Range
		at.End, example = reader.Reference.Rest[0].SourceRange().End, module+"."+name
		cut.adds, cut.splices = append(cut.adds, added...), append(cut.splices, edit.Replace(at, example))
	}
	if example == "" {
		return nil
	}
	cut.help = fmt.Sprintf("on this loop, name the outputs directly and not through the local, as in `%s`", example)
	cut.title, cut.safe = fmt.Sprintf("read the outputs of `%s` without `local.%s`", module, edge.From.Name), keepsOrder(edge, use)
	return &cut
}

// nameOutput is for an expression that picks outputs in a form that the graph does not see through.
func (c *cycleFinder) nameOutput(cut cycleCut, tangle *graph.Tangle, edge graph.Edge, names []string) *cycleCut {
	for _, reference := range tangle.Edges(cut.removes) {
		use := output.UseOf(c.Analysis, reference)
		added, declared := c.toOutputs(reference, reference.To, use.Names()...)
		if use.Whole || !declared {
			return nil
		}
		cut.adds = append(cut.adds, added...)
	}
	cut.help = fmt.Sprintf("write `%s`, which waits for that output alone", outputExample(edge.To, names[0]))
	if output.ShapeOf(edge.To.Call()) != output.OneInstance {
		cut.help += "; only a literal key in brackets does, so list the instances in a local if you need several"
	}
	return &cut
}

// dependsOnCuts returns the ways to break a loop at a depends_on: narrowed where that leaves an
// order worth keeping, and removed.
func (c *cycleFinder) dependsOnCuts(tangle *graph.Tangle, edge graph.Edge) []*cycleCut {
	from := edge.From.Declaration()
	removal := cycleCut{
		message: fmt.Sprintf("`depends_on` makes `%s` wait for %s, which leads back to it", from, trace.AwaitedName(edge)),
		label:   "closes the cycle",
		removes: func(e graph.Edge) bool { return e.Argument == edge.Argument },
		title:   fmt.Sprintf("remove what closes the cycle from the `depends_on` of `%s`", from),
	}
	entries := tangle.Edges(removal.removes)
	narrowing := removal
	var all, rest []graph.Edge
	var narrowed []string
	for _, entry := range entries {
		if slices.ContainsFunc(all, func(e graph.Edge) bool { return e.Range == entry.Range }) {
			continue
		}
		all = append(all, entry)
		names := c.outputsToAwait(entry)
		if len(names) == 0 {
			rest = append(rest, entry)
			continue
		}
		added, _ := c.toOutputs(entry, entry.To, names...)
		for i, name := range names {
			names[i] = c.Config.Text(entry.Range) + "." + name
		}
		narrowed, narrowing.adds = append(narrowed, names...), append(narrowing.adds, added...)
		narrowing.splices = append(narrowing.splices, edit.Replace(entry.Range, strings.Join(names, ", ")))
	}
	removal.help, removal.splices = c.removalAdvice(all), c.withoutEntries(edge.Argument, all)
	if len(narrowed) == 0 {
		return []*cycleCut{&removal}
	}
	narrowing.title = fmt.Sprintf("narrow the `depends_on` of `%s` to %s", from, prose.JoinCodes(narrowed, "and"))
	narrowing.help = fmt.Sprintf("name the outputs that matter in place of the module, such as %s; the rest of the module is then no longer awaited", prose.JoinCodes(narrowed, "and"))
	if len(rest) > 0 {
		narrowing.help += "\nalso " + c.removalAdvice(rest)
		narrowing.splices = append(narrowing.splices, c.withoutEntries(edge.Argument, rest)...)
	}
	return []*cycleCut{&narrowing, &removal}
}

func (c *cycleFinder) withoutEntries(argument *config.Argument, entries []graph.Edge) []edit.Splice {
	var ranges []hcl.Range
	for _, entry := range entries {
		ranges = append(ranges, entry.Range)
	}
	return c.Editor.RemoveEntries(argument, ranges...)
}

func (c *cycleFinder) removalAdvice(entries []graph.Edge) string {
	var names []string
	for _, entry := range entries {
		names = append(names, c.Config.Text(entry.Range))
	}
	advice := fmt.Sprintf("remove %s from `depends_on`, which drops that order", prose.JoinCodes(names, "and"))
	if entries[0].From.Kind == graph.Expand {
		advice += "; if some resources in the module need it, pass a value to them through a variable"
	}
	return advice
}

// outputsToAwait returns a few outputs that can stand for a whole module in a depends_on entry:
// those that wait for the most resources of the module without leading back to the block.
func (c *cycleFinder) outputsToAwait(entry graph.Edge) []string {
	const most = 3
	module := entry.To.Callee()
	if entry.To.Kind != graph.Close || module == nil {
		return nil
	}
	if rest := entry.Reference.Rest; len(rest) > 1 || config.HasLiteralKey(rest) == (output.ShapeOf(entry.To.Call()) == output.OneInstance) {
		return nil
	}
	uncovered := c.Graph.ManagedWithin(module)
	var names []string
	for len(names) < most {
		var best *graph.Node
		left := uncovered
		for _, output := range module.Outputs.All() {
			n := c.Graph.Find(module, graph.Output, output.Name)
			if c.Graph.Reaches(n, entry.From) {
				continue
			}
			if rest := slices.DeleteFunc(slices.Clone(uncovered), func(r *graph.Node) bool { return c.Graph.Reaches(n, r) }); len(rest) < len(left) {
				best, left = n, rest
			}
		}
		if best == nil {
			break
		}
		names, uncovered = append(names, best.Name), left
	}
	return names
}
