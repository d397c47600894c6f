package split

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// typeOf returns a type for the variable that receives a selection.
func (b *builder) typeOf(n *graph.Node, s selection) cty.Type {
	if len(s.below) > 0 {
		return declarable(b.actualType(n, s))
	}
	if !s.projected {
		return cty.DynamicPseudoType
	}
	attributes := map[string]cty.Type{}
	for _, name := range s.attributes {
		attributes[name] = declarable(b.attributeType(n, name))
	}
	return shapeOf(n.Repetition()).collect(cty.Object(attributes))
}

// attributeType returns the type of a resource's attribute or a module's output, if it has only one.
func (b *builder) attributeType(n *graph.Node, name string) cty.Type {
	var values func() []cty.Value
	if n.Kind == graph.Resource {
		if field := b.Catalog.SchemaOf(n).Field(name); field == nil {
			return cty.DynamicPseudoType
		} else if field.Type() != cty.DynamicPseudoType {
			return field.Type()
		}
		values = func() (all []cty.Value) {
			for _, instance := range b.Plan.Instances(n) {
				all = append(all, instance.Attribute(name))
			}
			return all
		}
	} else {
		const mostReferences = 6
		callee := n.Callee()
		if ty := b.outputType(callee, name, mostReferences); !ty.HasDynamicTypes() {
			return ty
		}
		if n = b.Graph.Find(callee, graph.Output, name); n == nil {
			return cty.DynamicPseudoType
		}
		values = func() (all []cty.Value) {
			for _, instance := range b.Plan.ModuleInstances(callee) {
				all = append(all, instance.Output(callee.Outputs.Get(name)))
			}
			return all
		}
	}
	var types []cty.Type
	b.Plan.Explore(func() {
		for _, value := range values() {
			types = append(types, value.Type())
		}
	})
	if len(types) == 0 || slices.ContainsFunc(types, func(ty cty.Type) bool { return !ty.Equals(types[0]) }) || b.readsUntyped(n) {
		return cty.DynamicPseudoType
	}
	return types[0]
}

// readsUntyped reports whether a root variable without a type may give a node's value its type.
func (b *builder) readsUntyped(n *graph.Node) bool {
	return flowsFrom(n, func(from *graph.Node) bool {
		return from.Kind == graph.Variable && from.Module.Parent == nil && from.Variable().Type.HasDynamicTypes()
	})
}

// flowsFrom reports whether a node's value is made from one that passes a test. It looks through
// outputs, locals and variables, and through the resources that repeat an argument.
func flowsFrom(n *graph.Node, test func(*graph.Node) bool) bool {
	follow := func(e graph.Edge) bool {
		return passesValue(e) && (e.From.Resource == nil || e.From.Resource.Provider.Source == config.BuiltIn)
	}
	return slices.ContainsFunc(slices.Collect(graph.Upstream(follow, n.Awaited(passesValue)...)), test)
}

func passesValue(e graph.Edge) bool {
	return e.Kind == graph.Value || e.Kind == graph.Contains && e.To.Kind == graph.Output
}

func typeAlong(ty cty.Type, path hcl.Traversal) cty.Type {
	value, problems := path.TraverseRel(cty.UnknownVal(ty))
	if problems.HasErrors() {
		return cty.DynamicPseudoType
	}
	return value.Type()
}

// declarable loosens a type to what holds for every value and every version of a provider. JSON keeps
// objects and tuples as they are, so those need no type, and a wrong one would drop attributes.
func declarable(ty cty.Type) cty.Type {
	if ty.IsPrimitiveType() {
		return ty
	}
	if !ty.IsCollectionType() {
		return cty.DynamicPseudoType
	}
	switch element := declarable(ty.ElementType()); {
	case ty.IsSetType():
		return cty.Set(element)
	case element.HasDynamicTypes():
		return cty.DynamicPseudoType
	case ty.IsMapType():
		return cty.Map(element)
	default:
		return cty.List(element)
	}
}

// mayBeNull reports whether the plan shows a crossing as null. A state holds no output that is null.
func (b *builder) mayBeNull(c *crossing) bool {
	expr, problems := hclsyntax.ParseExpression([]byte(c.value), "", hcl.InitialPos)
	null := problems.HasErrors()
	b.Plan.Explore(func() {
		for _, instance := range b.Plan.ModuleInstances(c.target.Module) {
			null = null || instance.Evaluate(expr).IsNull()
		}
	})
	return null
}

// namesWrittenFile reports whether a selection is the path of a file that its stage writes. A relative
// one would lead nowhere from another stage's directory.
func (b *builder) namesWrittenFile(n *graph.Node, s selection) bool {
	name := addr.FirstAttribute(s.below)
	if name == "" {
		return false
	}
	if n.Kind == graph.Resource {
		return catalog.WrittenPath(n.Resource.Type) == name
	}
	output := b.Graph.Find(n.Callee(), graph.Output, name)
	return namedLikePath(name) && output != nil && b.typeOf(n, s) == cty.String && flowsFrom(output, func(from *graph.Node) bool {
		return from.Kind == graph.Resource && catalog.WrittenPath(from.Resource.Type) != ""
	})
}
