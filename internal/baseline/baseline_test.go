package baseline

import (
	"errors"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/testkit"
)

func warning(address string) finding.Finding {
	return finding.Finding{Rule: "unknown-count", Severity: finding.Warning, Address: address}
}

func root(dir string, findings ...finding.Finding) *check.Result {
	return &check.Result{Path: dir, Findings: findings}
}

// record updates the baseline in the working directory, and reads it back.
func record(t *testing.T, results ...*check.Result) *Baseline {
	t.Helper()
	b, err := Open(config.Disk{}, "baseline.json", Update)
	testkit.Must(t, err)
	b.Record(results)
	testkit.Must(t, b.Write())
	b, err = Open(config.Disk{}, "baseline.json", Compare)
	testkit.Must(t, err)
	return b
}

func TestApply(t *testing.T) {
	t.Chdir(testkit.Tree(t, map[string]string{"a/main.tf": "", "b/main.tf": ""}))
	accepted := record(t, root("a", warning("x")))
	graver, milder := warning("x"), warning("x")
	graver.Severity, milder.Severity = finding.Error, finding.Note
	for name, test := range map[string]struct {
		result              *check.Result
		left, hidden, stale int
	}{
		"the same":             {root("a", warning("x")), 0, 1, 0},
		"spelt otherwise":      {root("b/../a", warning("x")), 0, 1, 0},
		"milder":               {root("a", milder), 0, 1, 0},
		"graver":               {root("a", graver), 1, 0, 1},
		"twice":                {root("a", warning("x"), warning("x")), 1, 1, 0},
		"another block":        {root("a", warning("y")), 1, 0, 1},
		"another root":         {root("b", warning("x")), 1, 0, 0},
		"mended":               {root("a"), 0, 0, 1},
		"a module is missing":  {&check.Result{Path: "a", LacksModules: true}, 0, 0, 0},
		"could not be checked": {&check.Result{Path: "a", Err: errors.New("broken")}, 0, 0, 0},
	} {
		stale := accepted.Apply([]*check.Result{test.result})
		if r := test.result; len(r.Findings) != test.left || r.Baselined != test.hidden || stale != test.stale {
			t.Errorf("%s: %d left, %d hidden, %d stale", name, len(r.Findings), r.Baselined, stale)
		}
	}
}

func TestRecordKeepsWhatItDidNotCheck(t *testing.T) {
	t.Chdir(testkit.Tree(t, map[string]string{"checked/f": "", "broken/f": "", "skipped/f": "", "gone/f": ""}))
	old := warning("old")
	record(t, root("checked", old), root("broken", old), root("skipped", old), root("gone", old))
	testkit.Must(t, os.RemoveAll("gone"))
	var got []string
	for _, e := range record(t, root("checked", warning("new")), &check.Result{Path: "broken", Err: errors.New("broken")}).entries {
		got = append(got, e.Root+":"+e.Address)
	}
	if strings.Join(got, " ") != "broken:old checked:new skipped:old" {
		t.Errorf("got %v", got)
	}
}

func TestOpenRefusesWhatIsNoBaseline(t *testing.T) {
	for text, want := range map[string]string{
		"{\n<<<<<<< ours\n": "b.json:2: this is not a baseline",
		`{"version": 4}`:    "not a baseline that `--write-baseline` wrote",
		`[]`:                "not a baseline that `--write-baseline` wrote",
		`{"firstapply_baseline_version": 2, "findings": {}}`: "needs a newer firstapply",
	} {
		_, err := Open(config.Overlay{Files: map[string][]byte{"b.json": []byte(text)}}, "b.json", Update)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestBaselineThatPowerShellSavedIsRead(t *testing.T) {
	t.Chdir(testkit.Tree(t, map[string]string{"a/main.tf": ""}))
	record(t, root("a", warning("x")))
	text, err := os.ReadFile("baseline.json")
	testkit.Must(t, err)
	saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(string(text))
	testkit.Must(t, err)
	testkit.Write(t, "baseline.json", saved)
	accepted, err := Open(config.Disk{}, "baseline.json", Compare)
	testkit.Must(t, err)
	result := root("a", warning("x"))
	if accepted.Apply([]*check.Result{result}); result.Baselined != 1 {
		t.Errorf("the baseline hides %d findings, want 1", result.Baselined)
	}
}

func TestAnEntryOutlivesTheMaskingOfItsCode(t *testing.T) {
	t.Chdir(testkit.Tree(t, map[string]string{"a/main.tf": ""}))
	f := warning("x")
	f.Location = finding.Location{File: "a/main.tf", EndByte: 8}
	shown, masked := root("a", f), root("a", f)
	shown.Sources = map[string]check.Source{"a/main.tf": {Text: []byte(`["a", b]`)}}
	masked.Sources = map[string]check.Source{"a/main.tf": {Text: []byte(`["a", b]`), Hidden: []finding.Location{{Byte: 1, EndByte: 4}}}}
	if record(t, shown).Apply([]*check.Result{masked}); masked.Baselined != 1 || shown.Fingerprint(f) == masked.Fingerprint(f) {
		t.Errorf("the baseline hides %d findings, or a new entry would hash the secret", masked.Baselined)
	}
}
