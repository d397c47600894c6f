package why

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/catalog"
	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/rules"
)

// spelling holds the keys that an answer may print. A key is a value like any other, unless the text
// or a schema behind the value spells it.
type spelling struct {
	names map[string]bool
	// secret is true where something sensitive may reach the value, so that even positions tell too much.
	secret bool

	config  *config.Config
	hidden  map[string][]finding.Location
	schemas map[*catalog.Schema]bool
}

func spellingBehind(a *rules.Analysis, start *graph.Node) *spelling {
	s := &spelling{
		names: map[string]bool{}, config: a.Config,
		hidden: map[string][]finding.Location{}, schemas: map[*catalog.Schema]bool{},
	}
	for _, n := range upstream(start) {
		s.addNode(n)
		s.addSchema(a.Catalog.SchemaOf(n))
	}
	return s
}

// upstream returns a node and every node whose value may reach it.
func upstream(start *graph.Node) []*graph.Node {
	nodes, seen := []*graph.Node{start}, map[*graph.Node]bool{start: true}
	for i := 0; i < len(nodes); i++ {
		for _, edge := range nodes[i].Edges {
			carries := edge.Kind == graph.Value || edge.Kind == graph.Repetition || edge.Kind == graph.InModule || edge.Kind == graph.Contains
			if carries && !seen[edge.To] {
				seen[edge.To] = true
				nodes = append(nodes, edge.To)
			}
		}
	}
	return nodes
}

func (s *spelling) addNode(n *graph.Node) {
	switch n.Kind {
	case graph.Local:
		s.addArgument(n.Module.Locals.Get(n.Name))
	case graph.Output:
		output := n.Module.Outputs.Get(n.Name)
		s.names[n.Name], s.secret = true, s.secret || output.Sensitive
		s.addArgument(output.Value)
	case graph.Variable:
		s.addVariable(n.Module, n.Module.Variables.Get(n.Name))
	case graph.Resource:
		s.addArgument(n.Resource.ForEach)
		s.addBody(&n.Resource.Body)
	case graph.Provider:
		s.addBody(&n.Provider.Body)
	case graph.Expand:
		s.addArgument(n.Call().ForEach)
	}
}

func (s *spelling) addVariable(module *config.Module, variable *config.Variable) {
	s.addType(variable.Type)
	if variable.Sensitive || variable.Ephemeral {
		s.secret = true
		return
	}
	if module.Call != nil {
		s.addArgument(module.Call.Body.Argument(variable.Name))
	}
	if variable.Default != cty.NilVal {
		s.addKeys(variable.Default)
	}
}

func (s *spelling) addKeys(value cty.Value) {
	if !eval.HasElements(value) {
		return
	}
	for key, element := range value.Elements() {
		if isKeyed(value.Type()) {
			s.names[key.AsString()] = true
		}
		s.addKeys(element)
	}
}

func isKeyed(ty cty.Type) bool { return ty.IsMapType() || ty.IsObjectType() }

func (s *spelling) addBody(body *config.Body) {
	for _, argument := range body.Arguments {
		s.names[argument.Name] = true
		s.addArgument(argument)
	}
	for _, block := range body.Blocks {
		s.names[block.Type] = true
		s.addBody(&block.Body)
	}
}

func (s *spelling) addArgument(argument *config.Argument) {
	if argument == nil {
		return
	}
	_ = hclsyntax.VisitAll(argument.Expr, func(node hclsyntax.Node) hcl.Diagnostics {
		switch e := node.(type) {
		case *hclsyntax.FunctionCallExpr:
			s.secret = s.secret || e.Name == "sensitive"
		case *hclsyntax.ObjectConsExpr:
			for _, item := range e.Items {
				if name, ok := config.LiteralKey(item.KeyExpr); ok && !s.isHidden(item.KeyExpr.Range()) {
					s.names[name] = true
				}
			}
		}
		return nil
	})
}

func (s *spelling) isHidden(at hcl.Range) bool {
	hidden, ok := s.hidden[at.Filename]
	if !ok {
		hidden = check.SourceOf(s.config, at.Filename).Hidden
		s.hidden[at.Filename] = hidden
	}
	return slices.ContainsFunc(hidden, func(h finding.Location) bool { return h.Byte < at.End.Byte && at.Start.Byte < h.EndByte })
}

func (s *spelling) addSchema(schema *catalog.Schema) {
	if schema == nil || s.schemas[schema] {
		return
	}
	s.schemas[schema] = true
	for _, field := range schema.Fields {
		s.names[field.Name] = true
		if field.Nested != nil {
			s.addSchema(field.Nested)
		} else {
			s.addType(field.Type())
		}
	}
}

func (s *spelling) addType(ty cty.Type) {
	switch {
	case ty.IsCollectionType():
		s.addType(ty.ElementType())
	case ty.IsTupleType():
		for _, element := range ty.TupleElementTypes() {
			s.addType(element)
		}
	case ty.IsObjectType():
		for name, attribute := range ty.AttributeTypes() {
			s.names[name] = true
			s.addType(attribute)
		}
	}
}

// step returns how a path goes on from a collection to the element at a key.
func (s *spelling) step(collection, key cty.Value) string {
	const mostPositions = 10
	switch ty := collection.Type(); {
	case ty.IsSetType(), s.secret && !ty.IsObjectType():
	case isKeyed(ty) && s.names[key.AsString()]:
		return addr.SpellAttribute(key.AsString())
	case !isKeyed(ty) && collection.LengthInt() <= mostPositions:
		return "[" + key.AsBigFloat().String() + "]"
	}
	return addr.AnyKey
}
