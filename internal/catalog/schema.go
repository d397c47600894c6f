package catalog

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"
)

// Schema describes a resource type, a data source, a provider's settings or one nested block.
type Schema struct {
	// Fields is sorted by name.
	Fields []*Field
	// LegacySDK is true for a type built on the older provider SDK, which plans a set with an
	// unknown member as wholly unknown.
	LegacySDK bool

	objectType atomic.Pointer[cty.Type]
	dynamic    atomic.Bool
}

// Field returns the field with a name, or nil. A nil schema has no fields.
func (s *Schema) Field(name string) *Field {
	if s == nil {
		return nil
	}
	i, found := slices.BinarySearchFunc(s.Fields, name, func(f *Field, name string) int {
		return strings.Compare(f.Name, name)
	})
	if !found {
		return nil
	}
	return s.Fields[i]
}

// Type returns the type of the object as an expression sees it.
func (s *Schema) Type() cty.Type {
	if cached := s.objectType.Load(); cached != nil {
		return *cached
	}
	attributes := make(map[string]cty.Type, len(s.Fields))
	dynamic := false
	for _, f := range s.Fields {
		attributes[f.Name] = f.Type()
		dynamic = dynamic || f.holdsDynamic()
	}
	object := cty.Object(attributes)
	s.dynamic.Store(dynamic)
	s.objectType.Store(&object)
	return object
}

// holdsDynamic spares a walk over the type, which for the recursive schemas has thousands of parts.
func (s *Schema) holdsDynamic() bool {
	s.Type()
	return s.dynamic.Load()
}

// Field is an attribute or a nested block type.
type Field struct {
	Name                         string
	Required, Optional, Computed bool
	Sensitive, WriteOnly         bool
	// Nested describes the objects of a nested block type or of an attribute with nested attributes.
	Nested  *Schema
	Nesting Nesting
	Block   bool
	// Unset says what the plan holds for a new object when the configuration leaves the field out.
	Unset Unset
	// Replaces is true where a new value replaces the object. On a field with nested objects it says
	// so of adding the first one, and the nested fields speak for themselves.
	Replaces bool
	// Derived replaces Unset where the provider works the field out during the plan.
	Derived *Derivation
	// NeverEmpty is true for a collection that a data source always fills, such as a region's zones.
	NeverEmpty bool
	// UpperCase is true for a string that the provider plans in capitals, however it is written.
	UpperCase bool
	// EmptyIsUnset is true for a string that the provider computes when it is set to "".
	EmptyIsUnset bool

	attributeType cty.Type
}

// Type returns the type of the field as an expression sees it.
func (f *Field) Type() cty.Type {
	if f.Nested == nil {
		return f.attributeType
	}
	object := f.Nested.Type()
	switch {
	case f.Nesting == Single:
		return object
	case f.Nesting == Set:
		return cty.Set(object)
	case f.Block && f.Nested.holdsDynamic():
		// The blocks may differ in type, so the engine collects them in a tuple or an object.
		return cty.DynamicPseudoType
	case f.Nesting == Map:
		return cty.Map(object)
	default:
		return cty.List(object)
	}
}

func (f *Field) holdsDynamic() bool {
	if f.Nested != nil {
		return f.Nested.holdsDynamic()
	}
	return f.attributeType.HasDynamicTypes()
}

// Nesting says how nested objects are collected.
type Nesting uint8

// The ways to nest.
const (
	Single Nesting = iota
	List
	Set
	Map
)

// Unset is the planned value of a field that the configuration leaves out.
type Unset uint8

const (
	// Absent is known during the plan: null, no blocks, or a default that the schema does not show.
	Absent Unset = iota
	// Supplied is known during the plan and filled in by the provider.
	Supplied
	// Unknown is not known until apply, and may turn out null.
	Unknown
	// UnknownNotNull is not known until apply, but is known not to be null.
	UnknownNotNull
)
