//go:build devtools

package main

import (
	"regexp"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/tools/clone"
)

// mineExamples adds the references in the examples of a provider's pages.
func mineExamples(t *table, pages []clone.File) {
	fence := regexp.MustCompile("(?s)```(?:hcl|terraform|tf)?\r?\n(.*?)```")
	for _, page := range pages {
		for _, example := range fence.FindAllStringSubmatch(page.Text, -1) {
			// An example that does not parse still gives the blocks before its mistake.
			parsed, _ := hclsyntax.ParseConfig([]byte(example[1]), page.Name, hcl.InitialPos)
			for _, block := range parsed.Body.(*hclsyntax.Body).Blocks {
				if block.Type == "resource" && len(block.Labels) == 2 && block.Body != nil {
					mineBody(t, block.Labels[0], "", block.Body)
				}
			}
		}
	}
}

func mineBody(t *table, typeName, prefix string, body *hclsyntax.Body) {
	for name, attribute := range body.Attributes {
		values := []hclsyntax.Expression{attribute.Expr}
		if list, ok := attribute.Expr.(*hclsyntax.TupleConsExpr); ok {
			values = list.Exprs
		}
		for _, value := range values {
			if wrapped, ok := value.(*hclsyntax.TemplateWrapExpr); ok {
				value = wrapped.Wrapped
			}
			// Only a whole value counts: a reference inside a longer text may be free text.
			if e, ok := value.(*hclsyntax.ScopeTraversalExpr); ok && len(e.Traversal) == 3 {
				if step, ok := e.Traversal[2].(hcl.TraverseAttr); ok {
					t.add(reference{typeName, prefix + name, e.Traversal.RootName(), step.Name})
				}
			}
		}
	}
	for _, block := range body.Blocks {
		if block.Body != nil {
			mineBody(t, typeName, prefix+block.Type+".", block.Body)
		}
	}
}
