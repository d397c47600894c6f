package split

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// writtenType returns the type that the text and the schemas give an expression. The plan has none for
// `try(r[0].arn, null)`, which is how most modules write their outputs. depth bounds the references followed.
func (b *builder) writtenType(m *config.Module, expr hclsyntax.Expression, depth int) cty.Type {
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return e.Val.Type()
	case *hclsyntax.TemplateExpr:
		return cty.String
	case *hclsyntax.TemplateWrapExpr:
		return b.writtenType(m, e.Wrapped, depth)
	case *hclsyntax.ParenthesesExpr:
		return b.writtenType(m, e.Expression, depth)
	case *hclsyntax.ConditionalExpr:
		return b.commonType(m, depth, e.TrueResult, e.FalseResult)
	case *hclsyntax.FunctionCallExpr:
		if (e.Name == "try" || e.Name == "coalesce") && !e.ExpandFinal {
			return b.commonType(m, depth, e.Args...)
		}
	case *hclsyntax.ScopeTraversalExpr:
		if depth > 0 {
			return b.referenceType(m, config.ParseReference(e.Traversal), depth-1)
		}
	}
	return cty.DynamicPseudoType
}

// commonType returns the type that all of some expressions have, but for those that are `null`.
func (b *builder) commonType(m *config.Module, depth int, exprs ...hclsyntax.Expression) cty.Type {
	common := cty.DynamicPseudoType
	for _, expr := range exprs {
		if literal, ok := expr.(*hclsyntax.LiteralValueExpr); ok && literal.Val.IsNull() {
			continue
		}
		ty := b.writtenType(m, expr, depth)
		if ty == cty.DynamicPseudoType || common != cty.DynamicPseudoType && !ty.Equals(common) {
			return cty.DynamicPseudoType
		}
		common = ty
	}
	return common
}

func (b *builder) referenceType(m *config.Module, reference config.Reference, depth int) cty.Type {
	n := b.Graph.Named(m, reference)
	switch {
	case n == nil:
		return cty.DynamicPseudoType
	case n.Kind == graph.Variable:
		return typeAlong(n.Variable().Type, reference.Rest)
	case n.Kind == graph.Local:
		return typeAlong(b.writtenType(m, n.Definition().Expr, depth), reference.Rest)
	}
	name, rest := attributeOfInstance(n, reference.Rest)
	if n.Kind == graph.Resource {
		if field := b.Catalog.SchemaOf(n).Field(name); field != nil {
			return typeAlong(field.Type(), rest)
		}
		return cty.DynamicPseudoType
	}
	return typeAlong(b.outputType(n.Callee(), name, depth), rest)
}

func (b *builder) outputType(m *config.Module, name string, depth int) cty.Type {
	if m == nil || m.Outputs.Get(name) == nil || m.Outputs.Get(name).Value == nil {
		return cty.DynamicPseudoType
	}
	return b.writtenType(m, m.Outputs.Get(name).Value.Expr, depth)
}

// attributeOfInstance returns the name that some steps select from one instance of a block, or "", and the steps left.
func attributeOfInstance(n *graph.Node, steps hcl.Traversal) (string, hcl.Traversal) {
	if n.Repeated() {
		steps = steps[min(1, len(steps)):]
	}
	if len(steps) == 0 {
		return "", nil
	}
	name, _ := config.StepName(steps[0])
	return name, steps[1:]
}
