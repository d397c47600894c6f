package why

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/sensitive"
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

func spellingBehind(a *analysis.Analysis, start *graph.Node) *spelling {
	s := &spelling{
		names: map[string]bool{}, secret: sensitive.New(a.Graph, a.Catalog).MayReach(start), config: a.Config,
		hidden: map[string][]finding.Location{}, schemas: map[*catalog.Schema]bool{},
	}
	for n := range graph.Upstream(graph.Feeds, start) {
		s.addNode(n)
		s.addSchema(a.Catalog.SchemaOf(n))
	}
	return s
}

func (s *spelling) addNode(n *graph.Node) {
	if variable := n.Variable(); variable != nil {
		s.addType(variable.Type)
		if variable.Secret() {
			return
		}
		if variable.Default != cty.NilVal {
			s.addKeys(variable.Default)
		}
	}
	if n.Kind == graph.Output {
		s.names[n.Name] = true
	}
	argument, body := n.ValueSource()
	s.addArgument(argument)
	if body != nil {
		s.addBody(body)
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
		if object, ok := node.(*hclsyntax.ObjectConsExpr); ok {
			for _, item := range object.Items {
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
		hidden = sensitive.InFile(s.config, at.Filename)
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
