package check

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"firstapply/internal/engine"
	"firstapply/internal/finding"
)

// verdict is a case's verdict.json: what each engine did, or why neither was run.
type verdict struct {
	Tofu      outcome `json:"tofu"`
	Terraform outcome `json:"terraform"`
	NotRun    string  `json:"not_run"`
}

// outcome names either the last step that an engine was asked for and passed, or the one at which it failed.
type outcome struct {
	Passes  string `json:"passes"`
	FailsAt string `json:"fails_at"`
	Errors  []struct {
		Summary string `json:"summary"`
	} `json:"errors"`
}

func (o outcome) wellFormed() bool {
	steps := []string{"validate", "plan", "apply"}
	if o.Passes != "" {
		return slices.Contains(steps, o.Passes) && o.FailsAt == ""
	}
	return (o.FailsAt == "init" || slices.Contains(steps, o.FailsAt)) && len(o.Errors) > 0
}

// contradiction says how the expectations of a case disagree with its verdict, or returns nil.
func contradiction(name string, files map[string][]byte) error {
	var v verdict
	if err := json.Unmarshal(files["verdict.json"], &v); err != nil {
		return fmt.Errorf("verdict.json: %w", err)
	}
	clean := strings.HasPrefix(name, "ok-")
	var passed, wantsError, confirmed bool
	for kind, o := range map[engine.Kind]outcome{engine.OpenTofu: v.Tofu, engine.Terraform: v.Terraform} {
		wants := takeWants(maps.Clone(files), kind)
		stops := slices.ContainsFunc(wants, func(w want) bool { return w.severity == finding.Error })
		switch {
		case clean && len(wants) > 0:
			return errors.New("an ok- case expects a finding")
		case v.NotRun != "":
		case !o.wellFormed():
			return fmt.Errorf("verdict.json does not say what %s did", kind)
		case stops && (o.Passes == "plan" || o.Passes == "apply"):
			return fmt.Errorf("an error is expected, but %s passed the %s", kind, o.Passes)
		}
		// A failure at init shows only that the engine lacks the case's syntax, or a provider.
		passed, wantsError = passed || o.Passes != "", wantsError || stops
		confirmed = confirmed || stops && o.FailsAt != "init"
	}
	switch {
	case v.NotRun != "":
	case wantsError && !confirmed:
		return errors.New("an error is expected, but no engine got past init")
	case clean && !passed:
		return errors.New("no engine passed an ok- case")
	}
	return nil
}

func TestCasesAgreeWithTheirVerdicts(t *testing.T) {
	for _, dir := range caseDirs(t) {
		if err := contradiction(filepath.Base(dir), readTree(t, dir)); err != nil {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

func TestAContradictedCaseIsNoticed(t *testing.T) {
	const (
		planned   = `{"passes": "plan"}`
		validated = `{"passes": "validate"}`
		failed    = `{"fails_at": "plan", "errors": [{"summary": "Cycle"}]}`
		unloaded  = `{"fails_at": "init", "errors": [{"summary": "Unsupported block type"}]}`
	)
	both := func(tofu, terraform string) string { return `{"tofu": ` + tofu + `, "terraform": ` + terraform + `}` }
	for _, test := range []struct {
		name, text, verdict string
		agrees              bool
	}{
		{"not json", "", "not json", false},
		{"empty", "", "{}", false},
		{"misspelt", "", both(planned, `{"passes": "plna"}`), false},
		{"confirmed", "# want: cycle error", both(failed, failed), true},
		{"refuted by one", "# want: cycle error", both(failed, planned), false},
		{"for one engine", "# want(tofu): cycle error", both(failed, planned), true},
		{"for the other engine", "# want(terraform): cycle error", both(failed, planned), false},
		{"not planned", "# want: cycle error", both(validated, validated), true},
		{"not loaded", "# want: cycle error", both(unloaded, unloaded), false},
		{"not run", "# want: cycle error", `{"not_run": "provider not available"}`, true},
		{"ok-one-syntax", "", both(planned, unloaded), true},
		{"ok-failed", "", both(failed, failed), false},
		{"ok-expecting", "# want: cycle warning", both(planned, planned), false},
	} {
		files := map[string][]byte{"main.tf": []byte(test.text), "verdict.json": []byte(test.verdict)}
		if err := contradiction(test.name, files); (err == nil) != test.agrees {
			t.Errorf("%s: got %v", test.name, err)
		}
	}
}
