package compile

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
)

// subject is what some paths lead into: the types that a label matches, or a provider's settings.
type subject struct {
	name    string
	schemas []*catalog.Schema
	// unchecked is true where there is no schema to ask, so that any path passes.
	unchecked bool
	// dropped lists the paths that only other versions have.
	dropped []string
}

// has reports whether any of the schemas has a path.
func (s subject) has(path catalog.Path, mustBeSettable bool) bool {
	if s.unchecked || slices.Contains(s.dropped, path.String()) {
		return true
	}
	return slices.ContainsFunc(s.schemas, func(schema *catalog.Schema) bool {
		return schema.Settable(path) || !mustBeSettable && schema.At(path) != nil
	})
}

// schemas finds types among all providers, since a fact may name those of another.
type schemas struct {
	catalog *catalog.Catalog
	// types lists, by family, the types that have a schema.
	types map[string][]ownedType
	// schemaless holds the names of the providers that have facts but no schema, and dropped the
	// types that only other versions have.
	schemaless, dropped map[string]bool
	droppedSettings     map[config.ProviderSource][]string
}

type ownedType struct {
	catalog.Key
	owner config.ProviderSource
}

func openSchemas(folder fs.FS) (*schemas, error) {
	s := &schemas{
		catalog: catalog.New(), types: map[string][]ownedType{}, schemaless: map[string]bool{},
		dropped: map[string]bool{}, droppedSettings: map[config.ProviderSource][]string{},
	}
	archives, err := fs.Glob(folder, "schemas/*.bin")
	for _, name := range archives {
		owner := config.ProviderSource(strings.Replace(strings.TrimSuffix(path.Base(name), ".bin"), "_", "/", 1))
		for _, mode := range []config.Mode{config.Managed, config.Data} {
			for _, typeName := range s.catalog.Types(owner, mode) {
				owned := ownedType{catalog.Key{Mode: mode, Type: typeName}, owner}
				for _, family := range []string{catalog.Family(typeName), ""} {
					s.types[family] = append(s.types[family], owned)
				}
			}
		}
	}
	return s, err
}

// matching returns the types that a name or a pattern stands for.
func (s *schemas) matching(key catalog.Key) (found []ownedType) {
	for _, t := range s.types[catalog.Family(key.Type)] {
		if t.Mode == key.Mode && catalog.Glob(key.Type, t.Type) {
			found = append(found, t)
		}
	}
	return found
}

// find returns the subject for a name or a pattern, and whether there is such a type.
func (s *schemas) find(key catalog.Key) (subject, bool) {
	found := subject{name: key.String()}
	for _, t := range s.matching(key) {
		found.schemas = append(found.schemas, s.catalog.Declared(t.owner, t.Key))
	}
	found.unchecked = found.schemas == nil
	return found, !found.unchecked || s.schemaless[catalog.Family(key.Type)] || s.dropped[key.String()]
}

// settings returns the settings of the provider of a fact's folder, and of those that own its block's types.
func (s *schemas) settings(f *fact) subject {
	owners := []config.ProviderSource{f.provider}
	for _, label := range f.labels {
		if types := s.matching(catalog.Key{Mode: config.Mode(f.kind), Type: label}); types != nil {
			owners = append(owners, types[0].owner)
		}
	}
	found := subject{name: "provider", unchecked: !s.catalog.Knows(f.provider), dropped: s.droppedSettings[f.provider]}
	for _, owner := range owners {
		found.schemas = append(found.schemas, s.catalog.Declared(owner, catalog.Key{Mode: "provider"}))
	}
	return found
}
