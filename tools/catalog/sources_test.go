//go:build devtools && linux

package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
)

var widgetKey = catalog.Key{Mode: config.Managed, Type: "acme_widget"}

var widgetPage = strings.ReplaceAll(`# acme_widget

- 'decoy' (String) A list in the introduction.

## Schema

### Required

- 'name' (String) The name.

### Optional

- 'size' (Number) The size.
- 'secret' (String, Sensitive, [Write-only](https://example.test)) Never stored.
- 'rule' (Block Set, Max: 2) (see [below for nested schema](#nestedblock--rule))

### Read-Only

- 'id' (String) The ID of this resource.
- 'colour' (String) The colour.
- 'ports' (List of Object) (see [below for nested schema](#nestedatt--ports))

### Nested Schema for 'rule'

Required:

- 'tags' (Map of String)

### Nested Schema for 'ports'

Read-Only:

- 'number' (Number)
`, "'", "`")

func TestDocsGiveTypesAndErrOnTheSideOfKnown(t *testing.T) {
	for _, file := range []string{"resources/widget.md", "resources/acme_widget.md", "r/widget.html.markdown"} {
		docs := fstest.MapFS{
			file:                   {Data: []byte(strings.ReplaceAll(widgetPage, "\n", "\r\n"))},
			"resources/by_hand.md": {Data: []byte("* `name` - (Required) The name.")},
		}
		schemas, err := readDocs(docs, "acme")
		if err != nil {
			t.Fatal(err)
		}
		widget := schemas[widgetKey]
		want := cty.Object(map[string]cty.Type{
			"name": cty.String, "size": cty.Number, "secret": cty.String, "id": cty.String, "colour": cty.String,
			"rule":  cty.Set(cty.Object(map[string]cty.Type{"tags": cty.Map(cty.String)})),
			"ports": cty.List(cty.Object(map[string]cty.Type{"number": cty.Number})),
		})
		if len(schemas) != 2 || !widget.Type().Equals(want) {
			t.Fatalf("%s: got %d schemas, and a widget of type %#v", file, len(schemas), widget.Type())
		}
		for name, want := range map[string]catalog.Unset{
			"id": catalog.Unknown, "colour": catalog.Supplied, "size": catalog.Supplied, "rule": catalog.Supplied,
		} {
			if got := widget.Field(name).Unset; got != want {
				t.Errorf("%s: Unset of %s is %d, want %d", file, name, got, want)
			}
		}
		if secret := widget.Field("secret"); !secret.Sensitive || !secret.WriteOnly {
			t.Errorf("%s: secret is %+v", file, secret)
		}
	}
	if _, err := readDocs(fstest.MapFS{}, "acme"); err == nil {
		t.Error("docs without pages were accepted")
	}
}

func FuzzDocs(f *testing.F) {
	f.Add(widgetPage)
	f.Fuzz(func(t *testing.T, text string) {
		schemas, err := readDocs(fstest.MapFS{"resources/widget.md": {Data: []byte(text)}}, "acme")
		if err == nil && !schemas[widgetKey].Type().IsObjectType() {
			t.Error("the type is no object")
		}
	})
}

func sdkRelease(t *testing.T, fields string) *contents {
	t.Helper()
	text := `{"providerSchema": {"resources": {"acme_widget": {"schema": {` + fields + `}}}}}`
	schemas, err := readSDKSchema(fstest.MapFS{"provider-schema.json": {Data: []byte(text)}})
	if err != nil {
		t.Fatal(err)
	}
	return &contents{release: &release{From: fromSDKSchema}, schemas: schemas}
}

func TestReleasesCombineWithoutClaimingMoreThanEachDoes(t *testing.T) {
	const (
		forced   = `{"type": "TypeString", "required": true, "forceNew": true}`
		plain    = `{"type": "TypeString", "optional": true}`
		computed = `{"type": "TypeString", "optional": true, "computed": true}`
	)
	four := sdkRelease(t, `"name": `+forced+`, "sku": `+forced+`, "zone": `+computed+`, "old": `+forced+`,
		"pool": {"type": "TypeList", "optional": true, "computed": true, "elem": {"schema": {"os": `+forced+`}}}`)
	five := sdkRelease(t, `"name": `+forced+`, "sku": `+plain+`, "zone": `+plain+`, "new": `+forced)
	widget := combine([]*contents{four, five}, nil)[widgetKey]
	for path, want := range map[string]bool{"name": true, "sku": false, "old": true, "new": true, "pool.os": true} {
		if got := widget.At(catalog.ParsePath(path)).Replaces; got != want {
			t.Errorf("%s replaces: %t", path, got)
		}
	}
	for name, want := range map[string]catalog.Unset{
		"id": catalog.Unknown, "pool": catalog.Unknown, "zone": catalog.Supplied, "sku": catalog.Absent,
	} {
		if got := widget.Field(name).Unset; got != want {
			t.Errorf("Unset of %s is %d, want %d", name, got, want)
		}
	}
}

func TestMistakesInTheManifest(t *testing.T) {
	const head = "provider \"a/b\" {\nrepository = \"a/b\"\nlicence = \"MIT\"\n"
	for rest, want := range map[string]string{
		"}": "has no release",
		`release "1" { from = "memory" }` + "\n}":                    `cannot be read from "memory"`,
		`release "1" { from = "docs" }` + "\nvalues = { a = [] }\n}": "one or two values",
		"license = 1\n}": "providers.hcl:4",
	} {
		if _, err := readManifest([]byte(head + rest)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", rest, err, want)
		}
	}
}

func TestTheCatalogAndItsPageFollowTheManifest(t *testing.T) {
	all, err := readManifest(manifestText)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range all {
		c := catalog.New()
		versions := c.Versions(p.source())
		if !c.Knows(p.source()) || versions == nil || versions[0] != p.Releases[0].Version {
			t.Errorf("%s is not generated from %s, but from %v", p.Source, p.Releases[0].Version, versions)
		}
	}
	rows, err := tableRows(options{probed: "probed"}, all)
	if err != nil {
		t.Fatal(err)
	}
	if page, err := os.ReadFile("../../docs/catalog.md"); err != nil || !strings.Contains(string(page), tableHead+rows) {
		t.Errorf("the table in docs/catalog.md is out of date (%v)", err)
	}
}

func TestGoSourceGivesWhatIsWrittenOut(t *testing.T) {
	schemas, err := readGoSource(fstest.MapFS{
		"acme/provider.go": {Data: []byte(`package acme
			func Provider() *schema.Provider {
				return &schema.Provider{ResourcesMap: map[string]*schema.Resource{
					"acme_widget": widgets.Resource(), "acme_built": build(),
				}}
			}`)},
		"acme/widgets/widget.go": {Data: []byte(`package widgets
			const nameKey = "name"
			var pool = &schema.Resource{Schema: map[string]*schema.Schema{"os": label()}}
			func label() *schema.Schema { return &schema.Schema{Type: schema.TypeString, Required: true, ForceNew: true} }
			func Resource() *schema.Resource {
				return &schema.Resource{Schema: map[string]*schema.Schema{
					nameKey:   label(),
					"pool":    {Type: schema.TypeList, Optional: true, Computed: true, Elem: pool},
					"doubted": {Type: schema.TypeString, Optional: true, Computed: isComputed},
					"hidden":  {Type: schema.TypeList, Optional: true, Elem: elsewhere()},
				}}
			}`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	widget := schemas[widgetKey]
	want := cty.Object(map[string]cty.Type{
		"id": cty.String, "name": cty.String, "pool": cty.List(cty.Object(map[string]cty.Type{"os": cty.String})),
	})
	if len(schemas) != 2 || !widget.Type().Equals(want) {
		t.Fatalf("got %d schemas, and a widget of type %#v", len(schemas), widget.Type())
	}
	if !widget.Field("name").Replaces || widget.Field("pool").Unset != catalog.Unknown {
		t.Errorf("name is %+v, and pool is %+v", widget.Field("name"), widget.Field("pool"))
	}
}

func FuzzGoSource(f *testing.F) {
	const head = `package p; var _ = schema.Provider{ResourcesMap: map[string]R{"acme_widget": r}}; `
	f.Add(`var r = R{Schema: map[string]S{"a": {Type: TypeList, Optional: true, Elem: r},` +
		`"b": {Type: TypeInt, Computed: true}}}`)
	f.Add(`var r = R{Schema: m}; var m = Merge(m, m)`)
	f.Fuzz(func(t *testing.T, text string) {
		schemas, err := readGoSource(fstest.MapFS{"p/p.go": {Data: []byte(head + text)}})
		if err == nil && len(schemas) < 2 {
			t.Error("there is neither an error nor a type")
		}
	})
}
