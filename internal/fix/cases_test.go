package fix

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
)

func checkerOf(dir string, kind engine.Kind) Checker {
	checker := check.New(config.Disk{}, check.Options{Load: config.Options{Engine: kind}})
	return func(fsys config.FileSystem) *check.Result { return checker.WithFS(fsys).Root(dir) }
}

func mustMend(t *testing.T, fsys config.FileSystem, checker Checker, options Options) *Outcome {
	t.Helper()
	outcome, err := Mend(fsys, checker, options)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func caseDirs(t *testing.T, groups ...string) (dirs []string) {
	t.Helper()
	for _, group := range groups {
		found, _ := filepath.Glob("../../testdata/cases/" + group + "/*/verdict.json")
		if len(found) == 0 {
			t.Fatalf("no cases in %s", group)
		}
		for _, name := range found {
			dirs = append(dirs, filepath.ToSlash(filepath.Dir(name)))
		}
	}
	return dirs
}

func TestCases(t *testing.T) {
	for _, dir := range caseDirs(t, "*") {
		for _, kind := range []engine.Kind{engine.Terraform, engine.OpenTofu} {
			t.Run(strings.TrimPrefix(dir, "../../testdata/cases/")+"/"+string(kind), func(t *testing.T) {
				for _, unsafe := range []bool{false, true} {
					mendCase(t, checkerOf(dir, kind), unsafe)
				}
			})
		}
	}
}

func mendCase(t *testing.T, checker Checker, unsafe bool) {
	outcome := mustMend(t, config.Disk{}, checker, Options{Unsafe: unsafe})
	// An `ok-` case may have a note, which has its fix.
	if len(outcome.Before.Findings) == 0 && len(outcome.Changes) > 0 {
		t.Errorf("changes %s", outcome.Changes[0].Name)
	}
	mended := config.Overlay{Base: config.Disk{}, Files: map[string][]byte{}}
	for _, change := range outcome.Changes {
		mended.Files[change.Path] = change.After
		if before, _ := os.ReadFile(change.Path); bytes.Equal(format(before), before) && !bytes.Equal(format(change.After), change.After) {
			t.Errorf("%s is no longer formatted", change.Name)
		}
	}
	again := mustMend(t, mended, checker, Options{Unsafe: unsafe})
	if len(again.Changes) > 0 {
		t.Errorf("a second run changes %s", again.Changes[0].Name)
	}
	before, after := outcome.Before.Findings, again.Before.Findings
	for _, f := range before {
		offered := slices.ContainsFunc(outcome.Before.EditableFixes(f), func(fix finding.Fix) bool { return fix.Safe || unsafe })
		if offered && slices.ContainsFunc(after, func(left finding.Finding) bool { return identify(left) == identify(f) }) {
			t.Errorf("offers a fix that leaves: %s (dropped: %v)", f.Message, outcome.Dropped)
		}
	}
	for _, f := range after {
		if f.Severity == finding.Error && !slices.ContainsFunc(before, func(old finding.Finding) bool { return continues(f, old) }) {
			t.Errorf("a new error: %s", f.Message)
		}
	}
}

func TestMostRacesAndPrematureReadsGetAFix(t *testing.T) {
	var failing, fixed int
	for _, dir := range caseDirs(t, "missing", "read") {
		if strings.HasPrefix(filepath.Base(dir), "ok-") {
			continue
		}
		if failing++; len(mustMend(t, config.Disk{}, checkerOf(dir, engine.Terraform), Options{Unsafe: true}).Applied) > 0 {
			fixed++
		}
	}
	if t.Logf("%d of %d", fixed, failing); fixed*100 < failing*80 {
		t.Error("fewer than 80% get a fix")
	}
}
