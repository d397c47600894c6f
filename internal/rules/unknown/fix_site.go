package unknown

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/eval"
)

// A site is a place in the text at which a fix can try out an expression before it writes it there.
type site struct {
	// modules holds every call of the directory, since an edit changes them all.
	modules []*config.Module
	block   *hclsyntax.Block
	// around holds the expressions that enclose the place, the innermost last.
	around []hclsyntax.Expression
	// loops bind the names that are in scope there, the outermost first. Their ValExpr is to be filled in.
	loops []hclsyntax.ForExpr
}

// siteAt returns nil unless a range lies in a block of a native file.
func siteAt(e *edit.Editor, module *config.Module, at hcl.Range) *site {
	s := &site{block: e.BlockAround(at)}
	if s.block == nil {
		return nil
	}
	for _, other := range e.Config.Modules {
		if slices.Contains(other.FileNames, at.Filename) || other == module {
			s.modules = append(s.modules, other)
		}
	}
	s.enter(s.block, at)
	return s
}

func encloses(outer, inner hcl.Range) bool {
	return outer.Filename == inner.Filename && outer.Start.Byte <= inner.Start.Byte && inner.End.Byte <= outer.End.Byte
}

// enter descends from a block to a range, noting what is bound on the way.
func (s *site) enter(block *hclsyntax.Block, at hcl.Range) {
	attributes := block.Body.Attributes
	// In `locals`, `count` and `for_each` are names like any other.
	hasInstances := block == s.block && block.Type != "locals"
	bindsEach := hasInstances || block.Type == "dynamic"
	if each := attributes["for_each"]; each != nil && bindsEach && !encloses(each.SrcRange, at) {
		s.bindEach(iteratorOf(block), each.Expr)
	}
	if count := attributes["count"]; count != nil && hasInstances && !encloses(count.SrcRange, at) {
		indexes := &hclsyntax.FunctionCallExpr{Name: "range", Args: []hclsyntax.Expression{count.Expr}}
		s.loops = append(s.loops, hclsyntax.ForExpr{ValVar: "count", CollExpr: indexes},
			hclsyntax.ForExpr{ValVar: "count", CollExpr: parseProbe("[{ index = count }]")})
	}
	for _, nested := range block.Body.Blocks {
		if encloses(nested.Range(), at) {
			s.enter(nested, at)
		}
	}
	for _, attribute := range attributes {
		if encloses(attribute.SrcRange, at) {
			s.enterExpression(attribute.Expr, at)
		}
	}
}

func iteratorOf(block *hclsyntax.Block) string {
	if block.Type != "dynamic" || len(block.Labels) == 0 {
		return "each"
	}
	if iterator := block.Body.Attributes["iterator"]; iterator != nil {
		return hcl.ExprAsKeyword(iterator.Expr)
	}
	return block.Labels[0]
}

func (s *site) bindEach(name string, collection hclsyntax.Expression) {
	s.loops = append(s.loops, hclsyntax.ForExpr{KeyVar: "each-key", ValVar: "each-value", CollExpr: collection},
		hclsyntax.ForExpr{ValVar: name, CollExpr: parseProbe("[{ key = each-key, value = each-value }]")})
}

func (s *site) enterExpression(expr hclsyntax.Expression, at hcl.Range) {
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		outer, ok := node.(hclsyntax.Expression)
		if !ok || !encloses(outer.Range(), at) || outer.Range() == at {
			return nil
		}
		s.around = append(s.around, outer)
		if loop, ok := outer.(*hclsyntax.ForExpr); ok && !encloses(loop.CollExpr.Range(), at) {
			bound := hclsyntax.ForExpr{KeyVar: loop.KeyVar, ValVar: loop.ValVar, CollExpr: loop.CollExpr}
			if loop.CondExpr != nil && !encloses(loop.CondExpr.Range(), at) {
				bound.CondExpr = loop.CondExpr
			}
			s.loops = append(s.loops, bound)
		}
		return nil
	})
}

// parent returns the innermost expression around the site, or nil.
func (s *site) parent() hclsyntax.Expression {
	if len(s.around) == 0 {
		return nil
	}
	return s.around[len(s.around)-1]
}

func (s *site) binds(name string) bool {
	return slices.ContainsFunc(s.loops, func(loop hclsyntax.ForExpr) bool { return loop.KeyVar == name || loop.ValVar == name })
}

// parseProbe parses text that a fix has put together. Text that does not parse gives a value that no test accepts.
func parseProbe(text string) hclsyntax.Expression {
	expr, diagnostics := hclsyntax.ParseExpression([]byte("(\n"+text+"\n)"), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return &hclsyntax.FunctionCallExpr{Name: "try"}
	}
	return expr
}

// always reports whether some expressions pass a test wherever the site is evaluated: in every
// sample, every instance and every turn of a loop. It is false if those cannot be listed.
func (s *site) always(plan *eval.Plan, test func(values []cty.Value) bool, exprs ...hclsyntax.Expression) bool {
	var probe hclsyntax.Expression = &hclsyntax.TupleConsExpr{Exprs: exprs}
	for _, loop := range slices.Backward(s.loops) {
		loop.ValExpr, loop.SrcRange = probe, s.block.Range()
		probe = &loop
	}
	holds := true
	plan.Explore(func() {
		for _, module := range s.modules {
			for _, instance := range plan.ModuleInstances(module) {
				holds = holds && everyLeaf(instance.Evaluate(probe), len(s.loops), test)
			}
		}
	})
	return holds
}

func everyLeaf(value cty.Value, depth int, test func([]cty.Value) bool) bool {
	if !value.IsKnown() || value.IsMarked() || value.IsNull() {
		return false
	}
	if depth == 0 {
		return test(value.AsValueSlice())
	}
	return !slices.ContainsFunc(value.AsValueSlice(), func(inner cty.Value) bool { return !everyLeaf(inner, depth-1, test) })
}

// isKnownMap is a test for a map or an object that is not null, and whose keys are known.
func isKnownMap(values []cty.Value) bool {
	value := values[0]
	return value.IsKnown() && !value.IsNull() && (value.Type().IsMapType() || value.Type().IsObjectType())
}

// raisesNoError is a test for values whose unknown parts the engine will fill in.
func raisesNoError(values []cty.Value) bool {
	return !slices.ContainsFunc(eval.OriginsIn(values...), func(origin *eval.Origin) bool {
		obstacle := origin.Obstacle()
		return obstacle != nil && obstacle.Kind != eval.Supplied
	})
}

// areAlike is a test for two values that a plan cannot tell apart.
func areAlike(values []cty.Value) bool {
	a, _ := values[0].UnmarkDeep()
	b, _ := values[1].UnmarkDeep()
	return raisesNoError(values) && (a.RawEquals(b) || a.IsNull() && b.IsNull())
}
