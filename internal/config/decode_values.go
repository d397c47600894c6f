package config

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"firstapply/internal/engine"
)

func (d decoder) variable(block *hclsyntax.Block) {
	v := &Variable{
		Span: spanOf(block), Name: block.Labels[0], Type: cty.DynamicPseudoType,
		Nullable: flag(block, "nullable", true), Sensitive: flag(block, "sensitive", false),
		Ephemeral: flag(block, "ephemeral", false), Const: flag(block, "const", false),
		Validations: d.conditions(block, "validation"),
	}
	d.onlyBlocks(block, "validation")
	if declared := argument(block, "type"); declared != nil {
		v.Type, v.Defaults = d.typeConstraint(declared.Expr)
		v.TypeRange = declared.Expr.Range()
	}
	if given := argument(block, "default"); given != nil {
		v.Default = d.defaultValue(v, given.Expr)
	}
	declare(d, &d.contents.Variables, "var.", v.Name, v)
}

func (d decoder) defaultValue(v *Variable, expr hclsyntax.Expression) cty.Value {
	value, diagnostics := constant(expr, nil)
	if d.diagnose(redacted(diagnostics)) {
		return cty.DynamicVal
	}
	converted, err := v.convert(value)
	if err != nil {
		d.fail(expr.StartRange(), fmt.Sprintf("the default of `var.%s` does not fit its type", v.Name), err.Error())
		return cty.DynamicVal
	}
	return converted
}

func (d decoder) typeConstraint(expr hclsyntax.Expression) (cty.Type, *typeexpr.Defaults) {
	switch hcl.ExprAsKeyword(expr) {
	case "list":
		return cty.List(cty.DynamicPseudoType), nil
	case "map":
		return cty.Map(cty.DynamicPseudoType), nil
	}
	if _, quoted := LiteralString(expr); quoted {
		d.fail(expr.Range(), "a type cannot be quoted", "write it without quotes, as in `string` or `list(string)`")
		return cty.DynamicPseudoType, nil
	}
	if _, diagnostics := defaultsCost(expr); d.diagnose(redacted(diagnostics)) {
		return cty.DynamicPseudoType, nil
	}
	constraint, defaults, diagnostics := typeexpr.TypeConstraintWithDefaults(expr)
	if d.diagnose(diagnostics) {
		return cty.DynamicPseudoType, nil
	}
	return constraint, defaults
}

// defaultsCost bounds the work on the defaults of optional(), which typeexpr evaluates without a
// limit. Each element of a default takes on all the defaults below it, so that sizes multiply.
func defaultsCost(expr hclsyntax.Expression) (int, hcl.Diagnostics) {
	var parts []hclsyntax.Expression
	copies := 1
	switch e := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		parts = e.Exprs
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			parts = append(parts, item.ValueExpr)
		}
	case *hclsyntax.FunctionCallExpr:
		if parts = e.Args; e.Name == "optional" && len(parts) == 2 {
			value, diagnostics := constant(parts[1], nil)
			if diagnostics.HasErrors() {
				return 0, diagnostics
			}
			if parts = parts[:1]; value.IsKnown() && !value.IsNull() && value.CanIterateElements() {
				copies = max(1, value.LengthInt())
			}
		}
	}
	cost := 1
	for _, part := range parts {
		inner, diagnostics := defaultsCost(part)
		if diagnostics != nil {
			return 0, diagnostics
		}
		cost += copies * inner
	}
	if cost > MaxConstantSteps {
		return 0, refusal(expr.StartRange(), fmt.Sprintf(tooManySteps, MaxConstantSteps), "")
	}
	return cost, nil
}

func (d decoder) locals(block *hclsyntax.Block) {
	d.onlyBlocks(block)
	for _, local := range arguments(block.Body) {
		declare(d, &d.contents.Locals, "local.", local.Name, local)
	}
}

func (d decoder) output(block *hclsyntax.Block) {
	o := &Output{
		Span: spanOf(block), Name: block.Labels[0], Value: d.required(block, "value"), Type: cty.DynamicPseudoType,
		Sensitive: flag(block, "sensitive", false), DependsOn: d.addressList(argument(block, "depends_on")),
		Preconditions: d.conditions(block, "precondition"),
	}
	d.onlyBlocks(block, "precondition")
	if declared := argument(block, "type"); declared != nil && d.supports(engine.OutputTypes, declared.NameRange, "`type` in an output") {
		o.Type, o.Defaults = d.typeConstraint(declared.Expr)
	}
	declare(d, &d.contents.Outputs, "output.", o.Name, o)
}

// flag returns a constant boolean argument, or the fallback where it is absent or anything else.
func flag(block *hclsyntax.Block, name string, fallback bool) bool {
	attribute := block.Body.Attributes[name]
	if attribute == nil {
		return fallback
	}
	value, diagnostics := constant(attribute.Expr, nil)
	value, err := convert.Convert(value, cty.Bool)
	if diagnostics.HasErrors() || err != nil || value.IsNull() || !value.IsKnown() {
		return fallback
	}
	return value.True()
}
