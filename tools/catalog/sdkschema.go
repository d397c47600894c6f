//go:build devtools && linux

package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
)

// sdkField is an entry of the provider-schema.json that azurerm publishes: its schemas as the older
// SDK holds them. These say what forces replacement and which blocks are computed.
type sdkField struct {
	Type                           string
	Required, Optional, Computed   bool
	ForceNew, Sensitive, WriteOnly bool
	// ConfigMode is set where nested objects are an attribute.
	ConfigMode string
	Elem       *sdkField
	Schema     map[string]*sdkField
}

// sdkProvider holds a provider's settings as Schema, and its types.
type sdkProvider struct{ Schema, Resources, DataSources map[string]*sdkField }

func readSDKSchema(release fs.FS) (catalog.Schemas, error) {
	const name = "provider-schema.json"
	text, err := fs.ReadFile(release, name)
	if err != nil {
		return nil, err
	}
	var document struct{ ProviderSchema sdkProvider }
	if err := json.Unmarshal(text, &document); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(document.ProviderSchema.Resources) == 0 {
		return nil, fmt.Errorf("%s holds no resources", name)
	}
	return document.ProviderSchema.schemas()
}

func (p sdkProvider) schemas() (catalog.Schemas, error) {
	schemas, err := catalog.Convert(&tfjson.ProviderSchema{
		ConfigSchema:    &tfjson.Schema{Block: sdkBlock(p.Schema)},
		ResourceSchemas: sdkTypes(p.Resources), DataSourceSchemas: sdkTypes(p.DataSources),
	})
	if err != nil {
		return nil, err
	}
	for typeName, resource := range p.Resources {
		markStated(schemas[catalog.Key{Mode: config.Managed, Type: typeName}], resource.Schema)
	}
	return schemas, nil
}

// sdkTypes adds the `id` that the SDK gives every type.
func sdkTypes(types map[string]*sdkField) map[string]*tfjson.Schema {
	schemas := map[string]*tfjson.Schema{}
	for name, t := range types {
		fields := map[string]*sdkField{"id": {Type: "TypeString", Optional: true, Computed: true}}
		maps.Copy(fields, t.Schema)
		schemas[name] = &tfjson.Schema{Block: sdkBlock(fields)}
	}
	return schemas
}

func sdkBlock(fields map[string]*sdkField) *tfjson.SchemaBlock {
	block := emptyBlock()
	for name, f := range fields {
		if !f.isBlock() {
			block.Attributes[name] = &tfjson.SchemaAttribute{
				AttributeType: f.valueType(), Required: f.Required, Optional: f.Optional, Computed: f.Computed,
				Sensitive: f.Sensitive, WriteOnly: f.WriteOnly,
			}
			continue
		}
		nested := &tfjson.SchemaBlockType{Block: sdkBlock(f.Elem.Schema), NestingMode: tfjson.SchemaNestingModeList}
		if f.Type == "TypeSet" {
			nested.NestingMode = tfjson.SchemaNestingModeSet
		}
		if f.Required {
			nested.MinItems = 1
		}
		block.NestedBlocks[name] = nested
	}
	return block
}

func emptyBlock() *tfjson.SchemaBlock {
	return &tfjson.SchemaBlock{
		Attributes: map[string]*tfjson.SchemaAttribute{}, NestedBlocks: map[string]*tfjson.SchemaBlockType{},
	}
}

func (f *sdkField) holdsObjects() bool { return f.Elem != nil && f.Elem.Schema != nil }

func (f *sdkField) isBlock() bool {
	return f.holdsObjects() && f.Type != "TypeMap" && f.ConfigMode == "" && (f.Required || f.Optional)
}

func (f *sdkField) valueType() cty.Type {
	if f == nil {
		return cty.String
	}
	switch f.Type {
	case "TypeString":
		return cty.String
	case "TypeInt", "TypeFloat":
		return cty.Number
	case "TypeBool":
		return cty.Bool
	case "TypeList":
		return cty.List(f.Elem.valueType())
	case "TypeSet":
		return cty.Set(f.Elem.valueType())
	case "TypeMap":
		return cty.Map(f.Elem.valueType())
	}
	attributes := map[string]cty.Type{}
	for name, attribute := range f.Schema {
		attributes[name] = attribute.valueType()
	}
	return cty.Object(attributes)
}

func markStated(schema *catalog.Schema, fields map[string]*sdkField) {
	for name, stated := range fields {
		f := schema.Field(name)
		// On an attribute that holds objects, the flag speaks only of their number.
		f.Replaces = stated.ForceNew && (f.Block || !stated.holdsObjects())
		if f.Block {
			markStated(f.Nested, stated.Elem.Schema)
		}
		if f.Block && stated.Computed {
			f.Unset = catalog.Unknown
		}
	}
}
