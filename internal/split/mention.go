package split

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/graph"
)

// argument is one argument at any depth of a top-level block.
type argument struct {
	*hclsyntax.Attribute
	top *hclsyntax.Block
	// nesting holds the types of the blocks between top and the argument, and bound their iterators.
	nesting, bound []string
}

// is reports whether the argument stands directly in its top-level block, under a name.
func (a argument) is(name string) bool { return len(a.nesting) == 0 && a.Name == name }

// conditional reports whether the engine may leave the argument unevaluated.
func (a argument) conditional() bool {
	if a.top.Type == "locals" || a.is("count") || a.is("for_each") {
		return false
	}
	switched := slices.ContainsFunc(a.top.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Body.Attributes["enabled"] != nil })
	return switched || a.top.Body.Attributes["count"] != nil || a.top.Body.Attributes["for_each"] != nil ||
		len(a.bound) > 0 || a.top.Type == "check"
}

func argumentsOf(top *hclsyntax.Block) []argument {
	var all []argument
	var visit func(body *hclsyntax.Body, nesting, bound []string)
	visit = func(body *hclsyntax.Body, nesting, bound []string) {
		for _, attribute := range edit.SortedAttributes(body) {
			// The entries of ignore_changes look like references, but name the block's own arguments.
			if attribute.Name != "ignore_changes" || !slices.Equal(nesting, []string{"lifecycle"}) {
				all = append(all, argument{attribute, top, nesting, bound})
			}
		}
		for _, block := range body.Blocks {
			inner := bound
			if block.Type == "dynamic" && len(block.Labels) == 1 {
				iterator := block.Labels[0]
				if given := block.Body.Attributes["iterator"]; given != nil {
					iterator = hcl.ExprAsKeyword(given.Expr)
				}
				inner = append(slices.Clip(bound), iterator)
			}
			visit(block.Body, append(slices.Clip(nesting), block.Type), inner)
		}
	}
	visit(top.Body, nil, nil)
	return all
}

// ancestry calls visit for each node of an expression, with those around it, the innermost last.
type ancestry struct {
	around []hclsyntax.Node
	visit  func(node hclsyntax.Node, around []hclsyntax.Node)
}

func (a *ancestry) Enter(node hclsyntax.Node) hcl.Diagnostics {
	a.visit(node, a.around)
	a.around = append(a.around, node)
	return nil
}

func (a *ancestry) Exit(hclsyntax.Node) hcl.Diagnostics {
	a.around = a.around[:len(a.around)-1]
	return nil
}

func walk(expr hclsyntax.Expression, visit func(node hclsyntax.Node, around []hclsyntax.Node)) {
	_ = hclsyntax.Walk(expr, &ancestry{visit: visit}) // The visitor reports nothing.
}

// mention is a reference with the expressions around it.
type mention struct {
	config.Reference
	expr   *hclsyntax.ScopeTraversalExpr
	around []hclsyntax.Node
}

func mentionsIn(expr hclsyntax.Expression, bound []string) []mention {
	free := map[hcl.Range]bool{}
	for _, traversal := range config.Traversals(expr) {
		free[traversal.SourceRange()] = !slices.Contains(bound, traversal.RootName())
	}
	var mentions []mention
	walk(expr, func(node hclsyntax.Node, around []hclsyntax.Node) {
		if e, ok := node.(*hclsyntax.ScopeTraversalExpr); ok && free[e.Traversal.SourceRange()] {
			mentions = append(mentions, mention{config.ParseReference(e.Traversal), e, slices.Clone(around)})
		}
	})
	return mentions
}

// target returns the node that a reference in a module names, or nil. For a call that is its end.
func target(g *graph.Graph, m *config.Module, reference config.Reference) *graph.Node {
	switch reference.Kind {
	case config.ToVariable:
		return g.Find(m, graph.Variable, reference.Name)
	case config.ToLocal:
		return g.Find(m, graph.Local, reference.Name)
	case config.ToResource:
		return g.Find(m, graph.Resource, reference.Name)
	case config.ToAction:
		return g.Find(m, graph.Action, reference.Name)
	case config.ToModule:
		return g.Find(m, graph.Close, reference.Name)
	}
	return nil
}

func insideCall(around []hclsyntax.Node, names ...string) bool {
	return slices.ContainsFunc(around, func(node hclsyntax.Node) bool {
		call, ok := node.(*hclsyntax.FunctionCallExpr)
		return ok && slices.Contains(names, call.Name)
	})
}

// guarded reports whether an error in the reference may go unnoticed where it stands.
func (m mention) guarded() bool {
	return insideCall(m.around, "try", "can") || slices.ContainsFunc(m.around, func(node hclsyntax.Node) bool {
		switch node.(type) {
		case *hclsyntax.ConditionalExpr, *hclsyntax.ForExpr, *hclsyntax.BinaryOpExpr:
			return true
		}
		return false
	})
}

// attributes returns the attributes that are read from the instances of the named block. ok is false
// where the instances are used whole. repeated says whether the block has count or for_each.
func (m mention) attributes(repeated bool) (names []string, ok bool) {
	if len(m.Rest) > 0 {
		if _, keyed := m.Rest[0].(hcl.TraverseIndex); keyed != repeated {
			return nil, false
		}
		name := firstAttribute(m.Rest)
		return []string{name}, name != ""
	}
	var parent, grandparent hclsyntax.Node
	if n := len(m.around); n > 1 {
		parent, grandparent = m.around[n-1], m.around[n-2]
	} else if n == 1 {
		parent = m.around[0]
	}
	switch e := parent.(type) {
	case *hclsyntax.SplatExpr:
		return leadingAttribute(e.Each, e.Item)
	case *hclsyntax.IndexExpr:
		if repeated && e.Collection == m.expr {
			return leadingAttribute(grandparent, e)
		}
	case *hclsyntax.FunctionCallExpr:
		if splat, splatted := grandparent.(*hclsyntax.SplatExpr); splatted && repeated && e.Name == "values" {
			return leadingAttribute(splat.Each, splat.Item)
		}
		return nil, repeated && (e.Name == "length" || e.Name == "keys")
	case *hclsyntax.ForExpr:
		if repeated && e.CollExpr == m.expr {
			return attributesOfElement(e)
		}
	}
	return nil, false
}

// leadingAttribute returns the attribute that a node reads directly from an expression.
func leadingAttribute(node hclsyntax.Node, from hclsyntax.Expression) ([]string, bool) {
	if e, ok := node.(*hclsyntax.RelativeTraversalExpr); ok && e.Source == from {
		if step, ok := e.Traversal[0].(hcl.TraverseAttr); ok {
			return []string{step.Name}, true
		}
	}
	return nil, false
}

func attributesOfElement(e *hclsyntax.ForExpr) (names []string, ok bool) {
	for _, part := range []hclsyntax.Expression{e.KeyExpr, e.ValExpr, e.CondExpr} {
		for _, traversal := range config.Traversals(part) {
			if traversal.RootName() != e.ValVar {
				continue
			}
			name := firstAttribute(traversal[1:min(2, len(traversal))])
			if name == "" {
				return nil, false
			}
			names = appendNew(names, name)
		}
	}
	slices.Sort(names)
	return names, true
}
