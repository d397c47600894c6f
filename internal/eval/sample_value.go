package eval

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

// variant is a recipe for a value of any type.
type variant struct {
	// size is the value of a number and the length of a collection.
	size  int
	truth bool
	// off names an attribute that is false although truth is set.
	off string
	// optional fills in what may be left out.
	optional bool
	// text takes the place of token, if that is set.
	token, text string
	// null takes the place of token if that is set, and else of the whole value.
	null bool
}

const (
	// fullSize is enough for the common slice(zones, 0, 3).
	fullSize           = 3
	maxSampledElements = 16
	// maxFlags caps the attributes of one variable that are switched off one at a time.
	maxFlags = 6
)

func fullVariant() variant  { return variant{size: fullSize, truth: true} }
func emptyVariant() variant { return variant{} }

// sampledValue builds the value of one variant of a choice.
type sampledValue struct {
	*scope
	choice  *choice
	variant variant
	at      ranged
	// nested is true inside a collection, where one element is enough.
	nested bool
}

// of returns a value of a type. Equal names give equal strings.
func (v sampledValue) of(ty cty.Type, name string) cty.Value {
	if ty == cty.Number || ty == cty.Bool || ty.IsCollectionType() {
		v.plan.frame.invented.add(v.choice.bits)
	}
	switch {
	case v.variant.null && v.variant.token == "":
		return cty.NullVal(ty.WithoutOptionalAttributesDeep())
	case ty == cty.String && v.variant.null && v.variant.token == v.plan.sampler.token(name, v.choice):
		return cty.NullVal(ty)
	case ty == cty.String:
		return cty.StringVal(v.text(name))
	case ty == cty.Number:
		return cty.NumberIntVal(int64(v.variant.size))
	case ty == cty.Bool:
		return cty.BoolVal(v.variant.truth)
	case ty.IsObjectType():
		attributes := map[string]cty.Value{}
		for _, attribute := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
			switch attributeType := ty.AttributeType(attribute); {
			case attribute == v.variant.off && attributeType == cty.Bool:
				attributes[attribute] = cty.False
			case v.variant.optional || !ty.AttributeOptional(attribute):
				attributes[attribute] = v.of(attributeType, name+"."+attribute)
			default:
				attributes[attribute] = cty.NullVal(attributeType.WithoutOptionalAttributesDeep())
			}
		}
		return cty.ObjectVal(attributes)
	case ty.IsTupleType():
		var elements []cty.Value
		for i, element := range ty.TupleElementTypes() {
			elements = append(elements, v.of(element, name+"."+strconv.Itoa(i)))
		}
		return cty.TupleVal(elements)
	case ty.IsCollectionType():
		return v.collection(ty, name)
	}
	return v.supplied(v.at, "`"+v.choice.name+"`", name)
}

func (v sampledValue) text(name string) string {
	token := v.plan.sampler.token(name, v.choice)
	if token == v.variant.token && !v.variant.null {
		return v.variant.text
	}
	return token
}

func (v sampledValue) collection(ty cty.Type, name string) cty.Value {
	elementType, size := ty.ElementType(), min(v.variant.size, maxSampledElements)
	// A lookup's nested blocks are lists too, and nearly always hold one element.
	if v.nested || !v.choice.byUser && elementType.IsObjectType() {
		size = min(size, 1)
	}
	v.nested = true
	elements, byKey := []cty.Value{}, map[string]cty.Value{}
	for i := range max(size, 0) {
		position := name + "." + strconv.Itoa(i)
		elements = append(elements, v.of(elementType, position))
		if ty.IsMapType() {
			byKey[v.text(position+" key")] = elements[i]
		}
	}
	elementType = elementType.WithoutOptionalAttributesDeep()
	switch {
	case ty.IsMapType() && size > 0:
		return cty.MapVal(byKey)
	case ty.IsMapType():
		return cty.MapValEmpty(elementType)
	case ty.IsListType() && size > 0:
		return cty.ListVal(elements)
	case ty.IsListType():
		return cty.ListValEmpty(elementType)
	case size > 0:
		return v.plan.settle(cty.SetVal(elements), v.step(LostInSet, "", v.at))
	}
	return cty.SetValEmpty(elementType)
}

// describe says in words what a variant of a variable is.
func (c *choice) describe(v variant) string {
	name := "`" + c.name + "`"
	switch {
	case v.null && (v.token == "" || c.ty == cty.String):
		return name + " is null"
	case v.null:
		return name + " holds a null"
	case v.token != "" && v.text != "" && c.sensitive:
		return name + " has a value that the configuration tests for"
	case v.token == "" && v.off != "":
		return "`" + v.off + "` is false in " + name
	case v.token != "" && c.ty == cty.String:
		return fmt.Sprintf("%s is %q", name, v.text)
	case v.token != "":
		return fmt.Sprintf("%s holds %q", name, v.text)
	case c.ty == cty.Bool:
		return fmt.Sprintf("%s is %t", name, v.truth)
	case c.ty == cty.Number:
		return fmt.Sprintf("%s is %d", name, v.size)
	case c.ty == cty.String:
		return name + " is " + c.otherText()
	case v.optional:
		return name + " sets its optional attributes"
	case c.ty.IsCollectionType() && v.size == 0:
		return name + " is empty"
	case c.ty.IsCollectionType() && v.size == fullSize:
		return name + " is not empty"
	case c.ty.IsCollectionType():
		return fmt.Sprintf("%s has a length of %d", name, v.size)
	case v.truth:
		return "the flags in " + name + " are true and its collections are not empty"
	}
	return "the flags in " + name + " are false and its collections are empty"
}

// otherText describes a string that equals none of the literals that it is compared with.
func (c *choice) otherText() string {
	literals := slices.DeleteFunc(slices.Clone(c.variants), func(v variant) bool { return v.token == "" || v.null })
	if len(literals) == 0 && slices.ContainsFunc(c.variants, func(v variant) bool { return v.null }) {
		return "not null"
	}
	if len(literals) == 1 && (literals[0].text == "" || !c.sensitive) {
		return fmt.Sprintf("not %q", literals[0].text)
	}
	return "none of the values that it is compared with"
}

func hasOptionalAttributes(ty cty.Type) bool {
	return !ty.Equals(ty.WithoutOptionalAttributesDeep())
}

// flagsIn returns the names of the bool attributes of an object, or of the objects in a collection.
func flagsIn(ty cty.Type) []string {
	if ty.IsCollectionType() {
		return flagsIn(ty.ElementType())
	}
	var flags []string
	if ty.IsObjectType() {
		for _, name := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
			if ty.AttributeType(name) == cty.Bool {
				flags = append(flags, name)
			}
		}
	}
	return flags
}
