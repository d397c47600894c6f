package baseline

import (
	"testing"

	"firstapply/internal/caller"
	"firstapply/internal/config"
)

func TestANeedCoversOnlyWhatAsksForNoMore(t *testing.T) {
	of := func(path string, aspect caller.Aspect, byDefault bool) need {
		return need{".", "in", path, aspect, byDefault}
	}
	for name, test := range map[string]struct {
		accepted, now need
		covered       bool
	}{
		"the same":               {of("", caller.Keys, true), of("", caller.Keys, true), true},
		"less of it":             {of("", caller.Value, true), of("", caller.Empty, true), true},
		"more of it":             {of("", caller.Null, true), of("", caller.Empty, true), false},
		"a part of a value":      {of(".a", caller.Value, true), of(".a[*].b", caller.Value, true), true},
		"a longer name":          {of(".a", caller.Value, true), of(".ab", caller.Value, true), false},
		"an element, after keys": {of("", caller.Keys, true), of("[*]", caller.Null, true), false},
		"now under a condition":  {of("", caller.Value, true), of("", caller.Value, false), true},
		"now by default":         {of("", caller.Value, false), of("", caller.Value, true), false},
	} {
		if got := test.accepted.covers(test.now); got != test.covered {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func FuzzOpenInputs(f *testing.F) {
	f.Add([]byte(`{"firstapply_inputs_baseline_version": 1, "needs": [{"module": ".", "path": "[", "aspect": "value"}]}`))
	f.Add([]byte("\ufeff{\r\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		accepted, err := OpenInputs(config.Overlay{Files: map[string][]byte{"b.json": text}}, "b.json", Compare)
		if err != nil {
			return
		}
		for _, n := range accepted.needs {
			if !n.covers(n) {
				t.Errorf("%+v does not cover itself", n)
			}
		}
	})
}
