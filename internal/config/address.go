package config

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"firstapply/internal/addr"
)

// LiteralString returns the text of a string without interpolations.
func LiteralString(expr hclsyntax.Expression) (string, bool) {
	template, ok := expr.(*hclsyntax.TemplateExpr)
	if !ok || !template.IsStringLiteral() {
		return "", false
	}
	value := template.Parts[0].(*hclsyntax.LiteralValueExpr).Val
	if value.Type() != cty.String || !value.IsKnown() || value.IsNull() {
		return "", false
	}
	return value.AsString(), true
}

// LiteralKey returns the text of a key that is a bare word or a plain string.
func LiteralKey(expr hclsyntax.Expression) (string, bool) {
	switch e := expr.(type) {
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(e.Wrapped); name != "" && !e.ForceNonLiteral {
			return name, true
		}
		return LiteralKey(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		if len(e.Parts) == 1 {
			return LiteralKey(e.Parts[0])
		}
	case *hclsyntax.LiteralValueExpr:
		if e.Val.Type() == cty.String && e.Val.IsKnown() && !e.Val.IsNull() {
			return e.Val.AsString(), true
		}
	}
	return "", false
}

// constantString returns the value of an argument that needs no scope, or "".
func constantString(given *Argument) string {
	if given == nil {
		return ""
	}
	text, _ := stringOf(constant(given.Expr, nil))
	return text
}

func stringOf(value cty.Value, diagnostics hcl.Diagnostics) (string, bool) {
	if diagnostics.HasErrors() {
		return "", false
	}
	value, err := convert.Convert(value, cty.String)
	if err != nil || !value.IsKnown() || value.IsNull() || value.IsMarked() {
		return "", false
	}
	return value.AsString(), true
}

// unquote parses the address inside a string, as old configurations write it. It returns any other
// expression as it is.
func unquote(expr hclsyntax.Expression) hclsyntax.Expression {
	if key, ok := expr.(*hclsyntax.ObjectConsKeyExpr); ok {
		expr = key.Wrapped
	}
	text, ok := LiteralString(expr)
	if !ok {
		return expr
	}
	at := expr.Range()
	at.Start.Byte++
	at.Start.Column++
	parsed, diagnostics := parseExpression([]byte(text), at)
	if diagnostics.HasErrors() {
		return expr
	}
	return parsed
}

// elements returns the entries of an argument that is a list written in place.
func elements(given *Argument) []hclsyntax.Expression {
	if given != nil {
		if tuple, ok := given.Expr.(*hclsyntax.TupleConsExpr); ok {
			return tuple.Exprs
		}
	}
	return nil
}

func (d decoder) addressList(given *Argument) *AddressList {
	if given == nil {
		return nil
	}
	if _, ok := given.Expr.(*hclsyntax.TupleConsExpr); !ok {
		d.fail(given.Expr.Range(), fmt.Sprintf("`%s` must be a list written in place", given.Name),
			"put the addresses between `[` and `]`")
		return nil
	}
	list := &AddressList{Argument: given}
	for _, entry := range elements(given) {
		list.Entries = append(list.Entries, unquote(entry))
	}
	return list
}

// target decodes the address of a module or a resource, relative to the module that holds it.
func (d decoder) target(given *Argument) (addr.Written, bool) {
	if given == nil {
		return addr.Written{}, false
	}
	target, ok := addr.FromExpression(unquote(given.Expr))
	if !ok {
		d.fail(given.Expr.Range(), fmt.Sprintf("`%s` is not the address of a resource or a module", given.Name),
			"write it as in `TYPE.NAME` or `module.NAME`")
	}
	return target, ok
}
