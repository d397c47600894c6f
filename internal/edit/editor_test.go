package edit_test

import (
	"strings"
	"testing"

	"firstapply/internal/edit"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/ruletest"
)

func TestDependsOnEdits(t *testing.T) {
	const add, remove = true, false
	for _, test := range []struct {
		name          string
		add           bool
		before, after string
	}{
		{"empty block", add, "{}", "{\n  depends_on = [x.b]\n}"},
		{"one-line block", add, "{ input = 1 }", "{\n  input = 1\n\n  depends_on = [x.b]\n}"},
		{"open block", add, "{\n  input = 1 # why\n}", "{\n  input = 1 # why\n\n  depends_on = [x.b]\n}"},
		{"empty list", add, "{\n  depends_on = []\n}", "{\n  depends_on = [x.b]\n}"},
		{"listed already", add, "{\n  depends_on = [x.b]\n}", "{\n  depends_on = [x.b]\n}"},
		{"comments realign", add,
			"{\n  input      = 1     # one\n  depends_on = [x.a] # two\n}",
			"{\n  input      = 1          # one\n  depends_on = [x.a, x.b] # two\n}"},
		{"tall list", add, "{\n  depends_on = [\n    x.a # why\n  ]\n}", "{\n  depends_on = [\n    x.a, # why\n    x.b,\n  ]\n}"},
		{"first entry", remove, "{\n  depends_on = [x.b, x.a]\n}", "{\n  depends_on = [x.a]\n}"},
		{"last entry", remove, "{\n  depends_on = [x.a, x.b]\n}", "{\n  depends_on = [x.a]\n}"},
		{"own line", remove, "{\n  depends_on = [\n    x.b,\n    x.a,\n  ]\n}", "{\n  depends_on = [\n    x.a,\n  ]\n}"},
		{"neighbours realign", remove, "{\n  input      = 1\n  depends_on = [x.b]\n}", "{\n  input = 1\n}"},
		{"unformatted stays", remove, "{\n  input  =  1\n  depends_on = [x.b]\n}", "{\n  input  =  1\n}"},
		{"blank line goes", remove, "{\n  input = 1\n\n  depends_on = [x.b]\n}", "{\n  input = 1\n}"},
		{"comments stay", remove, "{\n  depends_on = [\n    x.b, # why\n  ]\n}", "{\n  # why\n}"},
		{"from one line", remove, "{ depends_on = [x.b] }", "{}"},
	} {
		for _, ending := range []string{"\n", "\r\n"} {
			file := func(block string) string {
				return strings.ReplaceAll("\ufeff# é\nresource \"terraform_data\" \"r\" "+block+"\n", "\n", ending)
			}
			cfg := ruletest.Analyze(t, engine.Terraform, map[string]string{"main.tf": file(test.before)}).Config
			resource, e := cfg.Root.Resources.All()[0], edit.New(cfg)
			splices := e.AddDependsOn(resource.Span, resource.DependsOn, "x.b")
			if !test.add {
				for _, entry := range resource.DependsOn.Entries {
					if cfg.Text(entry.Range()) == "x.b" {
						splices = e.RemoveEntries(resource.DependsOn.Argument, entry.Range())
					}
				}
			}
			if got := ruletest.AfterEdits(file(test.before), editsOf(e, splices)); got != file(test.after) {
				t.Errorf("%s: got %q, want %q", test.name, got, file(test.after))
			}
		}
	}
}

func TestJSONIsNotEdited(t *testing.T) {
	cfg := ruletest.Analyze(t, engine.Terraform, map[string]string{"main.tf.json": `{"resource": {"terraform_data": {"r": {}}}}`}).Config
	e := edit.New(cfg)
	if edits := editsOf(e, e.AddDependsOn(cfg.Root.Resources.All()[0].Span, nil, "x.b")); edits != nil {
		t.Errorf("got %v", edits)
	}
}

func editsOf(e *edit.Editor, splices []edit.Splice) []finding.Edit {
	for _, fix := range e.Fix("", true, splices...) {
		return fix.Edits
	}
	return nil
}
