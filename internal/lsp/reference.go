package lsp

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
)

// referenceAt returns the reference that holds a byte of a file in native syntax, or nil. A key that is
// worked out, as in `a.b[count.index].id`, becomes a step to any element.
func referenceAt(file *config.File, offset int) hcl.Traversal {
	body, _ := config.ParseNative(file.Bytes, file.Name)
	attribute := body.AttributeAtPos(hcl.Pos{Byte: offset})
	if attribute == nil {
		return nil
	}
	expr := attribute.Expr.(hclsyntax.Expression)
	// These leave out the names that a for expression binds, and the keys of objects.
	free := config.Traversals(expr)
	var found hcl.Traversal
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		steps := stepsOf(node)
		if len(steps) == 0 || steps.IsRelative() || !steps.SourceRange().ContainsOffset(offset) {
			return nil
		}
		// Outer nodes come first. An inner one is the same reference cut short, or else stands in its key.
		start := steps[0].SourceRange()
		isFree := slices.ContainsFunc(free, func(t hcl.Traversal) bool { return t[0].SourceRange() == start })
		if isFree && (found == nil || found[0].SourceRange() != start) {
			found = steps
		}
		return nil
	})
	return found
}

// stepsOf returns the steps of an expression that only walks into a named value, or nil.
func stepsOf(node hclsyntax.Node) hcl.Traversal {
	extend := func(source hclsyntax.Expression, more ...hcl.Traverser) hcl.Traversal {
		if steps := stepsOf(source); steps != nil {
			return append(slices.Clip(steps), more...)
		}
		return nil
	}
	switch e := node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return e.Traversal
	case *hclsyntax.AnonSymbolExpr:
		return hcl.Traversal{}
	case *hclsyntax.RelativeTraversalExpr:
		return extend(e.Source, e.Traversal...)
	case *hclsyntax.IndexExpr:
		return extend(e.Collection, hcl.TraverseSplat{SrcRange: e.BracketRange})
	case *hclsyntax.SplatExpr:
		return extend(e.Source, slices.Insert(stepsOf(e.Each), 0, hcl.Traverser(hcl.TraverseSplat{SrcRange: e.MarkerRange}))...)
	}
	return nil
}
