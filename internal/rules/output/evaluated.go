package output

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
)

// isEvaluated reports whether the engine is sure to evaluate a selection and to report its error.
// Validation looks at every block once, even one without instances, but at no branch that depends
// on a value: there it is the plan that fails, if it takes the branch.
func isEvaluated(a *analysis.Analysis, s Selection) bool {
	guards, ok := argumentGuards(a, s.Edge)
	if !ok {
		return false
	}
	for path := s.path; path.parent != nil; path = path.parent {
		switch outer := path.parent.node.(type) {
		case *hclsyntax.FunctionCallExpr:
			if slices.Contains([]string{"try", "can", "core::try", "core::can"}, outer.Name) {
				return false
			}
		case *hclsyntax.ConditionalExpr:
			if outer.Condition != path.node {
				guards = append(guards, branchTaken(outer.Condition, outer.TrueResult == path.node))
			}
		case *hclsyntax.BinaryOpExpr:
			// Either side can decide the result, which hides the errors of the other.
			if and := outer.Op == hclsyntax.OpLogicalAnd; and || outer.Op == hclsyntax.OpLogicalOr {
				other := outer.LHS
				if other == path.node {
					other = outer.RHS
				}
				guards = append(guards, branchTaken(other, and))
			}
		case hclsyntax.ChildScope:
			loop, ok := path.parent.parent.node.(*hclsyntax.ForExpr)
			if !ok {
				return false
			}
			guards = append(guards, loopEntered(loop.CollExpr))
			if loop.CondExpr != nil && loop.CondExpr != outer.Expr {
				guards = append(guards, branchTaken(loop.CondExpr, true))
			}
		}
	}
	// OpenTofu does not validate module.x["name"].
	return len(guards) == 0 && !s.indexed && !s.ofEach || isPlanned(a, s.Edge, guards)
}

// argumentGuards returns what must hold for the engine to evaluate the argument that holds a
// reference. It returns false for one that it may never evaluate.
func argumentGuards(a *analysis.Analysis, edge graph.Edge) ([]guard, bool) {
	from := edge.From
	switch {
	case edge.Kind == graph.DependsOn, edge.Kind == graph.Import:
		return nil, false
	case from.Kind == graph.Provider:
		return nil, len(a.Graph.Users(from)) > 0 && isStatic(&from.Provider.Body, edge.Argument)
	case from.Kind == graph.Resource && edge.Kind == graph.Value:
		return dynamicGuards(&from.Resource.Body, edge.Argument)
	case edge.Kind == graph.Lifecycle:
		return nil, slices.ContainsFunc(from.Resource.Provisioners, func(p *config.Provisioner) bool { return isStatic(&p.Body, edge.Argument) })
	}
	return nil, from.Kind != graph.Action
}

// dynamicGuards returns a guard for each dynamic block around an argument, and whether the body holds it.
func dynamicGuards(body *config.Body, argument *config.Argument) ([]guard, bool) {
	for _, block := range body.Blocks {
		if block.ForEach == argument {
			return nil, true
		}
		if guards, found := dynamicGuards(&block.Body, argument); found {
			if block.ForEach != nil {
				guards = append(guards, loopEntered(block.ForEach.Expr))
			}
			return guards, true
		}
	}
	return nil, slices.Contains(body.Arguments, argument)
}

// isStatic reports whether an argument stands in a body, outside the content of any dynamic block.
func isStatic(body *config.Body, argument *config.Argument) bool {
	guards, found := dynamicGuards(body, argument)
	return found && len(guards) == 0
}

// A guard is an expression whose value decides whether the engine gets to a selection.
// One that uses a loop's own variable has no value outside it, and so never opens.
type guard struct {
	expr  hclsyntax.Expression
	opens func(cty.Value) bool
}

func branchTaken(condition hclsyntax.Expression, taken bool) guard {
	return guard{condition, func(value cty.Value) bool { return value.RawEquals(cty.BoolVal(taken)) }}
}

func loopEntered(collection hclsyntax.Expression) guard {
	return guard{collection, func(value cty.Value) bool {
		return value.IsKnown() && !value.IsNull() && value.CanIterateElements() && value.LengthInt() > 0
	}}
}

// isPlanned reports whether, in every sample, the plan evaluates a reference and passes the guards before it.
func isPlanned(a *analysis.Analysis, edge graph.Edge, guards []guard) bool {
	if a.Graph.Blocked(edge.From) {
		return false
	}
	always := true
	a.Plan.Explore(func() {
		always = always && slices.ContainsFunc(a.Plan.ModuleInstances(edge.Scope), func(m *eval.ModuleInstance) bool {
			return m.Certain() && hasInstanceIn(m, edge) && !slices.ContainsFunc(guards, func(g guard) bool {
				value, _ := m.Evaluate(g.expr).UnmarkDeep()
				return !g.opens(value)
			})
		})
	})
	return always
}

// hasInstanceIn reports whether the block that holds a reference is known to have an instance in m.
func hasInstanceIn(m *eval.ModuleInstance, edge graph.Edge) bool {
	switch from := edge.From; {
	case edge.Kind == graph.Repetition:
		return true
	case from.Kind == graph.Resource:
		return len(m.Instances(from.Resource)) > 0 && (from.Resource.Repeater() == nil || isKnownIn(m, from.Resource.Repeater()))
	case from.Module != edge.Scope:
		return slices.ContainsFunc(m.Children(from.Module.Call), (*eval.ModuleInstance).Certain)
	}
	return edge.From.Kind != graph.Close || edge.From.Call().Repeater() == nil
}

func isKnownIn(m *eval.ModuleInstance, argument *config.Argument) bool {
	return m.Evaluate(argument.Expr).IsKnown()
}
