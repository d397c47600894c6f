package naming

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// byChance reports whether the two ends of a need are equal only because of how we sampled the unset
// variables. A sample of a number or of a listed choice is no token, nor is what substr leaves of one,
// so where one end is built from such a variable, the other block must use it too. name is the
// bare name that both ends share, and text is how the user spells it.
func (v *view) byChance(need order.Need, name, text string) bool {
	borrowed := slices.Concat(v.borrowed(need.Later.Node, need.Why.Setting.Expr, name),
		v.borrowed(need.Earlier.Node, need.Why.Counterpart.Expr, name))
	if len(borrowed) == 0 {
		// An empty sample lends no text, and any other must be accounted for.
		return v.plan.Invented(text) && !v.plan.Invented("")
	}
	return slices.ContainsFunc(borrowed, func(variable *graph.Node) bool {
		return !v.graph.MayReach(need.Later.Node, variable) || !v.graph.MayReach(need.Earlier.Node, variable)
	})
}

// borrowed returns the unset variables that may have lent a text anything other than their token.
func (v *view) borrowed(node *graph.Node, expr hclsyntax.Expression, text string) []*graph.Node {
	var found []*graph.Node
	for _, source := range v.unsetBehind(node, expr) {
		root := source.variable.Module
		value := v.plan.ModuleInstances(root)[0].Variable(root.Variables.Get(source.variable.Name))
		sample, _ := v.plan.Text(value)
		if sample == "" || value.Type() == cty.Bool {
			continue
		}
		isToken, isWhole := v.plan.HasToken(sample), strings.Contains(strings.ToLower(text), strings.ToLower(sample))
		if !isToken && isWhole || source.cut && !isWhole {
			found = append(found, source.variable)
		}
	}
	return found
}

// unsetSource is a variable without a value. cut is true where a function may drop part of its text.
type unsetSource struct {
	variable *graph.Node
	cut      bool
}

// placeInGraph is an expression of one node.
type placeInGraph struct {
	node *graph.Node
	at   hcl.Range
}

// unsetBehind returns the unset variables that an expression reads, by way of locals, variables and outputs.
func (f *finder) unsetBehind(node *graph.Node, expr hclsyntax.Expression) []unsetSource {
	key := placeInGraph{node, expr.Range()}
	sources, cached := f.unset[key]
	if cached {
		return sources
	}
	f.unset[key] = nil
	cuts := cuttingCalls(expr)
	for _, edge := range node.Edges {
		if edge.Kind == graph.Value && edge.Range.Overlaps(key.at) {
			sources = addSources(sources, f.unsetAt(edge.To), slices.ContainsFunc(cuts, edge.Range.Overlaps))
		}
	}
	f.unset[key] = sources
	return sources
}

func (f *finder) unsetAt(node *graph.Node) []unsetSource {
	if argument := node.Definition(); argument != nil {
		return f.unsetBehind(node, argument.Expr)
	}
	if node.Kind != graph.Variable || node.Module.Parent != nil || f.plan.Deployment().Plan() != nil {
		return nil
	}
	variable := node.Variable()
	if _, given := f.config.Inputs[node.Name]; given || variable.Default != cty.NilVal {
		return nil
	}
	return []unsetSource{{variable: node}}
}

func addSources(sources, more []unsetSource, cut bool) []unsetSource {
	for _, source := range more {
		if source.cut = source.cut || cut; !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	return sources
}

func cuttingCalls(expr hclsyntax.Expression) (calls []hcl.Range) {
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		call, isCall := node.(*hclsyntax.FunctionCallExpr)
		if isCall && slices.Contains([]string{"substr", "replace", "regex", "regexall"}, call.Name) {
			calls = append(calls, call.Range())
		}
		return nil
	})
	return calls
}
