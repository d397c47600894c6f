package state

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

const rawState = `{"version": 4, "resources": [
  {"module": "module.a[\"k\"].module.b[0]", "mode": "managed", "type": "t", "name": "n",
   "provider": "module.a.provider[\"registry.opentofu.org/Acme/t\"].east",
   "instances": [
     {"index_key": "x\"${y}", "status": "tainted", "attributes": {"any": {"value": ["a"], "type": ["set", "string"]}}},
     {"index_key": 1, "deposed": "00000001", "attributes": {}}]},
  {"mode": "data", "type": "d", "name": "n", "instances": [{"attributes": {}}]}]}`

const shownState = `{"format_version": "1.0", "values": {"root_module": {
  "resources": [{"mode": "data", "type": "d", "name": "n", "values": {}}],
  "child_modules": [{"address": "module.a[\"k\"]", "child_modules": [{"address": "module.a[\"k\"].module.b[0]", "resources": [
    {"mode": "managed", "type": "t", "name": "n", "index": "x\"${y}", "tainted": true,
     "provider_name": "registry.opentofu.org/acme/t", "values": {"any": ["a"]}},
    {"mode": "managed", "type": "t", "name": "n", "index": 1, "deposed_key": "00000001"}]}]}]}}}`

func read(t testing.TB, text string) *Snapshot {
	t.Helper()
	snapshot, err := ReadState("s.json", strings.NewReader(text), 0)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

func addresses(objects []*Object) []string {
	var names []string
	for _, object := range objects {
		names = append(names, object.Address.String())
	}
	slices.Sort(names)
	return names
}

func TestBothFormsOfState(t *testing.T) {
	a := []cty.Value{cty.StringVal("a")}
	for text, value := range map[string]cty.Value{rawState: cty.SetVal(a), shownState: cty.TupleVal(a)} {
		objects := read(t, "\ufeff"+text).Objects
		isDeposed := func(o *Object) bool { return o.DeposedKey == "00000001" }
		if !slices.ContainsFunc(objects, isDeposed) {
			t.Error("the deposed object is lost")
		}
		objects = slices.DeleteFunc(objects, isDeposed)
		if got, want := addresses(objects), []string{"data.d.n", `module.a["k"].module.b[0].t.n["x\"$${y}"]`}; !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
		managed := objects[slices.IndexFunc(objects, func(o *Object) bool { return !o.Data })]
		if got, _ := managed.Values.Open().Get("any", cty.DynamicPseudoType); !got.RawEquals(value) || !managed.Tainted {
			t.Errorf("got %#v, tainted %t; want %#v, tainted", got, managed.Tainted, value)
		}
		if p := managed.Provider; p.Source != "acme/t" || p.Known != (text == rawState) || p.Known && (p.Alias != "east" || len(p.Calls) != 1) {
			t.Errorf("got the provider %+v", p)
		}
	}
}

func TestRefusalsSayWhyAndQuoteNothing(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "s.json: the state is empty",
		"{\n\"version\": 4, \"x\": \"hunter2":    "s.json:2: the file is truncated",
		"hunter2":                                "s.json:1: this is not valid JSON",
		`{"version": 5, "resources": "hunter2"}`: "format version 5, which is newer",
		`{"version": 3, "modules": []}`:          "from before Terraform 0.12",
		`{"version": 3, "backend": {"type": "hunter2"}}`:                         "a backend's settings",
		`{"format_version": "2.hunter2"}`:                                        "`format_version` is newer",
		`{"serial": 1, "encrypted_data": "hunter2", "encryption_version": "v0"}`: "the file is encrypted",
		`{"version": "4"}`: "a type that no engine writes",
		`{"version": 0}`:   "none that an engine writes",
		`{"format_version": "1.2", "planned_values": {}}`:                                             "pass it with `--plan`",
		`{"version": 4, "resources": {"hunter2": 1}}`:                                                 "a type that no engine writes",
		`{"version": 4, "resources": [{"module": "hunter2[", "mode": "managed", "instances": [{}]}]}`: "resource number 1 has an address",
		`{"name": "hunter2"}`:         "this is not a state",
		"PK\x03\x04hunter2":           "the engine's own format",
		"\x1f\x8b\x08\x00 hunter2":    "encrypted or compressed",
		"{\n\"version\": hunter2}":    "s.json:2: this is not valid JSON",
		"12:00:01.5 INFO hunter2\n{}": "s.json:1: this is not valid JSON: it starts with other text, such as the log lines",
		"[command]/bin/hunter2\n{}":   "log lines of a wrapper",
		"{}\n::debug::hunter2":        "s.json:2: this is not valid JSON: it has other text beside the document",
	} {
		_, err := ReadState("s.json", strings.NewReader(text), 0)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if _, err := ReadState("s.json", strings.NewReader(rawState), MaxFileSize+1); err == nil || !strings.Contains(err.Error(), "limit of 512 MiB") {
		t.Errorf("a file past the limit: got %v", err)
	}
}

// endless repeats a text for ever, and counts what it has given.
type endless struct {
	text  string
	given int
}

func (e *endless) Read(buffer []byte) (int, error) {
	for i := range buffer {
		buffer[i] = e.text[(e.given+i)%len(e.text)]
	}
	e.given += len(buffer)
	return len(buffer), nil
}

func TestStreamIsRefusedOnceItIsNotJSON(t *testing.T) {
	for _, start := range []string{"", `{"version": 4, "x": [` + strings.Repeat("true, ", 5000)} {
		for _, text := range []string{"y\n", "\x00", "{}\n"} {
			stream := &endless{text: text}
			_, err := ReadState("s.json", io.MultiReader(strings.NewReader(start), stream), 0)
			if err == nil || !strings.Contains(err.Error(), "not valid JSON") || stream.given > 1<<20 {
				t.Errorf("%q: got %v after %d bytes", text, err, stream.given)
			}
		}
	}
}

func TestFilesThatPowerShellSavedAreRead(t *testing.T) {
	for _, saved := range []encoding.Encoding{
		unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for text, read := range map[string]func(string, io.Reader, int64) (*Snapshot, error){rawState: ReadState, savedPlan: ReadPlan} {
			want, _ := read("s.json", strings.NewReader(text), 0)
			encoded, _ := saved.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			got, err := read("s.json", iotest.OneByteReader(strings.NewReader(encoded)), 0)
			if err != nil || fmt.Sprint(addresses(got.Objects)) != fmt.Sprint(addresses(want.Objects)) {
				t.Errorf("%v: got %v, %v", saved, got, err)
			}
		}
	}
}

func TestValueThatIsTooDeepCannotBeTold(t *testing.T) {
	for depth, want := range map[int]bool{MaxValueDepth: true, MaxValueDepth + 1: false} {
		values := Values{encoded: []byte(`{"a": ` + strings.Repeat("[", depth) + strings.Repeat("]", depth) + "}")}
		if _, got := values.Open().Get("a", cty.DynamicPseudoType); got != want {
			t.Errorf("depth %d: got %t, want %t", depth, got, want)
		}
	}
}

const savedPlan = `{"format_version": "1.2", "planned_values": {}, "variables": {"n": {"value": 2}},
  "prior_state": {"format_version": "1.0", "values": {"root_module": {"resources": [{"mode": "managed", "type": "t", "name": "old"}]}}},
  "resource_drift": [{"address": "t.lost", "mode": "managed", "change": {"actions": ["delete"]}}],
  "resource_changes": [
    {"address": "t.old", "mode": "managed", "change": {"actions": ["create", "delete"], "after": {"name": "a", "tags": {}},
      "after_unknown": {"id": true, "tags": {"x": true}, "ports": [false]}}},
    {"address": "t.lost", "mode": "managed", "change": {"actions": ["create"]}}]}`

func TestSavedPlan(t *testing.T) {
	snapshot, err := ReadPlan("p.json", strings.NewReader(savedPlan), 0)
	if err != nil {
		t.Fatal(err)
	}
	change := snapshot.Plan.Changes["t.old"]
	variable, _ := snapshot.Plan.Variable("n")
	got := fmt.Sprint(addresses(snapshot.Objects), change.Action == Replace, change.Unknown, variable.RawEquals(cty.NumberIntVal(2)))
	if want := "[t.lost t.old] true map[id:true tags:false] true"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for text, want := range map[string]string{
		rawState: "pass it with `--state`",
		`{"format_version": "1.2", "planned_values": {}, "errored": true}`: "the plan failed",
	} {
		if _, err := ReadPlan("p.json", strings.NewReader(text), 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{rawState, shownState, savedPlan} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		snapshot, err := ReadState("s.json", bytes.NewReader(text), 0)
		if err != nil {
			snapshot, err = ReadPlan("s.json", bytes.NewReader(text), 0)
		}
		if err != nil {
			if !strings.HasPrefix(err.Error(), "s.json") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		for _, object := range snapshot.Objects {
			attributes := object.Values.Open()
			for name := range attributes.byName {
				if value, ok := attributes.Get(name, cty.DynamicPseudoType); ok && !value.IsWhollyKnown() {
					t.Fatalf("a stored value is unknown: %#v", value)
				}
			}
		}
	})
}
