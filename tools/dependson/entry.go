//go:build devtools

package main

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// An entry is an order between two blocks that only a depends_on states.
type entry struct {
	later, earlier *graph.Node
	// list is the depends_on argument, and elements are the indexes in it that name the earlier block.
	list     *hclsyntax.TupleConsExpr
	elements []int
}

// independentEntries returns the root module's entries that no other path implies.
func independentEntries(cfg *config.Config) []entry {
	g := graph.Build(cfg)
	var entries []entry
	for _, node := range g.Nodes {
		if node.Module != cfg.Root {
			continue
		}
		for _, e := range entriesOf(g, node) {
			if !e.implied(g) {
				entries = append(entries, e)
			}
		}
	}
	return entries
}

func entriesOf(g *graph.Graph, later *graph.Node) []entry {
	var entries []entry
	for _, edge := range later.Edges {
		if edge.Kind != graph.DependsOn || !strings.HasSuffix(edge.Range.Filename, ".tf") {
			continue
		}
		list, ok := edge.Argument.Expr.(*hclsyntax.TupleConsExpr)
		if !ok {
			continue
		}
		element := slices.IndexFunc(list.Exprs, func(e hclsyntax.Expression) bool {
			return e.Range().Overlaps(edge.Range)
		})
		if element < 0 {
			continue
		}
		earlier := namedBy(g, edge)
		i := slices.IndexFunc(entries, func(e entry) bool { return e.earlier == earlier })
		if i < 0 {
			i, entries = len(entries), append(entries, entry{later: later, earlier: earlier, list: list})
		}
		entries[i].elements = append(entries[i].elements, element)
	}
	return entries
}

// namedBy returns the block that an edge's text names. For an edge to a module's output, that is the call.
func namedBy(g *graph.Graph, edge graph.Edge) *graph.Node {
	if callee := edge.To.Module; callee != edge.From.Module && callee.Call != nil {
		return g.Find(callee.Parent, graph.Close, callee.Call.Name)
	}
	return edge.To
}

func (e entry) implied(g *graph.Graph) bool {
	var own, others []*graph.Node
	for _, edge := range e.later.Edges {
		if edge.Kind == graph.DependsOn && namedBy(g, edge) == e.earlier {
			own = append(own, edge.To)
		} else {
			others = append(others, edge.To)
		}
	}
	return !slices.ContainsFunc(own, func(target *graph.Node) bool {
		return !slices.ContainsFunc(others, func(n *graph.Node) bool { return n == target || g.Reaches(n, target) })
	})
}

func (e entry) place() hcl.Range { return e.list.Exprs[e.elements[0]].Range() }

// blank overwrites the entry, with its comma, by spaces. Everything else keeps its position.
func (e entry) blank(text []byte) {
	for _, i := range e.elements {
		end := e.list.Range().End.Byte - len("]")
		if i+1 < len(e.list.Exprs) {
			end = e.list.Exprs[i+1].Range().Start.Byte
		}
		for at := e.list.Exprs[i].Range().Start.Byte; at < end; at++ {
			if text[at] != '\n' {
				text[at] = ' '
			}
		}
	}
}

var (
	versionedKind = regexp.MustCompile(`^((?:data\.)?kubernetes_\w+?)_v\d(?:beta\d)?$`)
	// moduleName finds the repository in a module's source, or the name in a registry address.
	moduleName = regexp.MustCompile(`terraform-[a-z0-9]+-([\w-]+)(?:\.git)?$|^[\w-]+/([\w-]+)/\w+$`)
)

// kindOf names what a block is, in a way that holds across repositories.
func kindOf(n *graph.Node) string {
	switch n.Kind {
	case graph.Resource:
		return versionedKind.ReplaceAllString(strings.TrimSuffix(n.Resource.Address, "."+n.Resource.Name), "$1")
	case graph.Expand, graph.Close:
		return "module." + sourceName(n.Call())
	case graph.Output:
		return "output"
	}
	return "value"
}

func sourceName(call *config.Call) string {
	source, diagnostics := call.Source.Expr.Value(nil)
	if diagnostics.HasErrors() || !source.IsKnown() || source.IsNull() || source.Type() != cty.String {
		return call.Name
	}
	address, _, _ := strings.Cut(source.AsString(), "?")
	if match := moduleName.FindStringSubmatch(address); match != nil {
		return match[1] + match[2]
	}
	return strings.TrimSuffix(path.Base(address), ".git")
}

// linkOf says which references connect the two blocks, as in "role_arn > aws_iam_role < role". It is empty
// where they refer to no resource in common.
func linkOf(e entry) string {
	var links []string
	for _, ours := range referencesOf(e.later) {
		for _, theirs := range referencesOf(e.earlier) {
			if ours.To == theirs.To {
				links = append(links, ours.Argument.Name+" > "+kindOf(ours.To)+" < "+theirs.Argument.Name)
			}
		}
	}
	if len(links) == 0 {
		return ""
	}
	return slices.Min(links)
}

func referencesOf(n *graph.Node) []graph.Edge {
	return slices.DeleteFunc(slices.Clone(n.Edges), func(edge graph.Edge) bool {
		if edge.Kind != graph.Value || edge.To.Kind != graph.Resource {
			return true
		}
		// Nearly every block refers to these, so they show nothing.
		return edge.To.Resource.Mode != config.Managed || edge.To.Resource.Type == "azurerm_resource_group"
	})
}

// commentOn returns the comments just above the depends_on, and those on and above the entry's own line.
func commentOn(e entry, text []byte) string {
	lines := strings.Split(string(text), "\n")
	var numbers []int
	for _, line := range []int{e.list.Range().Start.Line, e.place().Start.Line} {
		numbers = append(numbers, line)
		for line--; line > 0 && commentLine.MatchString(lines[line-1]); line-- {
			numbers = append(numbers, line)
		}
	}
	slices.Sort(numbers)
	var words []string
	for _, line := range slices.Compact(numbers) {
		if match := comment.FindStringSubmatch(lines[line-1]); match != nil {
			words = append(words, strings.Fields(match[1])...)
		}
	}
	return strings.Join(words, " ")
}

var (
	commentLine = regexp.MustCompile(`^\s*(#|//)`)
	comment     = regexp.MustCompile(`(?:#+|//+)(.*)`)
)
