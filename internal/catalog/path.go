package catalog

import (
	"fmt"
	"slices"
	"strings"
)

// Path leads to a value inside a block, through nested blocks, objects and maps. Where it meets a
// list or a set, it goes on through every member.
type Path []string

// ParsePath reads "a.b", or "a[key.with.dots]".
func ParsePath(text string) Path {
	if before, key, found := strings.Cut(text, "["); found {
		return append(strings.Split(before, "."), strings.TrimSuffix(key, "]"))
	}
	return strings.Split(text, ".")
}

// UnmarshalText is ParsePath.
func (p *Path) UnmarshalText(text []byte) error {
	if *p = ParsePath(string(text)); slices.Contains(*p, "") {
		return fmt.Errorf("%q is not a path like \"metadata.name\"", text)
	}
	return nil
}

func (p Path) String() string { return strings.Join(p, ".") }

// InProvider returns the rest of a path that starts with "provider.", or else nil.
func (p Path) InProvider() Path {
	if len(p) > 1 && p[0] == "provider" {
		return p[1:]
	}
	return nil
}

// Attribute is an attribute of a data source.
type Attribute struct{ Type, Name string }

// UnmarshalText reads "TYPE.NAME".
func (a *Attribute) UnmarshalText(text []byte) error {
	a.Type, a.Name, _ = strings.Cut(string(text), ".")
	return nil
}

// Settable reports whether a configuration can give a value at a path.
func (s *Schema) Settable(path Path) bool {
	field := s.At(path)
	return field != nil && (field.Required || field.Optional || field.Block)
}

// At returns the field at a path, or nil. Where the path goes on inside a map or an untyped
// attribute, it returns that attribute.
func (s *Schema) At(path Path) *Field {
	field := s.Field(path[0])
	switch {
	case field == nil || len(path) == 1:
		return field
	case field.Nested != nil:
		return field.Nested.At(path[1:])
	case field.Type().IsPrimitiveType():
		return nil
	}
	return field
}
