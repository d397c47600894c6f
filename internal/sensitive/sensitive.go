// Package sensitive says which values are sensitive, and which text spells them out. The evaluator does
// not carry the engines' mark, so it is followed here, through the text.
package sensitive

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// Analysis answers for one root, and remembers its answers. It is not safe for concurrent use.
type Analysis struct {
	graph   *graph.Graph
	catalog *catalog.Catalog
	reached map[*graph.Node]bool
	levels  map[part]Level
}

// New returns the analysis of a root. Nothing is computed yet.
func New(g *graph.Graph, facts *catalog.Catalog) *Analysis {
	return &Analysis{graph: g, catalog: facts, reached: map[*graph.Node]bool{}, levels: map[part]Level{}}
}

// MayReach reports whether anything that the text marks as sensitive may flow into a node's value or
// instance keys, even through nonsensitive(). If so, no key of it may be printed.
func (a *Analysis) MayReach(n *graph.Node) bool {
	reached, known := a.reached[n]
	if !known {
		reached = slices.ContainsFunc(slices.Collect(graph.Upstream(graph.Feeds, n)), marks)
		a.reached[n] = reached
	}
	return reached
}

// marks reports whether a declaration is marked as sensitive, or calls sensitive().
func marks(n *graph.Node) bool {
	marked := n.Variable().Secret() || declaredSensitive(n)
	search := func(argument *config.Argument, _ []string) {
		_ = hclsyntax.VisitAll(argument.Expr, func(node hclsyntax.Node) hcl.Diagnostics {
			marked = marked || asMark(node) != nil
			return nil
		})
	}
	argument, body := n.ValueSource()
	if argument != nil {
		search(argument, nil)
	}
	if body != nil {
		body.Walk(search)
	}
	return marked
}

func declaredSensitive(n *graph.Node) bool {
	if n.Kind == graph.Output {
		return n.Module.Outputs.Get(n.Name).Sensitive
	}
	return n.Kind == graph.Variable && n.Variable().Sensitive
}

// asMark returns a node as a call of sensitive(), or nil.
func asMark(node hclsyntax.Node) *hclsyntax.FunctionCallExpr {
	if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && strings.TrimPrefix(call.Name, "core::") == "sensitive" {
		return call
	}
	return nil
}
