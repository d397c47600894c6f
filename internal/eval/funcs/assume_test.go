package funcs

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/engine"
)

// No release that we can run has these, so they are held to OpenTofu's source and not to a record.
func TestFunctionsOfLaterReleases(t *testing.T) {
	table := New(Host{Engine: engine.Engine{Kind: engine.OpenTofu, Version: engine.Version{Major: 1, Minor: 13}}})
	text, list := cty.UnknownVal(cty.String), cty.UnknownVal(cty.List(cty.String))
	a, two, null := cty.StringVal("a"), cty.NumberIntVal(2), cty.NullVal(cty.String)
	for _, test := range []struct {
		name string
		args []cty.Value
		want cty.Value
	}{
		{"assumeequal", []cty.Value{text, a}, a},
		{"assumeequal", []cty.Value{two, a}, cty.NilVal},
		{"assumenotnull", []cty.Value{text}, text.RefineNotNull()},
		{"assumenotnull", []cty.Value{null}, cty.NilVal},
		{"assumestringprefix", []cty.Value{text, cty.StringVal("arn:")}, text.Refine().StringPrefixFull("arn:").NewValue()},
		{"assumelistlength", []cty.Value{list.RefineNotNull(), two, two}, cty.ListVal([]cty.Value{text, text})},
		{"assumelistlengthmin", []cty.Value{cty.ListVal([]cty.Value{a}), two}, cty.NilVal},
		{"assumelistlengthmax", []cty.Value{list, two}, list.Refine().CollectionLengthUpperBound(2).NewValue()},
		{"contains", []cty.Value{cty.ListVal([]cty.Value{null}), null}, cty.True},
	} {
		got, err := table.Call(test.name, test.args)
		if fails := test.want == cty.NilVal; fails != (err != nil) || !fails && !got.RawEquals(test.want) {
			t.Errorf("%s%#v gives %#v and %v", test.name, test.args, got, err)
		}
	}
}
