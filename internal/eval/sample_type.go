package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// typeHints collects what the uses of a variable without a type say about its value.
type typeHints struct {
	plan *Plan
	// needed holds the types that a use insists on, and likely those that a use merely suggests.
	needed, likely []cty.Type
	// picked is true where a use names a part of the value, which a sample would lack.
	picked   bool
	followed map[*graph.Node]bool
}

// sampledType returns the type of a root variable's samples: the declared one, or else the one on
// which its uses agree. Where they do not, it has none, and its value is opaque.
func (p *Plan) sampledType(variable *config.Variable) cty.Type {
	if variable.Type != cty.DynamicPseudoType {
		return variable.Type
	}
	h := typeHints{plan: p, followed: map[*graph.Node]bool{}}
	h.follow(p.graph.Find(p.config.Root, graph.Variable, variable.Name))
	switch {
	case h.picked:
		return cty.DynamicPseudoType
	case len(h.needed) > 0:
		return agreedType(h.needed)
	}
	return agreedType(h.likely)
}

func agreedType(types []cty.Type) cty.Type {
	if len(types) == 0 {
		return cty.DynamicPseudoType
	}
	agreed := types[0]
	for _, ty := range types[1:] {
		// A type conforms to one that leaves its elements open.
		switch {
		case ty.TestConformance(agreed) == nil:
			agreed = ty
		case agreed.TestConformance(ty) != nil:
			return cty.DynamicPseudoType
		}
	}
	return agreed
}

func (h *typeHints) follow(node *graph.Node) {
	if h.followed[node] {
		return
	}
	h.followed[node] = true
	for _, edge := range h.plan.graph.EdgesTo(node, graph.Reads) {
		if len(edge.Reference.Rest) > 0 {
			h.picked = true
		} else if isReferenceAt(edge.Argument.Expr, edge.Range) {
			h.wholeArgument(edge)
		} else {
			_ = hclsyntax.VisitAll(edge.Argument.Expr, func(outer hclsyntax.Node) hcl.Diagnostics {
				h.operand(outer, func(e hclsyntax.Expression) bool { return isReferenceAt(e, edge.Range) })
				return nil
			})
		}
	}
}

func isReferenceAt(expr hclsyntax.Expression, at hcl.Range) bool {
	switch e := expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		return isReferenceAt(e.Expression, at)
	case *hclsyntax.TemplateWrapExpr:
		return isReferenceAt(e.Wrapped, at)
	case *hclsyntax.ScopeTraversalExpr:
		return e.Traversal.SourceRange() == at
	}
	return false
}

// wholeArgument looks at a reference that is all of an argument.
func (h *typeHints) wholeArgument(edge graph.Edge) {
	switch from, name := edge.From, edge.Argument.Name; {
	case edge.Kind == graph.Repetition && name == "count":
		h.needed = append(h.needed, cty.Number)
	case edge.Kind == graph.Repetition && name == "enabled":
		h.needed = append(h.needed, cty.Bool)
	case edge.Kind == graph.Repetition && name == "for_each":
		h.likely = append(h.likely, cty.Map(cty.DynamicPseudoType))
	case edge.Kind != graph.Value:
	case from.Kind == graph.Local:
		h.follow(from)
	case from.Kind == graph.Variable:
		if declared := from.Variable().Type; declared != cty.DynamicPseudoType {
			h.convertedTo(declared)
		} else {
			h.follow(from)
		}
	case from.Kind == graph.Resource && from.Resource.Body.Argument(name) == edge.Argument:
		r := from.Resource
		if field := h.plan.catalog.Resource(r.Provider.Source, r.Mode, r.Type).Field(name); field != nil && field.Nested == nil {
			h.convertedTo(field.Type())
		}
	}
}

func (h *typeHints) convertedTo(ty cty.Type) {
	switch {
	case ty == cty.DynamicPseudoType:
	case ty == cty.String:
		// Numbers and bools convert to it too.
		h.likely = append(h.likely, ty)
	case ty.IsSetType():
		h.needed = append(h.needed, cty.List(ty.ElementType()))
	default:
		h.needed = append(h.needed, ty)
	}
}

// operand looks at an expression of which the reference may be a direct part.
func (h *typeHints) operand(outer hclsyntax.Node, is func(hclsyntax.Expression) bool) {
	switch e := outer.(type) {
	case *hclsyntax.TemplateExpr:
		if slices.ContainsFunc(e.Parts, is) {
			h.convertedTo(cty.String)
		}
	case *hclsyntax.ConditionalExpr:
		if is(e.Condition) {
			h.convertedTo(cty.Bool)
		}
	case *hclsyntax.UnaryOpExpr:
		if is(e.Val) {
			h.convertedTo(e.Op.Type)
		}
	case *hclsyntax.BinaryOpExpr:
		if is(e.LHS) {
			h.operator(e.Op, e.RHS)
		} else if is(e.RHS) {
			h.operator(e.Op, e.LHS)
		}
	case *hclsyntax.FunctionCallExpr:
		if i := slices.IndexFunc(e.Args, is); i >= 0 && !e.ExpandFinal {
			h.argument(e.Name, i)
		}
	}
}

func (h *typeHints) operator(op *hclsyntax.Operation, other hclsyntax.Expression) {
	if op != hclsyntax.OpEqual && op != hclsyntax.OpNotEqual {
		h.convertedTo(op.Impl.Params()[0].Type)
		return
	}
	// Equality converts nothing, so the author expects the type of the other side.
	switch e := other.(type) {
	case *hclsyntax.TemplateExpr:
		h.needed = append(h.needed, cty.String)
	case *hclsyntax.LiteralValueExpr:
		if e.Val.Type().IsPrimitiveType() {
			h.needed = append(h.needed, e.Val.Type())
		}
	}
}

func (h *typeHints) argument(function string, position int) {
	switch function {
	case "toset":
		h.convertedTo(cty.List(cty.String))
	case "concat":
		h.convertedTo(cty.List(cty.DynamicPseudoType))
	case "length":
		h.likely = append(h.likely, cty.List(cty.DynamicPseudoType))
	default:
		if fn, ok := h.plan.functions.Lookup(function); ok && position < len(fn.Params()) {
			h.convertedTo(fn.Params()[position].Type)
		}
	}
}
