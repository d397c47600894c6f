//go:build devtools

package main

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// valueMutations changes what the root passes to a module, where the text lets that reach a count or a for_each.
func valueMutations(a *analysis.Analysis) []mutation {
	var all []mutation
	top, deciding := a.Config.Root, decidingNodes(a.Graph)
	o := outlineOf(top)
	for _, call := range top.Calls.All() {
		address, callee := "module."+call.Name, top.Children[call.Name]
		name := uniqueName(address)
		source := newFile(top, name, "resource \"terraform_data\" \""+name+"\" {}\n")
		id := "terraform_data." + name + ".id"
		add := func(operator, site string, change edit) {
			all = append(all, mutation{
				operator: operator, site: site, edits: []edit{change, source}, targets: []string{address},
				isFault: func(got answer) bool {
					return got.has("", "Invalid count argument", "until apply") || got.has("", "Invalid for_each argument", "until apply")
				},
			})
		}
		readsToDecide := slices.ContainsFunc(a.Graph.Resources(), func(n *graph.Node) bool {
			return deciding[n] && n.Resource.Mode == config.Data && strings.HasPrefix(n.Address(), address+".")
		})
		if call.DependsOn == nil && readsToDecide && len(o.mentions[address]) > 0 {
			add("a module gets depends_on", address, addDependsOn(call, "terraform_data."+name))
		}
		for _, argument := range call.Body.Arguments {
			if callee == nil || !deciding[a.Graph.Find(callee, graph.Variable, argument.Name)] {
				continue
			}
			for _, key := range keysOfMaps(argument.Expr) {
				add("a static key becomes an id", siteOf(top, key), edit{key, "(" + id + ")"})
			}
			values := []hclsyntax.Expression{argument.Expr}
			if list, ok := argument.Expr.(*hclsyntax.TupleConsExpr); ok {
				values = list.Exprs
			}
			for _, value := range values {
				if _, isText := value.(*hclsyntax.TemplateExpr); isText {
					add("a string becomes an id", siteOf(top, value.Range()), edit{value.Range(), id})
				}
			}
		}
	}
	return all
}

// decidingNodes returns what a count or a for_each mentions, directly or through locals and variables.
func decidingNodes(g *graph.Graph) map[*graph.Node]bool {
	deciding := map[*graph.Node]bool{}
	var follow func(*graph.Node, graph.EdgeKind)
	follow = func(node *graph.Node, kind graph.EdgeKind) {
		for _, edge := range node.Edges {
			if edge.Kind == kind && !deciding[edge.To] {
				deciding[edge.To] = true
				if edge.To.Kind != graph.Resource {
					follow(edge.To, graph.Value)
				}
			}
		}
	}
	for _, node := range g.Nodes {
		follow(node, graph.Repetition)
	}
	return deciding
}

// keysOfMaps returns the keys of each map of objects that an expression writes out, at any depth.
func keysOfMaps(expr hclsyntax.Expression) []hcl.Range {
	object, ok := expr.(*hclsyntax.ObjectConsExpr)
	if !ok {
		return nil
	}
	var own, deeper []hcl.Range
	for _, item := range object.Items {
		if _, ok := item.ValueExpr.(*hclsyntax.ObjectConsExpr); ok {
			own, deeper = append(own, item.KeyExpr.Range()), append(deeper, keysOfMaps(item.ValueExpr)...)
		}
	}
	if len(own) < len(object.Items) {
		return deeper
	}
	return append(own, deeper...)
}
