package catalog

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Plan says what a provider plans for some attributes, where no probe could see it. The names are
// those of the Unset values and of the flags of a Field.
type Plan struct {
	Fact
	Supplied     []string `json:"supplied" fact:"attribute"`
	Unknown      []string `json:"unknown" fact:"attribute"`
	NotNull      []string `json:"not_null" fact:"attribute"`
	UpperCase    []string `json:"upper_case" fact:"attribute"`
	EmptyIsUnset []string `json:"empty_is_unset" fact:"attribute"`
	NeverEmpty   []string `json:"never_empty" fact:"attribute"`
}

// Derivation is how a provider works out an attribute during the plan. Its expressions may use the
// built-in functions and these names:
//
//	self.NAME            the planned value of another attribute
//	config.NAME          an argument as it is written, or null
//	provider.NAME        a setting of the provider as it is written, or null; blocks are lists of objects
//	after_apply(x)       a value of the type of x that is not known until apply
//	if_known(x)          x, or null if any of it is not known until apply: how a provider sees a setting
//	supplied("label")    a string that the plan knows and we do not; equal labels give equal strings
type Derivation struct {
	Fact
	Attribute string `json:"attribute" fact:"label,attribute"`
	// Needs lists what must be wholly known for the attribute to be known.
	Needs []Expression `json:"needs"`
	// Value is empty where we know that the attribute is known, but not what it is.
	Value Expression `json:"value"`
}

// Expression is a part of a fact that the plan evaluates.
type Expression struct{ Syntax hclsyntax.Expression }

// UnmarshalText parses the expression.
func (e *Expression) UnmarshalText(text []byte) error {
	syntax, diagnostics := hclsyntax.ParseExpression(text, "facts", hcl.InitialPos)
	if e.Syntax = syntax; diagnostics.HasErrors() {
		return diagnostics
	}
	return nil
}

// withFacts returns the schema with the facts about its plan in it. It changes nothing that it is given.
func withFacts(schema *Schema, facts *TypeFacts) *Schema {
	change := func(how func(*Field), paths ...string) {
		for _, path := range paths {
			schema = amend(schema, path, how)
		}
	}
	for i, derived := range facts.Derived {
		// The probe has found the types of a pattern that leave the attribute unknown.
		if f := schema.Field(derived.Attribute); derived.FromPattern && f != nil && f.Unset == Supplied {
			change(facts.Derived[i].apply, derived.Attribute)
		}
	}
	for _, plan := range facts.Plan {
		change(func(f *Field) { f.Unset, f.Derived = Supplied, nil }, plan.Supplied...)
		change(func(f *Field) { f.Unset = Unknown }, plan.Unknown...)
		change(func(f *Field) { f.Unset = UnknownNotNull }, plan.NotNull...)
		change(func(f *Field) { f.UpperCase = true }, plan.UpperCase...)
		change(func(f *Field) { f.EmptyIsUnset = true }, plan.EmptyIsUnset...)
		change(func(f *Field) { f.NeverEmpty = true }, plan.NeverEmpty...)
	}
	for i, derived := range facts.Derived {
		if !derived.FromPattern {
			change(facts.Derived[i].apply, derived.Attribute)
		}
	}
	return schema
}

func (d *Derivation) apply(f *Field) {
	if f.Computed {
		f.Unset, f.Derived = Supplied, d
	}
}

// amend returns a schema in which the field at a dotted path is changed. Nested schemas are shared
// between types, so it copies those on the path. A version of the provider may lack the field.
func amend(schema *Schema, path string, change func(*Field)) *Schema {
	name, rest, nested := strings.Cut(path, ".")
	original := schema.Field(name)
	if original == nil {
		return schema
	}
	f := *original
	if nested {
		f.Nested = amend(f.Nested, rest, change)
	} else {
		change(&f)
	}
	fields := slices.Clone(schema.Fields)
	fields[slices.Index(fields, original)] = &f
	return &Schema{Fields: fields, LegacySDK: schema.LegacySDK}
}
