package catalog

import (
	"slices"

	"firstapply/internal/config"
)

// provider combines the two sources of one provider's schemas. Either may be missing.
type provider struct {
	archive  *archive
	imported Schemas

	finished map[Key]*Schema
}

func openProvider(fileName string) *provider {
	p := &provider{finished: map[Key]*Schema{}}
	if packed, err := embedded.ReadFile("schemas/" + fileName + ".bin"); err == nil {
		p.archive = openArchive(packed)
	}
	return p
}

func (p *provider) schema(key Key) *Schema {
	schema, done := p.finished[key]
	if !done {
		if schema = p.declared(key); schema != nil {
			schema = withFacts(schema, OfType(key.Mode, key.Type))
		}
		p.finished[key] = schema
	}
	return schema
}

func (p *provider) declared(key Key) (schema *Schema) {
	if p.archive != nil {
		schema = p.archive.schema(key)
	}
	if p.imported != nil {
		schema = inherit(p.imported[key], schema)
	}
	return schema
}

func (p *provider) types(mode config.Mode) []string {
	if p.imported == nil && p.archive != nil {
		return p.archive.types(mode)
	}
	var names []string
	for key := range p.imported {
		if key.Mode == mode {
			names = append(names, key.Type)
		}
	}
	slices.Sort(names)
	return names
}
