package unknown

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
)

// tryFix rewrites the calls of try and can that alone keep the arguments from being known.
func (s *failure) tryFix(a *analysis.Analysis) []finding.Fix {
	calls := s.forgetfulCalls(a)
	if len(calls) == 0 {
		return nil
	}
	// A call inside another goes first, so that the outer one is tried with it rewritten.
	size := func(call *eval.Origin) int { return call.Range.End.Byte - call.Range.Start.Byte }
	slices.SortStableFunc(calls, func(a, b *eval.Origin) int { return cmp.Compare(size(a), size(b)) })
	r := &tryRewriter{edit: a.Editor, plan: a.Plan.WithoutTry(calls...), safe: true}
	for _, call := range calls {
		if !r.rewrite(call) {
			return nil
		}
	}
	title := strings.Join(r.titles, ", and ")
	if !r.safe {
		title += "; with other inputs, this may raise an error that was caught before"
	}
	return a.Editor.Fix(title, r.safe, r.splices...)
}

// forgetfulCalls returns the fewest calls without whose forgetting the plan passes, or nothing.
func (s *failure) forgetfulCalls(a *analysis.Analysis) []*eval.Origin {
	const most = 8
	var calls []*eval.Origin
	// Behind one call, the next sees nothing to forget, so they come to light one after another.
	for failures := s.origins; len(failures) > 0; {
		before := len(calls)
		for _, failure := range failures {
			for _, step := range failure.Path() {
				if step.Kind == eval.LostInTry && !slices.ContainsFunc(calls, func(c *eval.Origin) bool { return c.Range == step.Range }) {
					calls = append(calls, step)
				}
			}
		}
		if len(calls) == before || len(calls) > most {
			return nil
		}
		var passes bool
		if failures, passes = s.decideWithout(a, calls); !passes && len(failures) == 0 {
			return nil
		}
	}
	for i := len(calls) - 1; i >= 0 && len(calls) > 1; i-- {
		fewer := slices.Delete(slices.Clone(calls), i, i+1)
		if _, passes := s.decideWithout(a, fewer); passes {
			calls = fewer
		}
	}
	return calls
}

func (s *failure) decideWithout(a *analysis.Analysis, calls []*eval.Origin) (failures []*eval.Origin, passes bool) {
	plan := a.Plan.WithoutTry(calls...)
	passes = true
	for _, required := range s.arguments {
		verdict := plan.Decide(required)
		if passes = passes && verdict.Outcome == eval.Passes; verdict.Outcome >= eval.MayFail {
			failures = append(failures, verdict.Evidence...)
		}
	}
	return failures, passes
}

// A tryRewriter gathers the splices of one fix. It takes a rewrite only if that gives the value which
// the call would give if it forgot nothing, wherever the call is evaluated.
type tryRewriter struct {
	edit *edit.Editor
	// plan is one in which the calls forget nothing.
	plan    *eval.Plan
	splices []edit.Splice
	titles  []string
	safe    bool
}

func (r *tryRewriter) rewrite(step *eval.Origin) bool {
	call, ok := step.Expr.(*hclsyntax.FunctionCallExpr)
	at := siteAt(r.edit, step.Module, step.Range)
	if !ok || at == nil || len(call.Args) == 0 {
		return false
	}
	if step.Name == "can" {
		return r.take(at, call, "replace `can()` with a test of `length()`", canAsLength(at, call)) ||
			r.take(at, call, "replace `can()` with `contains(keys())`", r.canAsContains(at, call))
	}
	test, splices := nullTestAsLength(at, call)
	return r.take(at, test, "replace the null test on `try()` with a test of `length()`", splices) ||
		r.take(at, call, "replace `try()` with `lookup()`", r.tryAsLookup(at, call))
}

func (r *tryRewriter) take(at *site, old hclsyntax.Expression, title string, splices []edit.Splice) bool {
	if len(splices) == 0 || r.edit.LosesComment(splices) {
		return false
	}
	all := slices.Concat(splices, r.splices)
	rewritten := parseProbe(r.edit.TextWith(old.Range(), all...))
	if !at.always(r.plan, areAlike, old, rewritten) || !r.defaultsFit(at, rewritten) {
		return false
	}
	r.safe = r.safe && keepsMeaning(at, old, rewritten)
	if r.splices = all; !slices.Contains(r.titles, title) {
		r.titles = append(r.titles, title)
	}
	return true
}

// defaultsFit checks the lookups in a rewrite. On a map, a default of another type than the elements
// is an error even where the key is there.
func (r *tryRewriter) defaultsFit(at *site, expr hclsyntax.Expression) bool {
	fits := func(values []cty.Value) bool {
		if !values[0].Type().IsMapType() {
			return true
		}
		fallback, _ := values[1].UnmarkDeep()
		_, err := convert.Convert(fallback, values[0].Type().ElementType())
		return err == nil
	}
	if wrapped, ok := expr.(*hclsyntax.ParenthesesExpr); ok {
		expr = wrapped.Expression
	}
	call, ok := expr.(*hclsyntax.FunctionCallExpr)
	switch {
	case !ok || call.Name == "try":
		return true
	case call.Name == "lookup" && len(call.Args) == 3 && !at.always(r.plan, fits, call.Args[0], call.Args[2]):
		return false
	}
	return !slices.ContainsFunc(call.Args, func(argument hclsyntax.Expression) bool { return !r.defaultsFit(at, argument) })
}

// tryAsLookup turns each argument but the last into a lookup whose default is the rest. From the
// first that selects nothing from a map, the rest stays in a try.
func (r *tryRewriter) tryAsLookup(at *site, call *hclsyntax.FunctionCallExpr) []edit.Splice {
	last := len(call.Args) - 1
	splices, closing := []edit.Splice{edit.Replace(call.NameRange, "lookup")}, ""
	for i, argument := range call.Args[:last] {
		opening := ""
		if i > 0 {
			opening, closing = "lookup(", closing+")"
		}
		inner, key, ok := r.mapAndKey(at, argument, opening)
		if !ok && i == 0 {
			return nil
		}
		if !ok {
			return append(splices, edit.InsertBefore(argument.Range(), "try("), edit.InsertAfter(call.Args[last].Range(), closing))
		}
		splices = append(append(splices, inner...), edit.Replace(key.at, ", "+key.text))
	}
	// Unlike try, lookup evaluates its default even where the key is there.
	if last == 0 || !at.always(r.plan, raisesNoError, call.Args[last]) {
		return nil
	}
	if closing != "" {
		splices = append(splices, edit.InsertAfter(call.Args[last].Range(), closing))
	}
	return splices
}

func (r *tryRewriter) canAsContains(at *site, call *hclsyntax.FunctionCallExpr) []edit.Splice {
	inner, key, ok := r.mapAndKey(at, call.Args[0], "keys(")
	if !ok {
		return nil
	}
	return append(inner, edit.Replace(call.NameRange, "contains"), edit.Replace(key.at, "), "+key.text))
}

// mapAndKey takes `m.k` apart. The splices put opening before `m`, and make it a map in every
// instance where it is itself selected from one that may lack it.
func (r *tryRewriter) mapAndKey(at *site, expr hclsyntax.Expression, opening string) (splices []edit.Splice, key selector, ok bool) {
	selectors := selectorsOf(r.edit, at, expr)
	upTo := func(before selector, splices []edit.Splice) hclsyntax.Expression {
		m := expr.Range()
		m.End = before.at.Start
		return parseProbe(r.edit.TextWith(m, slices.Concat(splices, r.splices)...))
	}
	isMap := func(before selector, splices []edit.Splice) bool {
		return at.always(r.plan, isKnownMap, upTo(before, splices))
	}
	first := len(selectors) - 1
	for first >= 0 && !isMap(selectors[first], nil) {
		first--
	}
	if first < 0 {
		return nil, key, false
	}
	lookups := ""
	for i := first; i < len(selectors)-1; i++ {
		lookups, splices = lookups+"lookup(", append(splices, edit.Replace(selectors[i].at, ", "+selectors[i].text+", {})"))
		if !isMap(selectors[i+1], append(slices.Clip(splices), edit.InsertBefore(expr.Range(), lookups))) {
			return nil, key, false
		}
	}
	// A variable whose default is null is meant to be null at times, and merge makes that an empty object.
	if variable := newProver(at).variableOf(upTo(selectors[first], nil)); variable != nil && isNullByDefault(variable) {
		lookups, splices = lookups+"merge(", append(splices, edit.InsertBefore(selectors[first].at, ", {})"))
	}
	if opening+lookups != "" {
		splices = append(splices, edit.InsertBefore(expr.Range(), opening+lookups))
	}
	return splices, selectors[len(selectors)-1], true
}

func isNullByDefault(variable *config.Variable) bool {
	return variable.Default != cty.NilVal && variable.Default.IsNull()
}

// nullTestAsLength rewrites `try(r[0], null) != null`, and returns that test.
func nullTestAsLength(at *site, call *hclsyntax.FunctionCallExpr) (hclsyntax.Expression, []edit.Splice) {
	test, ok := at.parent().(*hclsyntax.BinaryOpExpr)
	if !ok || test.Op != hclsyntax.OpEqual && test.Op != hclsyntax.OpNotEqual ||
		len(call.Args) != 2 || !isNullLiteral(call.Args[1]) || !isNullLiteral(test.LHS) && !isNullLiteral(test.RHS) {
		return nil, nil
	}
	return test, lengthTest(test.Range(), call.Args[0], test.Op == hclsyntax.OpNotEqual, "", "")
}

// canAsLength rewrites `can(r[0])`.
func canAsLength(at *site, call *hclsyntax.FunctionCallExpr) []edit.Splice {
	switch at.parent().(type) {
	case *hclsyntax.UnaryOpExpr, *hclsyntax.BinaryOpExpr:
		return lengthTest(call.Range(), call.Args[0], true, "(", ")")
	}
	return lengthTest(call.Range(), call.Args[0], true, "", "")
}

// lengthTest replaces the text of whole around the list that element is taken from.
func lengthTest(whole hcl.Range, element hclsyntax.Expression, present bool, opening, closing string) []edit.Splice {
	reference, ok := element.(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return nil
	}
	for _, step := range slices.Backward(reference.Traversal) {
		index, ok := step.(hcl.TraverseIndex)
		if !ok || index.Key.Type() != cty.Number {
			continue
		}
		position := index.Key.AsBigFloat().String()
		comparison := "> " + position
		if !present {
			comparison = strings.Replace("<= "+position, "<= 0", "== 0", 1)
		}
		return []edit.Splice{
			edit.Between(whole.Filename, whole.Start.Byte, reference.SrcRange.Start.Byte, opening+"length("),
			edit.Between(whole.Filename, index.SrcRange.Start.Byte, whole.End.Byte, fmt.Sprintf(") %s%s", comparison, closing)),
		}
	}
	return nil
}

func isNullLiteral(expr hclsyntax.Expression) bool {
	literal, ok := expr.(*hclsyntax.LiteralValueExpr)
	return ok && literal.Val.IsNull()
}
