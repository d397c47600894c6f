package eval

import (
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/state"
)

// planner does for one instance what its provider does during a plan: it completes what is written.
type planner struct {
	*scope
	instance *Instance
}

func (p planner) at() ranged { return place(p.instance.Node.Range) }

// field returns the planned value of a field, given what the configuration says about it.
func (p planner) field(field *catalog.Field, written cty.Value, path string) cty.Value {
	text, isText := knownString(written)
	switch {
	case field.WriteOnly:
		return cty.NullVal(field.Type())
	case written.IsNull(), field.Block && isSequence(written) && written.LengthInt() == 0:
		return p.unset(field, path)
	case field.EmptyIsUnset && isText && text == "":
		return p.unset(field, path)
	case field.UpperCase && isText:
		return cty.StringVal(strings.ToUpper(text))
	case field.Nested == nil:
		return p.returned(p.typed(written, field.Type()), path)
	case !HasElements(written):
		return p.returned(p.typed(written, field.Type()), path)
	}
	return p.nested(field, written, path)
}

// typed converts an argument to its type. One that does not fit is meant for another version of the
// provider, so it stays as it is.
func (p planner) typed(written cty.Value, ty cty.Type) cty.Value {
	if ty == cty.DynamicPseudoType || written.Type().Equals(ty) {
		return written
	}
	converted, err := convert.Convert(written, withOptionalAttributes(ty))
	if err != nil {
		return written
	}
	return p.plan.settle(converted, p.step(LostInSet, "", p.at()), written)
}

// withOptionalAttributes lets an attribute that is written as blocks leave out some of their arguments.
func withOptionalAttributes(ty cty.Type) cty.Type {
	switch {
	case ty.IsListType():
		return cty.List(withOptionalAttributes(ty.ElementType()))
	case ty.IsSetType():
		return cty.Set(withOptionalAttributes(ty.ElementType()))
	case ty.IsObjectType():
		attributes := map[string]cty.Type{}
		var names []string
		for name, attribute := range ty.AttributeTypes() {
			attributes[name], names = withOptionalAttributes(attribute), append(names, name)
		}
		return cty.ObjectWithOptionalAttrs(attributes, names)
	}
	return ty
}

// returned is a configured value as it comes back from the provider. A plugin drops all refinements,
// and one on the older SDK gives up on a whole collection for one unknown element.
func (p planner) returned(value cty.Value, path string) cty.Value {
	resource := p.instance.Node.Resource
	if resource.Mode != config.Managed || resource.Provider.Source == config.BuiltIn || !p.plan.frame.unknown {
		return value
	}
	ty := value.Type()
	forgetsAll := p.instance.Schema.LegacySDK && ty.IsCollectionType() && ty.ElementType().IsPrimitiveType()
	origins := OriginsIn(value)
	switch {
	case len(origins) == 0:
		return value
	case !value.IsKnown() && !hasPrefix(value):
		return cty.UnknownVal(ty).Mark(origins[0])
	case !value.IsKnown() || forgetsAll:
		step := p.step(LostInProvider, path, p.at(), certainOnly(origins)...)
		step.Instance, step.shadow = p.instance, func() cty.Value { return p.plan.shadow(value) }
		return p.unknown(cty.UnknownVal(ty), step)
	case ty.IsSetType():
		return value
	}
	value, _ = mapElements(value, func(element cty.Value) (cty.Value, bool) { return p.returned(element, path), true })
	return value
}

// nested completes each of the blocks or objects that a field holds.
func (p planner) nested(field *catalog.Field, written cty.Value, path string) cty.Value {
	if field.Nesting == catalog.Single {
		if isSequence(written) && written.LengthInt() > 0 {
			written = written.Index(cty.Zero)
		}
		return p.object(field.Nested, written, path)
	}
	if field.Nesting == catalog.Map {
		objects := map[string]cty.Value{}
		for key, element := range p.plan.elements(referent{value: written}) {
			if name, ok := knownString(key); ok {
				objects[name] = p.object(field.Nested, element.value, path+"."+name)
			}
		}
		return cty.ObjectVal(objects)
	}
	if IsKeyed(written) {
		written = cty.TupleVal([]cty.Value{written})
	}
	var objects []cty.Value
	for _, element := range p.plan.elements(referent{value: written}) {
		objects = append(objects, p.object(field.Nested, element.value, path+"["+strconv.Itoa(len(objects))+"]"))
	}
	switch {
	case len(objects) == 0:
		return emptyValue(field.Type())
	case !cty.CanListVal(objects):
		return cty.TupleVal(objects)
	case field.Nesting == catalog.Set:
		return p.plan.settle(cty.SetVal(objects), p.step(LostInSet, "", p.at()))
	}
	return cty.ListVal(objects)
}

func (p planner) object(schema *catalog.Schema, written cty.Value, path string) cty.Value {
	if !IsKeyed(written) {
		return p.typed(written, schema.Type())
	}
	attributes := make(map[string]cty.Value, len(schema.Fields))
	for _, field := range schema.Fields {
		value, ok := knownPart(written, cty.StringVal(field.Name))
		if !ok {
			value = cty.NullVal(cty.DynamicPseudoType)
		}
		attributes[field.Name] = p.field(field, value, path+"."+field.Name)
	}
	return cty.ObjectVal(attributes)
}

func emptyValue(ty cty.Type) cty.Value {
	switch {
	case ty.IsListType():
		return cty.ListValEmpty(ty.ElementType())
	case ty.IsSetType():
		return cty.SetValEmpty(ty.ElementType())
	case ty.IsMapType():
		return cty.MapValEmpty(ty.ElementType())
	case ty == cty.DynamicPseudoType:
		return cty.EmptyTupleVal
	}
	return cty.NullVal(ty)
}

// unset returns the planned value of a field that the configuration leaves out.
func (p planner) unset(field *catalog.Field, path string) cty.Value {
	i := p.instance
	computed := field.Computed || field.Unset != catalog.Absent || field.Derived != nil
	if i.Node.Resource.Mode != config.Managed {
		if !computed && !field.Block {
			return cty.NullVal(field.Type())
		}
		return p.read(field, path)
	}
	switch {
	case p.plan.isApplied() && i.isIdentifiedBy(path, field):
		return i.identityToken(path)
	case p.plan.isApplied() && field.Derived != nil && i.edits().Exact:
		return p.derive(field, path)
	case computed && i.computedEarlier(path) && field.Derived != nil && i.edits().Exact:
		return p.derive(field, path)
	case (computed || i.Imported()) && !i.computesAnew(path):
		return p.lookedUp(field, path)
	case field.Derived != nil:
		value := p.derive(field, path)
		if value.IsNull() && i.Change().Action == state.Update {
			// An update leaves it open even where a new object would have none.
			return p.born(Created, field.Type(), false, path)
		}
		return value
	case field.Unset == catalog.Unknown, field.Unset == catalog.UnknownNotNull:
		return p.born(Created, field.Type(), field.Unset == catalog.UnknownNotNull, path)
	case computed:
		return p.providerDefault(field, path, p.plan.read(p.plan.defaults()))
	case field.Block:
		return emptyValue(field.Type())
	case !i.Schema.LegacySDK || !field.Type().IsPrimitiveType():
		return cty.NullVal(field.Type())
	}
	// The older SDK can give a default to an argument that is not computed.
	if v := p.plan.read(p.plan.defaults()); v.optional || field.Type() == cty.Bool && v.size > 0 {
		v.truth = v.optional
		return p.providerDefault(field, path, v)
	}
	return cty.NullVal(field.Type())
}

// defaults is the one choice for all that providers fill in.
func (p *Plan) defaults() *choice {
	c, _ := p.sampler.choice("a provider's default", false, fullVariant(), emptyVariant(), variant{size: fullSize, truth: true, optional: true})
	return c
}

func (p planner) providerDefault(field *catalog.Field, path string, v variant) cty.Value {
	sampled := sampledValue{scope: p.scope, choice: p.plan.defaults(), variant: v, at: p.at(), nested: true}
	return sampled.of(field.Type(), p.instance.address()+"."+path)
}

// born returns a value that is not known until the instance has been created or read.
func (p planner) born(kind OriginKind, ty cty.Type, notNull bool, path string, parents ...*Origin) cty.Value {
	step := p.step(kind, path, p.at(), parents...)
	step.Instance, step.shadow = p.instance, p.instance.shadow(path)
	if kind == Created && p.plan.deployment != nil {
		change := p.instance.Change()
		step.Change = &change
	}
	value := cty.UnknownVal(ty)
	if notNull && ty != cty.DynamicPseudoType {
		value = value.RefineNotNull()
	}
	return p.unknown(value, step)
}

// read returns a result of a data source.
func (p planner) read(field *catalog.Field, path string) cty.Value {
	i, reading := p.instance, p.instance.Reading()
	switch {
	case reading.When == DuringPlan && field.Block && field.Unset == catalog.Absent && !i.Schema.LegacySDK:
		return emptyValue(field.Type())
	case reading.When == DuringPlan:
		return p.lookedUp(field, path)
	case reading.When == Undetermined:
		return cty.UnknownVal(field.Type()).Mark(OriginOf(i.opaque(path, "we cannot tell when `"+i.Node.Address()+"` is read")))
	case field.Block && field.Unset == catalog.Absent:
		return emptyValue(field.Type())
	}
	var parents []*Origin
	if reading.Unknown != nil {
		parents = []*Origin{reading.Unknown}
	}
	value := p.born(Postponed, field.Type(), false, path, parents...)
	OriginOf(value).Reading = &reading
	return value
}

// lookedUp samples a value that the plan reads from outside.
func (p planner) lookedUp(field *catalog.Field, path string) cty.Value {
	i := p.instance
	c, _ := p.plan.sampler.choice(i.Node.Address(), false, fullVariant(), emptyVariant())
	v := p.plan.read(c)
	if field.NeverEmpty {
		v.size = max(v.size, fullSize)
	}
	name := i.address()
	if p.plan.isApplied() && i.Node.Resource.Mode == config.Managed {
		// The change may give this address to another object.
		name += atBase
	}
	if body := i.Node.Resource.Body; i.Node.Resource.Mode == config.Data && len(body.Arguments)+len(body.Blocks) == 0 {
		// A lookup without arguments, such as of the caller's account, gives the same wherever it stands.
		if name = i.Node.Resource.Type; i.Node.ConfiguredBy != nil {
			name += " of " + i.Node.ConfiguredBy.Address()
		}
	}
	return sampledValue{scope: p.scope, choice: c, variant: v, at: p.at()}.of(field.Type(), name+"."+path)
}
