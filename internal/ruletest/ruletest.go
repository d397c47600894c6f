// Package ruletest holds what the tests of several rules need.
package ruletest

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/state"
	"firstapply/internal/testkit"
)

// Analyze writes some files and prepares a first run on them.
func Analyze(t testing.TB, kind engine.Kind, files map[string]string) *analysis.Analysis {
	t.Helper()
	cfg, err := config.NewLoader(config.Disk{}).Load(testkit.Tree(t, files), config.Options{Engine: kind})
	testkit.Must(t, err)
	return analysis.New(cfg, catalog.New(), nil)
}

// AfterEdits applies edits, which must be in order and lie in one file, to that file's text.
func AfterEdits(text string, edits []finding.Edit) string {
	for _, edit := range slices.Backward(edits) {
		text = text[:edit.Location.Byte] + edit.Text + text[edit.Location.EndByte:]
	}
	return text
}

// QueueRoot returns the files of a root that calls QueueModule as module.m, with one more argument.
func QueueRoot(argument, rest string) map[string]string {
	return map[string]string{"main.tf": "module \"m\" {\nsource = \"./m\"\n" + argument + "\n}\n" + rest + "\n", "m/main.tf": QueueModule}
}

// QueueModule has an input, two resources and an output for each.
const QueueModule = `
variable "in" { default = null }
resource "terraform_data" "queue" {}
resource "terraform_data" "policy" { input = var.in }
output "queue_name" { value = terraform_data.queue.id }
output "policy" { value = terraform_data.policy.id }
`

// AnalyzeChange prepares the run that takes a root from one revision of its main.tf to another.
func AnalyzeChange(t testing.TB, before, after string, others map[string]string) *analysis.Analysis {
	t.Helper()
	revision := func(main string) *analysis.Analysis {
		files := map[string]string{"main.tf": main}
		maps.Copy(files, others)
		return Analyze(t, engine.OpenTofu, files)
	}
	base, a := revision(before), revision(after)
	deployment, err := state.Deploy(a.Config, a.Plan.SetBase("the base", base.Config, base.Graph), nil)
	testkit.Must(t, err)
	a.Plan.From(deployment)
	return a
}

// Edited returns a text after some replacements, which are given as pairs and must all apply.
func Edited(t testing.TB, text string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("there is no %q to replace", pair[0])
		}
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

// Expect demands one finding for each want, in order. A want is a severity, a colon and a part of the message.
func Expect(t testing.TB, findings []finding.Finding, wants ...string) {
	t.Helper()
	isMet := func(f finding.Finding, want string) bool {
		severity, part, _ := strings.Cut(want, ": ")
		return string(f.Severity) == severity && strings.Contains(f.Message, part)
	}
	if !slices.EqualFunc(findings, wants, isMet) {
		t.Errorf("want %q, got %d findings", wants, len(findings))
		for _, f := range findings {
			t.Errorf("  %s: %s", f.Severity, f.Message)
		}
	}
}
