//go:build devtools && linux

package main

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/catalog"
)

// readDocs reads the pages that tfplugindocs generates from a provider's schemas, and passes over the
// others. They do not say which optional arguments are computed, so each one counts as supplied.
func readDocs(docs fs.FS, providerName string) (catalog.Schemas, error) {
	pages := docsFolder{FS: docs, prefix: providerName + "_"}
	document := &tfjson.ProviderSchema{
		ConfigSchema:             pages.read("index.*")[pages.prefix+"index"],
		ResourceSchemas:          pages.read("resources/*", "r/*"),
		DataSourceSchemas:        pages.read("data-sources/*", "d/*"),
		EphemeralResourceSchemas: pages.read("ephemeral-resources/*"),
	}
	if pages.err != nil {
		return nil, pages.err
	}
	if len(document.ResourceSchemas)+len(document.DataSourceSchemas) == 0 {
		return nil, errors.New("the docs hold no generated page of a resource type or a data source")
	}
	schemas, err := catalog.Convert(document)
	for key, schema := range schemas {
		if key.Mode != "provider" {
			supplyOptional(schema)
		}
	}
	return schemas, err
}

type docsFolder struct {
	fs.FS
	// prefix starts the name of each type. The name of its page may lack it.
	prefix string
	err    error
}

func (d *docsFolder) read(patterns ...string) map[string]*tfjson.Schema {
	schemas := map[string]*tfjson.Schema{}
	for _, pattern := range patterns {
		files, _ := fs.Glob(d.FS, pattern)
		for _, file := range files {
			text, err := fs.ReadFile(d.FS, file)
			d.err = errors.Join(d.err, err)
			name, _, _ := strings.Cut(path.Base(file), ".")
			if block := parsePage(string(text)); block != nil {
				schemas[d.prefix+strings.TrimPrefix(name, d.prefix)] = &tfjson.Schema{Block: block}
			}
		}
	}
	return schemas
}

func supplyOptional(schema *catalog.Schema) {
	for _, f := range schema.Fields {
		if f.Optional {
			f.Computed, f.Unset = !f.Block, catalog.Supplied
		}
		if f.Nested != nil {
			supplyOptional(f.Nested)
		}
	}
}

var (
	nestedHeading  = regexp.MustCompile("^#+ Nested Schema for `([^`]+)`")
	sectionHeading = regexp.MustCompile(`^(?:#+ )?(Required|Optional|Read-[Oo]nly):?$`)
	// A write-only argument has a link among its traits.
	entryLine = regexp.MustCompile("^- `(\\w+)` " +
		`\(((?:String|Number|Boolean|Dynamic|List|Set|Map|Object|Block|Attributes)[^)]*)\)`)
)

// entry is a line such as "- `name` (List of String, Sensitive) The names.", under its heading.
type entry struct{ name, traits, section string }

// page holds the entries of each object, by its dotted path and a final dot.
type page map[string][]entry

// parsePage returns nil for a page without a generated schema.
func parsePage(text string) *tfjson.SchemaBlock {
	entries, prefix, section := page{}, "", ""
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \r\n")
		if match := nestedHeading.FindStringSubmatch(line); match != nil {
			prefix, section = match[1]+".", ""
		} else if match := sectionHeading.FindStringSubmatch(line); match != nil {
			section = match[1]
		} else if match := entryLine.FindStringSubmatch(line); match != nil && section != "" {
			entries[prefix] = append(entries[prefix], entry{name: match[1], traits: match[2], section: section})
		}
	}
	if len(entries[""]) == 0 {
		return nil
	}
	return entries.block("")
}

func (p page) block(prefix string) *tfjson.SchemaBlock {
	block := emptyBlock()
	for _, e := range p[prefix] {
		kind, _, _ := strings.Cut(e.traits, ",")
		a := &tfjson.SchemaAttribute{
			Required: e.section == "Required", Optional: e.section == "Optional", Computed: strings.HasPrefix(e.section, "Read"),
			Sensitive: strings.Contains(e.traits, "Sensitive"), WriteOnly: strings.Contains(e.traits, "Write-only"),
		}
		inner := prefix + e.name + "."
		noun, collection, _ := strings.Cut(kind, " ")
		nesting := tfjson.SchemaNestingMode(strings.ToLower(collection))
		if collection == "" {
			nesting = tfjson.SchemaNestingModeSingle
		}
		switch {
		case noun == "Block" && !a.Computed:
			nested := &tfjson.SchemaBlockType{Block: p.block(inner), NestingMode: nesting}
			if block.NestedBlocks[e.name] = nested; a.Required {
				nested.MinItems = 1
			}
			continue
		case (noun == "Attributes" || noun == "Block") && len(p[inner]) > 0:
			attributes := p.block(inner).Attributes
			a.AttributeNestedType = &tfjson.SchemaNestedAttributeType{Attributes: attributes, NestingMode: nesting}
		default:
			a.AttributeType = p.valueType(kind, inner)
		}
		block.Attributes[e.name] = a
	}
	return block
}

func (p page) valueType(kind, inner string) cty.Type {
	outer, element, _ := strings.Cut(kind, " of ")
	switch outer {
	case "String":
		return cty.String
	case "Number":
		return cty.Number
	case "Boolean":
		return cty.Bool
	case "List":
		return cty.List(p.valueType(element, inner))
	case "Set":
		return cty.Set(p.valueType(element, inner))
	case "Map":
		return cty.Map(p.valueType(element, inner))
	}
	if outer != "Object" || len(p[inner]) == 0 {
		return cty.DynamicPseudoType
	}
	attributes := map[string]cty.Type{}
	for _, e := range p[inner] {
		kind, _, _ := strings.Cut(e.traits, ",")
		attributes[e.name] = p.valueType(kind, inner+e.name+".")
	}
	return cty.Object(attributes)
}
