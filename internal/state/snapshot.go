// Package state reads what is deployed: a state, or a saved plan, as the engines print them.
//
// Both are full of secrets. Values leave this package only to be evaluated, and no error quotes the file.
package state

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"firstapply/internal/addr"
	"firstapply/internal/config"
)

// Snapshot is the content of one state or plan.
type Snapshot struct {
	// Name is the file's, for messages.
	Name    string
	Objects []*Object
	// Plan is nil for a state.
	Plan *SavedPlan
	// Declared is true where the objects are those that a base revision declares. They hold no values.
	Declared bool
	// Unlisted names, without instance keys, the blocks and module calls of such a revision that may have
	// other objects than those listed.
	Unlisted []string
}

// Object is one instance of a resource or a data source that exists before the run.
type Object struct {
	Address addr.Address
	Data    bool
	Tainted bool
	// DeposedKey is set on what is left of a replacement that created the new object and did not destroy the old.
	DeposedKey string
	// Uncertain is true for an object that a base revision declares only for some values that we lack.
	// Its address may hold made-up keys.
	Uncertain bool
	// Provider is the configuration that manages the object. Only a raw state names more than its Source.
	Provider ProviderAddress
	Values   Values
	// DependsOn names the blocks that the object waited for when it was last applied, directly or not.
	DependsOn []string
	// CreatesFirst is the create_before_destroy that it had then. Only a raw state holds it.
	CreatesFirst bool
}

// Type returns the type of a managed object.
func (o *Object) Type() string {
	typeName, _, _ := strings.Cut(o.Address.Resource.Name, ".")
	return typeName
}

// ProviderAddress names a provider configuration.
type ProviderAddress struct {
	Source config.ProviderSource
	// Known is true where Calls and Alias are.
	Known bool
	Calls []addr.Step
	Alias string
}

// Values holds the attributes of an object. They are decoded one at a time, when they are asked for.
type Values struct {
	encoded json.RawMessage
	// Typed is true where an attribute of no fixed type is stored together with its type.
	Typed bool
}

// Attributes is Values with the names taken apart.
type Attributes struct {
	byName map[string]json.RawMessage
	typed  bool
}

// Open takes the names apart.
func (v Values) Open() Attributes {
	attributes := Attributes{typed: v.Typed}
	if json.Unmarshal(v.encoded, &attributes.byName) != nil {
		return Attributes{}
	}
	return attributes
}

// Names returns the names of the attributes, sorted.
func (a Attributes) Names() []string { return slices.Sorted(maps.Keys(a.byName)) }

// Get returns an attribute, and false if the object has none of that name. The value has the given
// type where it fits, and else the type that its JSON implies: the provider's version may not be ours.
func (a Attributes) Get(name string, ty cty.Type) (cty.Value, bool) {
	encoded, ok := a.byName[name]
	if !ok {
		return cty.NilVal, false
	}
	if a.typed || !ty.HasDynamicTypes() {
		if value, ok := decode(encoded, ty); ok {
			return value, true
		}
	}
	return decodeUntyped(encoded)
}

func decodeUntyped(encoded json.RawMessage) (cty.Value, bool) {
	if tooDeep(encoded) {
		return cty.NilVal, false
	}
	implied, err := ctyjson.ImpliedType(encoded)
	if err != nil {
		return cty.NilVal, false
	}
	return decode(encoded, implied)
}

func decode(encoded json.RawMessage, ty cty.Type) (value cty.Value, ok bool) {
	// cty panics on a stored type that is malformed, and on elements whose types differ.
	defer func() { ok = recover() == nil && ok }()
	if tooDeep(encoded) {
		return cty.NilVal, false
	}
	value, err := ctyjson.Unmarshal(encoded, ty)
	return value, err == nil
}

// tooDeep guards against cty's decoder, which reads each level once for every level above it.
func tooDeep(encoded []byte) bool {
	depth, inString := 0, false
	for i := 0; i < len(encoded); i++ {
		switch c := encoded[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '[' || c == '{':
			if depth++; depth > MaxValueDepth {
				return true
			}
		case c == ']' || c == '}':
			depth--
		}
	}
	return false
}
