package unknown

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
	"firstapply/internal/edit"
)

// A selector is one `.name` or `[key]`, with its key as an expression.
type selector struct {
	at   hcl.Range
	text string
}

// selectorsOf returns the selectors at the end of an expression, without those that name a declaration.
func selectorsOf(e *edit.Editor, at *site, expr hclsyntax.Expression) []selector {
	var selectors []selector
	var steps hcl.Traversal
	switch expr := expr.(type) {
	case *hclsyntax.IndexExpr:
		return append(selectorsOf(e, at, expr.Collection), selector{expr.BracketRange, e.Config.Text(expr.Key.Range())})
	case *hclsyntax.RelativeTraversalExpr:
		selectors, steps = selectorsOf(e, at, expr.Source), expr.Traversal
	case *hclsyntax.ScopeTraversalExpr:
		steps = stepsIntoValue(at, expr.Traversal)
	}
	for _, step := range steps {
		text := strings.Trim(e.Config.Text(step.SourceRange()), ".[] \t\r\n")
		if attribute, ok := step.(hcl.TraverseAttr); ok {
			text = `"` + attribute.Name + `"`
		}
		selectors = append(selectors, selector{step.SourceRange(), text})
	}
	return selectors
}

func stepsIntoValue(at *site, traversal hcl.Traversal) hcl.Traversal {
	reference := config.ParseReference(traversal)
	switch rest := reference.Rest; {
	case reference.Kind == config.ToContext:
		return rest[min(1, len(rest)):]
	case at.binds(traversal.RootName()):
		return traversal[1:]
	case reference.Kind == config.ToModule:
		// Without the name of the output, the reference would wait for the whole module.
		output := slices.IndexFunc(rest, func(step hcl.Traverser) bool { _, ok := step.(hcl.TraverseAttr); return ok })
		return rest[output+1:]
	}
	return reference.Rest
}
