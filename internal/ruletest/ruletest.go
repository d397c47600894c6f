// Package ruletest holds what the tests of several rules need.
package ruletest

import (
	"slices"
	"testing"

	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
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
