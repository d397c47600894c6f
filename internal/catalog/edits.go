package catalog

import (
	"slices"

	"firstapply/internal/config"
)

// Edits says what becomes of a deployed object when its arguments change, which schemas do not show.
// An argument that is not listed counts as updated in place, which can only hide a failure.
type Edits struct {
	Fact
	// Replacing lists the arguments whose change replaces the object. "*" stands for all.
	Replacing []string `json:"replacing" fact:"attribute"`
	// Recomputed lists the computed attributes that an update makes unknown again.
	Recomputed []Recomputed `json:"recomputed"`
	// Exact is true where the state holds each argument just as it was written.
	Exact bool `json:"exact"`
	// ImportsOnlyID is true where an import yields an object that has nothing but its id.
	ImportsOnlyID bool `json:"imports_only_id"`
}

// Recomputed is an attribute that is unknown after a change to one of some arguments.
type Recomputed struct {
	Attribute string   `json:"attribute" fact:"label,attribute"`
	After     []string `json:"after" fact:"required,argument"`
}

// Replaces reports whether a change to an argument is known to replace the object.
func (e Edits) Replaces(argument string) bool { return GlobAny(e.Replacing, argument) }

// Recomputes reports whether an update of some arguments makes a computed attribute unknown again.
func (e Edits) Recomputes(attribute string, edited []string) bool {
	isEdited := func(argument string) bool { return slices.Contains(edited, argument) }
	return slices.ContainsFunc(e.Recomputed, func(r Recomputed) bool {
		return r.Attribute == attribute && slices.ContainsFunc(r.After, isEdited)
	})
}

// Edits returns all that is known about changes to a resource type.
func (c *Catalog) Edits(source config.ProviderSource, typeName string) (all Edits) {
	if c.Resource(source, config.Managed, typeName) == nil {
		return all
	}
	for _, e := range OfType(config.Managed, typeName).Edits {
		all.Replacing, all.Recomputed = append(all.Replacing, e.Replacing...), append(all.Recomputed, e.Recomputed...)
		all.Exact, all.ImportsOnlyID = all.Exact || e.Exact, all.ImportsOnlyID || e.ImportsOnlyID
	}
	return all
}
