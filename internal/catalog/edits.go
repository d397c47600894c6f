package catalog

import (
	"slices"

	"firstapply/internal/config"
)

// Edits says what becomes of a deployed object when its arguments change. It overrules Field.Replaces.
// An argument of which neither speaks counts as updated in place, which can only hide a failure.
type Edits struct {
	Fact
	// Replacing lists the arguments whose change replaces the object. "*" stands for all.
	Replacing []string `json:"replacing" fact:"attribute"`
	// InPlace lists the arguments that the schema marks as replacing, though some changes to them do not.
	InPlace []string `json:"in_place" fact:"argument"`
	// Recomputed lists the computed attributes that an update makes unknown again.
	Recomputed []Recomputed `json:"recomputed"`
	// Exact is true where the state holds each argument just as it was written.
	Exact bool `json:"exact"`
	// ImportsOnlyID is true where an import yields an object that has nothing but its id.
	ImportsOnlyID bool `json:"imports_only_id"`

	schema *Schema
}

// Recomputed is an attribute that is unknown after a change to one of some arguments.
type Recomputed struct {
	Attribute string   `json:"attribute" fact:"label,attribute"`
	After     []string `json:"after" fact:"required,argument"`
}

// Replaces reports whether any change to an argument is known to replace the object. A nested one
// has a dotted path without indexes. A block counts only if all that it can hold does.
func (e Edits) Replaces(path string) bool {
	if slices.ContainsFunc(e.Replacing, func(outer string) bool { return Glob(outer, path) || liesUnder(path, outer) }) {
		return true
	}
	field := e.schema.At(ParsePath(path))
	if !e.marks(path, field) {
		return false
	}
	return field.Nested == nil || !slices.ContainsFunc(field.Nested.Fields, func(inner *Field) bool {
		return (inner.Required || inner.Optional) && !e.Replaces(path+"."+inner.Name)
	})
}

// AddingReplaces reports whether the object is replaced when it gets its first block of a type.
func (e Edits) AddingReplaces(path string) bool {
	return e.marks(path, e.schema.At(ParsePath(path))) || e.Replaces(path)
}

func (e Edits) marks(path string, field *Field) bool {
	isInPlace := slices.ContainsFunc(e.InPlace, func(outer string) bool { return liesUnder(path, outer) })
	return field != nil && field.Replaces && !isInPlace
}

// Recomputes reports whether an update of some arguments makes a computed attribute unknown again.
func (e Edits) Recomputes(attribute string, edited []string) bool {
	isEdited := func(argument string) bool { return slices.Contains(edited, argument) }
	return slices.ContainsFunc(e.Recomputed, func(r Recomputed) bool {
		return r.Attribute == attribute && slices.ContainsFunc(r.After, isEdited)
	})
}

// Edits returns all that is known about changes to a resource type.
func (c *Catalog) Edits(source config.ProviderSource, typeName string) (all Edits) {
	if all.schema = c.Resource(source, config.Managed, typeName); all.schema == nil {
		return all
	}
	for _, e := range OfType(config.Managed, typeName).Edits {
		all.Replacing, all.Recomputed = append(all.Replacing, e.Replacing...), append(all.Recomputed, e.Recomputed...)
		all.InPlace = append(all.InPlace, e.InPlace...)
		all.Exact, all.ImportsOnlyID = all.Exact || e.Exact, all.ImportsOnlyID || e.ImportsOnlyID
	}
	return all
}
