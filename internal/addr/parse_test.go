package addr

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// spellings maps each text to the address that it names, or to "" if it names no resource.
var spellings = map[string]string{
	`t.a`:                           `t.a`,
	`resource.t.a[0]`:               `t.a[0]`,
	`module.m["a.b"].data.t.a[ 1 ]`: `module.m["a.b"].data.t.a[1]`,
	`module.module.module.data.t.a`: `module.module.module.data.t.a`,
	`t.a["$${x}"]`:                  `t.a["$${x}"]`,
	``:                              ``,
	`module.m`:                      ``,
	`data.t`:                        ``,
	`t.a.id`:                        ``,
	`t[0].a`:                        ``,
	`t.a[0][1]`:                     ``,
	`t.a[*]`:                        ``,
	`t.a[1.5]`:                      ``,
	`t.a[1e999999999]`:              ``,
}

func TestParse(t *testing.T) {
	for text, want := range spellings {
		if address, err := Parse(text); address.String() != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q and %v, want %q", text, address, err, want)
		}
	}
}

func TestParseProvider(t *testing.T) {
	got, ok := ParseProvider(`module.m.provider["example.com/a/b"].west`)
	if !ok || got.FullName != "example.com/a/b" || got.Alias != "west" || (Address{Calls: got.Calls}).String() != "module.m" {
		t.Errorf("got %+v", got)
	}
	if _, ok := ParseProvider("provider.b"); ok {
		t.Error("a provider needs its full name")
	}
}

func TestAWrittenAddressKeepsEachKeyInItsPlace(t *testing.T) {
	expr, _ := hclsyntax.ParseExpression([]byte(`module.a[each.key].module.b.t.c[0]`), "", hcl.InitialPos)
	got, ok := FromExpression(expr)
	if !ok || got.String() != "module.a.module.b.t.c[0]" || got.Block() != "module.a.module.b.t.c" {
		t.Fatalf("got %s", got)
	}
	if len(got.Keys) != 3 || got.Keys[0] == nil || got.Keys[1] != nil || got.Keys[2] == nil {
		t.Errorf("got the keys %v", got.Keys)
	}
}

func FuzzParse(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ParseProvider(text)
		ParseModule(text)
		address, err := Parse(text)
		if err != nil {
			return
		}
		if block, err := Parse(address.Block()); err == nil && !block.Covers(address) {
			t.Errorf("%s does not cover %s", block, address)
		}
	})
}
