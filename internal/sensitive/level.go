package sensitive

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// Level says whether the engine marks a value as sensitive.
type Level uint8

// The levels, from the least to the most sensitive.
const (
	Plain Level = iota
	// Unsure is a value that we cannot follow, such as one of a type that the catalog lacks.
	Unsure
	// Suspected is a value that the engine may leave unmarked, but that looks like a secret.
	Suspected
	Marked
)

type part struct {
	node *graph.Node
	path string
}

// Path returns the attributes and keys along a traversal, without positions in lists.
// With skipKey, it leaves out the instance key at the start.
func Path(traversal hcl.Traversal, skipKey bool) []string {
	var path []string
	for i, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			path = append(path, step.Name)
		case hcl.TraverseIndex:
			if step.Key.Type() == cty.String && (i > 0 || !skipKey) {
				path = append(path, step.Key.AsString())
			}
		}
	}
	return path
}

// Attributes returns the names that can be read from an instance of a resource or of an installed module.
func (a *Analysis) Attributes(n *graph.Node) []string {
	var all []string
	if n.Kind == graph.Close {
		for _, output := range n.Callee().Outputs.All() {
			all = append(all, output.Name)
		}
	} else if schema := a.catalog.SchemaOf(n); schema != nil {
		for _, field := range schema.Fields {
			if !field.WriteOnly {
				all = append(all, field.Name)
			}
		}
	}
	return all
}

// LevelOf covers the part of a node's value at a path, and all that is below that part.
func (a *Analysis) LevelOf(n *graph.Node, path []string) Level {
	if n == nil {
		return Plain
	}
	key := part{n, strings.Join(path, "\x00")}
	if known, found := a.levels[key]; found {
		return known
	}
	a.levels[key] = Plain // A block may refer to itself.
	a.levels[key] = a.follow(n, path)
	return a.levels[key]
}

func (a *Analysis) follow(n *graph.Node, path []string) Level {
	m := n.Module
	switch n.Kind {
	case graph.Local, graph.Output, graph.Variable:
		if declaredSensitive(n) {
			return Marked
		}
		if n.Kind == graph.Variable {
			m = m.Parent
		}
		return a.levelOfArgument(m, n.Definition(), path)
	case graph.Close, graph.Resource:
		if len(path) > 0 && n.Kind == graph.Close {
			return a.LevelOf(a.graph.Find(n.Callee(), graph.Output, path[0]), path[1:])
		}
		if len(path) > 0 || n.Kind == graph.Resource && a.catalog.SchemaOf(n) == nil {
			return a.levelOfAttribute(n, path)
		}
		most := Plain
		for _, name := range a.Attributes(n) {
			most = max(most, a.LevelOf(n, []string{name}))
		}
		return most
	}
	return Plain
}

func (a *Analysis) levelOfAttribute(n *graph.Node, path []string) Level {
	schema, body := a.catalog.SchemaOf(n), &n.Resource.Body
	most := a.levelOfBody(n.Module, body, path)
	switch {
	case marksSensitive(schema, path, map[*catalog.Schema]bool{}):
		return Marked
	case len(path) == 0 || schema.Field(path[0]) == nil:
		if slices.ContainsFunc(path, soundsSecret) {
			return max(most, Suspected)
		}
		return max(most, Unsure)
	}
	if echoed := catalog.Echoes(n.Resource.Type, path[0]); echoed != "" {
		if slices.ContainsFunc(path, soundsSecret) {
			return Suspected
		}
		return min(Suspected, a.levelOfArgument(n.Module, body.Argument(echoed), path[1:]))
	}
	return most
}

func soundsSecret(name string) bool {
	words := []string{"token", "password", "secret", "private_key", "client_key", "kubeconfig", "kube_config", "credential"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}

func marksSensitive(schema *catalog.Schema, path []string, seen map[*catalog.Schema]bool) bool {
	if len(path) > 0 {
		field := schema.Field(path[0])
		return field != nil && (field.Sensitive || marksSensitive(field.Nested, path[1:], seen))
	}
	if schema == nil || seen[schema] {
		return false
	}
	seen[schema] = true
	return slices.ContainsFunc(schema.Fields, func(f *catalog.Field) bool { return f.Sensitive || marksSensitive(f.Nested, nil, seen) })
}

// levelOfBody covers what a block is given, since an argument passes its mark on to the attribute.
func (a *Analysis) levelOfBody(m *config.Module, body *config.Body, path []string) Level {
	most := Plain
	rest := path[min(1, len(path)):]
	for _, given := range body.Arguments {
		if len(path) == 0 || given.Name == path[0] {
			most = max(most, a.levelOfArgument(m, given, rest))
		}
	}
	for _, block := range body.Blocks {
		if len(path) == 0 || block.Type == path[0] {
			// The content may read a secret through the iterator.
			most = max(most, a.levelOfBody(m, &block.Body, rest), min(Unsure, a.levelOfArgument(m, block.ForEach, nil)))
		}
	}
	return most
}

func (a *Analysis) levelOfArgument(m *config.Module, given *config.Argument, path []string) Level {
	if given == nil {
		return Plain
	}
	return a.levelOfExpr(m, given.Expr, path)
}

func (a *Analysis) levelOfExpr(m *config.Module, expr hclsyntax.Expression, path []string) Level {
	if object, ok := expr.(*hclsyntax.ObjectConsExpr); ok && len(path) > 0 {
		for _, item := range object.Items {
			if key, _ := item.KeyExpr.Value(nil); key.RawEquals(cty.StringVal(path[0])) {
				return a.levelOfExpr(m, item.ValueExpr, path[1:])
			}
		}
	}
	most := Plain
	config.WalkExpression(expr, func(node hclsyntax.Node, around []hclsyntax.Node) {
		if asMark(node) != nil && !config.InsideCall(around, "nonsensitive") {
			most = Marked
		}
	})
	for _, used := range config.Mentions(expr, nil) {
		if !config.InsideCall(used.Around, "nonsensitive", "issensitive", "can") {
			most = max(most, a.levelOfMention(m, used, path))
		}
	}
	return most
}

func (a *Analysis) levelOfMention(m *config.Module, used config.Mention, path []string) Level {
	n := a.graph.Named(m, used.Reference)
	if n == nil {
		if used.Name == "each" && addr.FirstAttribute(used.Rest) == "value" {
			return Unsure // An element of for_each may hold a secret.
		}
		return Plain
	}
	if len(used.Around) > 0 {
		path = nil
	}
	if n.Kind != graph.Resource && n.Kind != graph.Close {
		return a.LevelOf(n, append(Path(used.Rest, false), path...))
	}
	repeated := n.Repeated()
	attributes, partial := used.Attributes(repeated)
	if !partial && repeated && len(used.Rest) == 0 {
		path = nil
	}
	if !partial || len(used.Rest) > 0 {
		return a.LevelOf(n, append(Path(used.Rest, repeated), path...))
	}
	most := Plain
	for _, name := range attributes {
		most = max(most, a.LevelOf(n, []string{name}))
	}
	return most
}
