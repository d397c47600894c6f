package document

import (
	"strings"
	"testing"
)

var reader = Reader{HasToken: func(text string) bool { return strings.Contains(text, "TOKEN") }}

func TestParse(t *testing.T) {
	large := "kind: A\nspec:\n  names:\n    kind: B\n  versions:\n" + strings.Repeat("      - kind: C\n", maxParsedBytes/10)
	for _, test := range []struct{ name, text, path, want string }{
		{"plain", "a:\n  b: c", "a.b", "c"},
		{"saved on Windows", "\ufeffa: b\r\n---\r\na: c\r\n", "a", "c"},
		{"bool", "a: True", "a", "true"},
		{"merged", "x: &x {b: c}\na:\n  <<: *x\n", "a.b", "c"},
		{"unknown value", "a: TOKEN", "a", ""},
		{"unknown line", "a:\n  b: c\n  TOKEN\nd: {e: f}\n", "d.e", "f"},
		{"invalid", "a:\n  b: \"c\"\nd: [\n", "a.b", "c"},
		{"large", large, "spec.names.kind", "B"},
	} {
		documents := reader.Parse(test.text)
		if got := documents[len(documents)-1].Get(test.path).Known(); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestMergeKeepsDoubt(t *testing.T) {
	merged := Merge(Merge(reader.Parse("a: {b: c, d: e}")[0], Unknown()), reader.Parse("a: {b: f}")[0])
	if merged.Get("a.b").Known() != "f" || merged.Get("a.d").Known() != "e" || !merged.Get("g.h").IsVague() {
		t.Errorf("got %s, vague: %v", merged.YAML(), merged.Vague)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a: &a [*a, *a]\n")
	f.Add("a: &a [x, x, x]\nb: &b [*a, *a, *a]\nc: {<<: *b}\n---\n- TOKEN\n : [")
	f.Fuzz(func(t *testing.T, text string) {
		for _, value := range reader.Parse(text) {
			parts := 0
			for range value.All() {
				parts++
			}
			if parts > maxParts+maxDepth*len(text) {
				t.Fatalf("%d bytes gave %d values", len(text), parts)
			}
		}
	})
}
