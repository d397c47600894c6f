package unknown

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
)

// try catches every error, so a rewrite of it is safe only where the text shows that no input can raise one.
// A variable's value does not show that: another caller may pass null, a string, or a sensitive map.

// keepsMeaning reports whether a rewrite gives what the old expression does for every input, not just those at hand.
func keepsMeaning(at *site, old, rewritten hclsyntax.Expression) bool {
	p := newProver(at)
	if nullTest, ok := old.(*hclsyntax.BinaryOpExpr); ok {
		if old = nullTest.LHS; isNullLiteral(old) {
			old = nullTest.RHS
		}
		return p.namesInstance(old.(*hclsyntax.FunctionCallExpr).Args[0])
	}
	call := old.(*hclsyntax.FunctionCallExpr)
	return call.Name == "can" && p.namesInstance(call.Args[0]) || p.neverFails(rewritten)
}

// prover reads the shape of values off the text around a site.
type prover struct {
	at     *site
	module *config.Module
	steps  int
}

func newProver(at *site) *prover { return &prover{at: at, module: at.modules[0]} }

// neverFails reports whether an expression raises no error of its own, whatever the inputs.
func (p *prover) neverFails(expr hclsyntax.Expression) bool {
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return true
	case *hclsyntax.ParenthesesExpr:
		return p.neverFails(e.Expression)
	case *hclsyntax.TemplateExpr:
		return e.IsStringLiteral()
	case *hclsyntax.TupleConsExpr:
		return every(e.Exprs, p.neverFails)
	case *hclsyntax.ObjectConsExpr:
		fields, ok := p.fieldsOf(e)
		return ok && len(fields) == len(e.Items) && every(slices.Collect(maps.Values(fields)), p.neverFails)
	case *hclsyntax.ScopeTraversalExpr:
		return p.isSpelledOut(e) || p.namesWhole(e.Traversal)
	case *hclsyntax.FunctionCallExpr:
		return !e.ExpandFinal && p.callNeverFails(e)
	}
	return false
}

func (p *prover) callNeverFails(call *hclsyntax.FunctionCallExpr) bool {
	switch args := call.Args; {
	case call.Name == "try" && len(args) > 0:
		return p.neverFails(args[len(args)-1])
	case call.Name == "merge", call.Name == "keys":
		return every(args, p.isObject)
	case call.Name == "contains" && len(args) == 2:
		keys, ok := args[0].(*hclsyntax.FunctionCallExpr)
		return ok && keys.Name == "keys" && p.neverFails(keys) && p.isKey(args[1])
	case call.Name == "lookup" && len(args) == 3:
		return (p.isObject(args[0]) || p.declaresAttribute(args[0], args[1])) && p.isKey(args[1]) && p.neverFails(args[2])
	}
	return false
}

// namesWhole reports whether a reference takes no step into a variable or a local.
func (p *prover) namesWhole(traversal hcl.Traversal) bool {
	reference := config.ParseReference(traversal)
	return (reference.Kind == config.ToVariable || reference.Kind == config.ToLocal) && len(reference.Rest) == 0 &&
		!p.at.binds(traversal.RootName())
}

// isKey reports whether an expression is a string for every input. The values at hand have shown it of a constant.
func (p *prover) isKey(expr hclsyntax.Expression) bool {
	if reference, ok := expr.(*hclsyntax.ScopeTraversalExpr); ok && len(reference.Traversal) == 2 {
		name, _ := config.StepName(reference.Traversal[1])
		return reference.Traversal.RootName() == "each" && name == "key"
	}
	return len(config.Traversals(expr)) == 0
}

// isObject is not true of a map: lookup converts its default to the type of a map's elements, and try does not.
func (p *prover) isObject(expr hclsyntax.Expression) bool {
	if reference, ok := expr.(*hclsyntax.ScopeTraversalExpr); ok && p.at.binds(reference.Traversal.RootName()) {
		return len(reference.Traversal) == 1 && p.loopsOverObjects(reference.Traversal.RootName())
	}
	if block, rest := p.repetitionOf(expr); block.ForEach != nil {
		return len(rest) == 0
	}
	return p.isSpelledOut(expr) && p.neverFails(expr)
}

func (p *prover) isSpelledOut(expr hclsyntax.Expression) bool {
	_, ok := p.fieldsOf(expr)
	return ok
}

func (p *prover) loopsOverObjects(name string) bool {
	for _, loop := range slices.Backward(p.at.loops) {
		if loop.KeyVar == name || loop.ValVar == name {
			list, ok := loop.CollExpr.(*hclsyntax.TupleConsExpr)
			return ok && loop.ValVar == name && every(list.Exprs, p.isSpelledOut)
		}
	}
	return false
}

// declaresAttribute reports whether an expression is a variable whose every value has an attribute.
func (p *prover) declaresAttribute(expr, key hclsyntax.Expression) bool {
	variable := p.variableOf(expr)
	name, isLiteral := literalString(key)
	return variable != nil && isLiteral && !variable.Nullable &&
		variable.Type.IsObjectType() && variable.Type.HasAttribute(name)
}

func (p *prover) variableOf(expr hclsyntax.Expression) *config.Variable {
	if wrapped, ok := expr.(*hclsyntax.ParenthesesExpr); ok {
		return p.variableOf(wrapped.Expression)
	}
	reference, ok := expr.(*hclsyntax.ScopeTraversalExpr)
	if !ok || reference.Traversal.RootName() != "var" || !p.namesWhole(reference.Traversal) {
		return nil
	}
	return p.module.Variables.Get(config.ParseReference(reference.Traversal).Name)
}

// fieldsOf returns the attributes of an object that the text spells out.
func (p *prover) fieldsOf(expr hclsyntax.Expression) (map[string]hclsyntax.Expression, bool) {
	const mostSteps = 1000
	if p.steps++; p.steps > mostSteps {
		return nil, false
	}
	switch e := expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		return p.fieldsOf(e.Expression)
	case *hclsyntax.ObjectConsExpr:
		fields := map[string]hclsyntax.Expression{}
		for _, item := range e.Items {
			name, ok := literalString(item.KeyExpr)
			if fields[name] = item.ValueExpr; !ok {
				return nil, false
			}
		}
		return fields, true
	case *hclsyntax.ScopeTraversalExpr:
		return p.fieldsOfLocal(config.ParseReference(e.Traversal))
	case *hclsyntax.FunctionCallExpr:
		return p.fieldsOfCall(e)
	}
	return nil, false
}

func (p *prover) fieldsOfLocal(reference config.Reference) (map[string]hclsyntax.Expression, bool) {
	local := p.module.Locals.Get(reference.Name)
	if reference.Kind != config.ToLocal || local == nil || p.at.binds("local") {
		return nil, false
	}
	fields, ok := p.fieldsOf(local.Expr)
	for _, step := range reference.Rest {
		name, _ := config.StepName(step)
		fields, ok = p.fieldsOf(fields[name])
	}
	return fields, ok
}

func (p *prover) fieldsOfCall(call *hclsyntax.FunctionCallExpr) (map[string]hclsyntax.Expression, bool) {
	merged := map[string]hclsyntax.Expression{}
	switch {
	case call.ExpandFinal:
	case call.Name == "merge":
		return merged, every(call.Args, func(argument hclsyntax.Expression) bool {
			fields, ok := p.fieldsOf(argument)
			maps.Copy(merged, fields)
			return ok
		})
	case call.Name == "lookup" && len(call.Args) == 3:
		fields, ok := p.fieldsOf(call.Args[0])
		if name, isLiteral := literalString(call.Args[1]); ok && isLiteral && fields[name] != nil {
			return p.fieldsOf(fields[name])
		} else if ok && isLiteral {
			return p.fieldsOf(call.Args[2])
		}
	}
	return nil, false
}

// namesInstance reports whether an expression is an instance of a block with count, or that instance's id.
// Only then does it fail, or give null, exactly where the block has too few instances.
func (p *prover) namesInstance(expr hclsyntax.Expression) bool {
	block, rest := p.repetitionOf(expr)
	if block.Count == nil || !config.HasLiteralKey(rest) || len(rest) > 2 {
		return false
	}
	name, _ := config.StepName(rest[len(rest)-1])
	return len(rest) == 1 || name == "id" && expr.Variables()[0].RootName() != "module"
}

// repetitionOf returns that of the block which a reference names, and the steps after the name.
func (p *prover) repetitionOf(expr hclsyntax.Expression) (block config.Repetition, rest hcl.Traversal) {
	traversal, ok := expr.(*hclsyntax.ScopeTraversalExpr)
	if !ok || p.at.binds(traversal.Traversal.RootName()) {
		return block, nil
	}
	reference := config.ParseReference(traversal.Traversal)
	if resource := p.module.Resources.Get(reference.Name); reference.Kind == config.ToResource && resource != nil {
		block = resource.Repetition
	} else if call := p.module.Calls.Get(reference.Name); reference.Kind == config.ToModule && call != nil {
		block = call.Repetition
	}
	return block, reference.Rest
}

func literalString(expr hclsyntax.Expression) (string, bool) {
	value, _, diagnostics := config.Evaluate(expr, nil)
	if diagnostics.HasErrors() || !value.IsKnown() || value.IsNull() || value.Type() != cty.String {
		return "", false
	}
	return value.AsString(), true
}

func every(exprs []hclsyntax.Expression, test func(hclsyntax.Expression) bool) bool {
	return !slices.ContainsFunc(exprs, func(expr hclsyntax.Expression) bool { return !test(expr) })
}
