//go:build devtools && linux

package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
)

const fakeFields = `
	"name":   {"type": "TypeString", "required": true},
	"tier":   {"type": "TypeString", "required": true},
	"note":   {"type": "TypeString", "optional": true},
	"size":   {"type": "TypeInt", "optional": true},
	"engine": {"type": "TypeString", "optional": true},
	"email":  {"type": "TypeString", "computed": true},
	"arn":    {"type": "TypeString", "computed": true},
	"pool":   {"type": "TypeList", "optional": true, "computed": true, "elem": {"schema": {
		"os":    {"type": "TypeString", "required": true},
		"nodes": {"type": "TypeInt", "optional": true}
	}}}`

// fakeProvider plans as the older SDK does. It replaces for a new name or os, for a smaller size, and
// for an engine that is no known upgrade. It knows the email once there is a note.
type fakeProvider struct {
	crashes bool
	calls   int
}

func (f *fakeProvider) validate(_ string, _ cty.Type, written cty.Value) ([]complaint, error) {
	if tier := written.GetAttr("tier").AsString(); tier != "basic" && tier != "gold" {
		return []complaint{{text: `expected tier to be one of ["gold" "basic"], got ` + tier, path: "tier"}}, nil
	}
	return nil, nil
}

func (f *fakeProvider) plan(typeName string, ty cty.Type, prior, _, written cty.Value) (answer, error) {
	if f.calls++; f.crashes {
		return answer{}, errNoAnswer
	}
	if complaints, _ := f.validate(typeName, ty, written); complaints != nil {
		return answer{complaints: complaints}, nil
	}
	var a answer
	for path, at := range map[string]cty.Path{
		"name": cty.GetAttrPath("name"), "pool.os": cty.GetAttrPath("pool").IndexInt(0).GetAttr("os"),
		"size": cty.GetAttrPath("size"), "engine": cty.GetAttrPath("engine"),
	} {
		before, errBefore := at.Apply(prior)
		after, errAfter := at.Apply(written)
		had := errBefore == nil && !before.IsNull()
		switch {
		case errAfter != nil || after.IsNull() || had && before.RawEquals(after):
		case path == "size" && (!had || before.LessThan(after).True()):
		case path == "engine" && prior.IsNull():
		default:
			a.replacing = append(a.replacing, path)
		}
	}
	planned := written.AsValueMap()
	planned["id"], planned["arn"] = cty.UnknownVal(cty.String), cty.UnknownVal(cty.String)
	if planned["email"] = planned["note"]; planned["note"].IsNull() {
		planned["email"] = cty.UnknownVal(cty.String)
	}
	if planned["pool"].LengthInt() == 0 {
		planned["pool"] = cty.UnknownVal(planned["pool"].Type())
	}
	a.planned = cty.ObjectVal(planned)
	return a, nil
}

func fakeTrial(t *testing.T, provider planner) *trial {
	t.Helper()
	schema := sdkRelease(t, fakeFields).schemas[widgetKey]
	return &trial{specimen: newSpecimen(widgetKey.Type, schema, nil), provider: provider}
}

func TestTheProbeFindsOnlyWhatAlwaysHolds(t *testing.T) {
	text := results{widgetKey.Type: fakeTrial(t, &fakeProvider{}).run()}.text()
	if want := "\nacme_widget +email -pool !name !pool !pool.os\n"; !strings.HasSuffix(text, want) {
		t.Fatalf("got\n%s\nwant it to end with%s", text, want)
	}
	path := filepath.Join(t.TempDir(), "acme.txt")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	if read, err := readResults(path); err != nil || read.text() != text {
		t.Errorf("read back as\n%s(%v)", read.text(), err)
	}
}

func TestTheProbeGivesUpOnATypeThatCrashes(t *testing.T) {
	provider := &fakeProvider{crashes: true}
	trial := fakeTrial(t, provider)
	if got := trial.run(); got != nil || trial.err != nil || provider.calls > mostSilences {
		t.Errorf("got %+v and %v after %d calls", got, trial.err, provider.calls)
	}
}

func TestDiagnosticsAreDecoded(t *testing.T) {
	step := func(name string) string { return string(message(nil).text(1, name)) }
	const index = "\x18\x00"
	path := message(nil).text(1, step("pool")).text(1, index).text(1, step("os"))
	failure := message("\x08\x01").text(2, "Bad").text(3, "value").text(4, string(path))
	warning := message("\x08\x02").text(2, "Deprecated")
	response := message(nil).text(4, string(warning)).text(4, string(failure))
	if got := complaintsIn(response.fields(4)); !slices.Equal(got, []complaint{{"Bad value", "pool.os"}}) {
		t.Errorf("got %q", got)
	}
}
