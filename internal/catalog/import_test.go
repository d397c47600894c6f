package catalog

import (
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
)

func schemaDocument(address, typeName, block string) []byte {
	return []byte(`{"format_version": "1.0", "provider_schemas": {"` + address + `": {"resource_schemas": {"` + typeName + `": {"block": ` + block + `}}}}}`)
}

func TestImportOfANewProviderIsCautious(t *testing.T) {
	c := New()
	if c.Resource("acme/widgets", config.Managed, "widgets_server") != nil {
		t.Fatal("the type is known before the import")
	}
	err := c.Import("s.json", schemaDocument("registry.example.com/Acme/widgets", "widgets_server", `{"attributes": {
		"id":      {"type": "string", "computed": true},
		"api_url": {"type": "string", "computed": true},
		"summary": {"type": "string", "computed": true},
		"zone_id": {"type": "string", "computed": true, "optional": true},
		"size":    {"type": ["object", {"a": "string"}, ["a"]], "optional": true}}}`))
	if err != nil {
		t.Fatal(err)
	}
	schema := c.Resource("acme/widgets", config.Managed, "widgets_server")
	for name, want := range map[string]Unset{"id": Unknown, "api_url": Unknown, "summary": Supplied, "zone_id": Supplied, "size": Absent} {
		if got := schema.Field(name).Unset; got != want {
			t.Errorf("%s: Unset = %d, want %d", name, got, want)
		}
	}
	if got := schema.Field("size").Type(); !got.Equals(cty.Object(map[string]cty.Type{"a": cty.String})) {
		t.Errorf("size has the type %#v", got)
	}
}

func TestImportOfAnotherVersionKeepsOurFacts(t *testing.T) {
	const google, account = "hashicorp/google", "google_service_account"
	c := New()
	err := c.Import("s.json", schemaDocument("registry.opentofu.org/opentofu/google", account, `{"attributes": {
		"email": {"type": "string", "computed": true},
		"name":  {"type": "string", "computed": true},
		"novel": {"type": "string", "computed": true}}}`))
	if err != nil {
		t.Fatal(err)
	}
	schema := c.Resource(google, config.Managed, account)
	if schema.Field("email").Derived == nil || schema.Field("name").Unset != Unknown || schema.Field("novel").Unset != Supplied || schema.Field("member") != nil {
		t.Errorf("got %+v, %+v and %+v", schema.Field("email"), schema.Field("name"), schema.Field("novel"))
	}
	if got := c.Types(google, config.Managed); !slices.Equal(got, []string{account}) {
		t.Errorf("the provider has %d types, want only the imported one", len(got))
	}
}

func TestImportRejectsBadInput(t *testing.T) {
	attribute := func(text string) string {
		return string(schemaDocument("a/b", "b_c", `{"attributes": {"x": `+text+`}}`))
	}
	for _, test := range []struct{ text, want string }{
		{"", "s.json:1: not valid JSON"},
		{"{\n\"a\" 1}", "s.json:2: not valid JSON"},
		{"\xff\xfe{\x00}\x00", "no `format_version`"},
		{"[]", "unexpected array"},
		{"null", "no `format_version`"},
		{`{"format_version": "2.0", "provider_schemas": []}`, "a newer firstapply"},
		{`{"format_version": "1.0"}`, "no `provider_schemas`"},
		{`{"format_version": "1.0", "provider_schemas": {"a/b": null}}`, "it has no schemas"},
		{`{"format_version": "1.0", "provider_schemas": {"b": {}}}`, "not a provider address"},
		{attribute("null"), "resource \"b_c\": attribute `x`: it has no type"},
		{attribute(`{"type": "text"}`), "text"},
		{attribute(`{"type": ["object", {}, ["a"]]}`), `"a"`},
		{attribute(`{"nested_type": {"nesting_mode": "ring"}}`), `nesting mode "ring"`},
	} {
		c := New()
		if err := c.Import("s.json", []byte(test.text)); err == nil || !strings.HasPrefix(err.Error(), "s.json") || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %q", test.text, err, test.want)
		}
		if c.Knows("a/b") {
			t.Errorf("%q: the failed import left a provider behind", test.text)
		}
	}
}
