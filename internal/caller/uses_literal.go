package caller

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
)

// literalsOf returns a literal, or those in a list, or the keys of an object.
func literalsOf(expr hclsyntax.Expression) []cty.Value {
	var literals []cty.Value
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		if e.Val.IsKnown() {
			return []cty.Value{e.Val}
		}
	case *hclsyntax.TupleConsExpr:
		for _, element := range e.Exprs {
			literals = append(literals, literalsOf(element)...)
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			literals = append(literals, literalsOf(item.KeyExpr)...)
		}
	default:
		if name, ok := config.LiteralKey(expr); ok {
			return []cty.Value{cty.StringVal(name)}
		}
	}
	return literals
}

func formOfLiteral(expr hclsyntax.Expression) form {
	switch expr.(type) {
	case *hclsyntax.TupleConsExpr:
		return list
	case *hclsyntax.ObjectConsExpr:
		return mapping
	}
	if literals := literalsOf(expr); len(literals) == 1 {
		return formOfValue(literals[0])
	}
	return noForm
}

// isNothing reports whether an expression is a literal that makes no instances.
func isNothing(expr hclsyntax.Expression) bool {
	switch e := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		return len(e.Exprs) == 0
	case *hclsyntax.ObjectConsExpr:
		return len(e.Items) == 0
	case *hclsyntax.LiteralValueExpr:
		return e.Val.IsNull() || e.Val.RawEquals(cty.Zero) || e.Val.RawEquals(cty.False)
	}
	return false
}
