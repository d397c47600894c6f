package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/addr"
)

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

// WalkExpression visits each node of an expression, with those around it, the innermost last.
func WalkExpression(expr hclsyntax.Expression, visit func(node hclsyntax.Node, around []hclsyntax.Node)) {
	_ = hclsyntax.Walk(expr, &ancestry{visit: visit}) // The visitor reports nothing.
}

// Mention is a reference with the expressions around it.
type Mention struct {
	Reference
	Expr   *hclsyntax.ScopeTraversalExpr
	Around []hclsyntax.Node
}

// Mentions returns the references in an expression. The names in bound are iterators, and are left out.
func Mentions(expr hclsyntax.Expression, bound []string) []Mention {
	free := map[hcl.Range]bool{}
	for _, traversal := range Traversals(expr) {
		free[traversal.SourceRange()] = !slices.Contains(bound, traversal.RootName())
	}
	var mentions []Mention
	WalkExpression(expr, func(node hclsyntax.Node, around []hclsyntax.Node) {
		if e, ok := node.(*hclsyntax.ScopeTraversalExpr); ok && free[e.Traversal.SourceRange()] {
			mentions = append(mentions, Mention{ParseReference(e.Traversal), e, slices.Clone(around)})
		}
	})
	return mentions
}

// InsideCall reports whether any of the nodes around an expression calls one of some functions.
func InsideCall(around []hclsyntax.Node, names ...string) bool {
	return slices.ContainsFunc(around, func(node hclsyntax.Node) bool {
		call, ok := node.(*hclsyntax.FunctionCallExpr)
		return ok && slices.Contains(names, call.Name)
	})
}

// Guarded reports whether an error in the reference may go unnoticed where it stands.
func (m Mention) Guarded() bool {
	return InsideCall(m.Around, "try", "can") || slices.ContainsFunc(m.Around, func(node hclsyntax.Node) bool {
		switch node.(type) {
		case *hclsyntax.ConditionalExpr, *hclsyntax.ForExpr, *hclsyntax.BinaryOpExpr:
			return true
		}
		return false
	})
}

// Attributes returns the attributes that are read from the instances of the named block. ok is false
// where the instances are used whole. repeated says whether the block has count or for_each.
func (m Mention) Attributes(repeated bool) (names []string, ok bool) {
	if len(m.Rest) > 0 {
		if _, keyed := m.Rest[0].(hcl.TraverseIndex); keyed != repeated {
			return nil, false
		}
		name := addr.FirstAttribute(m.Rest)
		return []string{name}, name != ""
	}
	var parent, grandparent hclsyntax.Node
	if n := len(m.Around); n > 1 {
		parent, grandparent = m.Around[n-1], m.Around[n-2]
	} else if n == 1 {
		parent = m.Around[0]
	}
	switch e := parent.(type) {
	case *hclsyntax.SplatExpr:
		return leadingAttribute(e.Each, e.Item)
	case *hclsyntax.IndexExpr:
		if repeated && e.Collection == m.Expr {
			return leadingAttribute(grandparent, e)
		}
	case *hclsyntax.FunctionCallExpr:
		if splat, splatted := grandparent.(*hclsyntax.SplatExpr); splatted && repeated && e.Name == "values" {
			return leadingAttribute(splat.Each, splat.Item)
		}
		return nil, repeated && (e.Name == "length" || e.Name == "keys")
	case *hclsyntax.ForExpr:
		if repeated && e.CollExpr == m.Expr {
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
		for _, traversal := range Traversals(part) {
			if traversal.RootName() != e.ValVar {
				continue
			}
			name := addr.FirstAttribute(traversal[1:min(2, len(traversal))])
			if name == "" {
				return nil, false
			}
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), true
}
