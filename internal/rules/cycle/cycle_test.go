package cycle

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/ruletest"
)

func onlyCycle(t *testing.T, files map[string]string) finding.Finding {
	t.Helper()
	findings := inRoot(ruletest.Analyze(t, engine.Terraform, files)).Findings
	if len(findings) != 1 {
		t.Fatalf("got %d findings, want 1: %v", len(findings), findings)
	}
	return findings[0]
}

func TestCycleIsToldAsOneLoop(t *testing.T) {
	found := onlyCycle(t, ruletest.QueueRoot("in = local.all.queue_name", "locals { all = module.m }"))
	got := []string{found.Message}
	for _, step := range found.Trace {
		got = append(got, fmt.Sprintf("%d: %s", step.Location.Line, step.Message))
	}
	want := "dependency cycle: `local.all` waits for everything in `module.m`, and part of that module waits for it\n" +
		"5: `local.all` waits for everything in `module.m`, including `module.m.var.in`\n" +
		"3: the input `in` of `module.m` waits for `local.all`"
	if strings.Join(got, "\n") != want {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), want)
	}
}

func TestCycleFixes(t *testing.T) {
	const user = "resource \"terraform_data\" \"u\" {\n  depends_on = [%s]\n}"
	for _, test := range []struct {
		name, argument, rest, mended string
		safe                         bool
	}{
		{"local", "in = local.all.queue_name", "locals { all = module.m }", "all = { queue_name = module.m.queue_name }", true},
		{"another reader needs a late output", "in = local.all.queue_name",
			"locals { all = module.m }\noutput \"o\" { value = local.all.policy }", "in = module.m.queue_name", true},
		{"local in depends_on", "in = local.all.queue_name",
			"locals { all = module.m }\n" + fmt.Sprintf(user, "local.all.queue_name"), "all = { queue_name", false},
		{"narrowed", "in = terraform_data.u.id", fmt.Sprintf(user, "module.m"), "depends_on = [module.m.queue_name]", false},
		{"removed", "depends_on = [local.name]", "locals { name = module.m.queue_name }", "\"./m\"\n}", false},
		{"renamed", "in = module.m.queue_id", "", "in = module.m.queue_name", false},
	} {
		t.Run(test.name, func(t *testing.T) {
			files := ruletest.QueueRoot(test.argument, test.rest)
			fixes := onlyCycle(t, files).Fixes
			if len(fixes) != 1 || fixes[0].Safe != test.safe {
				t.Fatalf("got %v, want one fix with Safe = %t", fixes, test.safe)
			}
			files["main.tf"] = ruletest.AfterEdits(files["main.tf"], fixes[0].Edits)
			if left := inRoot(ruletest.Analyze(t, engine.Terraform, files)).Findings; len(left) > 0 || !strings.Contains(files["main.tf"], test.mended) {
				t.Errorf("want %q and no cycle, got %v in\n%s", test.mended, left, files["main.tf"])
			}
		})
	}
}

func TestFurtherCutsShareTheFinding(t *testing.T) {
	// Every local reads both others, so no single cut is enough.
	found := onlyCycle(t, map[string]string{"main.tf": "locals {\na = [local.b, local.c]\nb = [local.a, local.c]\nc = [local.a, local.b]\n}"})
	if last := found.Trace[len(found.Trace)-1].Message; !strings.HasPrefix(last, "another loop remains") || found.Fixes != nil {
		t.Errorf("got the last step %q and the fixes %v", last, found.Fixes)
	}
}

func TestCycleInDownloadedModuleStandsOnTheCall(t *testing.T) {
	found := onlyCycle(t, map[string]string{
		"main.tf":                         `module "m" { source = "a/b/c" }`,
		".terraform/modules/modules.json": `{"Modules": [{"Key": "m", "Source": "registry.terraform.io/a/b/c", "Dir": ".terraform/modules/m"}]}`,
		".terraform/modules/m/code.tf":    "locals {\na = local.b\nb = local.a\n}",
	})
	if filepath.Base(found.Location.File) != "main.tf" || len(found.Trace) != 2 {
		t.Errorf("got %v", found)
	}
}

func BenchmarkCycleOfManyResources(b *testing.B) {
	const size = 20000
	var text strings.Builder
	for i := range size {
		fmt.Fprintf(&text, "resource \"x\" \"r%d\" { a = [x.r%d.id, x.r%d.id] }\n", i, (i+1)%size, (i*7+3)%size)
	}
	a := ruletest.Analyze(b, engine.Terraform, map[string]string{"main.tf": text.String()})
	for b.Loop() {
		inRoot(a)
	}
}
