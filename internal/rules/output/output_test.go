package output

import (
	"slices"
	"testing"

	"firstapply/internal/engine"
	"firstapply/internal/ruletest"
)

// Each verdict is that of both engines.
func TestWhereAMissingOutputFails(t *testing.T) {
	const keyed = `for_each = toset(["a"])`
	for _, test := range []struct {
		call, body string
		fails      bool
	}{
		{"", "input = module.m.nope", true},
		{"", "count = 0\ninput = module.m.nope", true},
		{"", `input = module.m["nope"]`, true},
		{"", "input = (module.m).nope", true},
		{"", "input = local.all.nope", true},
		{"", "input = false ? 1 : module.m.nope", true},
		{"", "input = true ? 1 : module.m.nope", false},
		{"", "input = module.m.nope || true", false},
		{"", "input = try(module.m.nope, 1)", false},
		{"", "input = [for x in [] : module.m.nope]", false},
		{"", "input = [for x in [1] : module.m.nope]", true},
		{"", "input = [for x in [1] : module.m.nope if x == 2]", false},
		{"", "input = [for x in [1] : x if module.m.nope]", true},
		{keyed, "input = { for k, v in module.m : k => v.nope }", true},
		{keyed, "input = [for v in local.all : v.nope]", true},
		{keyed, "input = [for v in module.m : v.policy]", false},
		{keyed, "input = [for v in values(module.m) : try(v.nope, 1)]", false},
		{keyed, "input = [for v in module.m : [for v in [{ nope = 1 }] : v.nope]]", false},
		{"count = 0", "input = [for v in module.m : v.nope]", false},
		{"", "input = [for v in module.m : can(v.nope)]", false},
		{"", "depends_on = [module.m.nope]", false},
		{"", "connection { host = module.m.nope }", false},
		{"count = 0", "input = module.m[*].nope", true},
		{"count = 1", "count = 1\ninput = module.m[count.index].nope", true},
		{keyed, "input = module.m.a.policy", false},
		{keyed, "input = module.m.a.nope", true},
		{keyed, "for_each = module.m\ninput = each.value.nope", true},
		{keyed, "for_each = local.all\ninput = [each.value.policy, each.value[\"nope\"]]", true},
		{keyed, "for_each = module.m\ninput = [each.value.policy, try(each.value.nope, 1), [for each in [{ value = { x = 1 } }] : each.value.x]]", false},
		{"for_each = {}", "for_each = module.m\ninput = each.value.nope", false},
		{keyed, "input = values(module.m)[*].nope", true},
	} {
		for _, kind := range []engine.Kind{engine.Terraform, engine.OpenTofu} {
			files := ruletest.QueueRoot(test.call, "locals { all = module.m }\nresource \"terraform_data\" \"u\" {\n"+test.body+"\n}")
			if findings := undeclaredOutput(ruletest.Analyze(t, kind, files)).Findings; len(findings) > 0 != test.fails {
				t.Errorf("%s: %q with %q gives %v", kind, test.body, test.call, findings)
			}
		}
	}
}

func TestMissingOutputInDynamicContent(t *testing.T) {
	for collection, fails := range map[string]bool{"[1]": true, "[]": false, "var.unset": false} {
		files := ruletest.QueueRoot("", `variable "unset" { type = list(number) }
resource "tls_cert_request" "r" {
  dynamic "subject" {
    for_each = `+collection+`
    content { common_name = module.m.nope }
  }
}`)
		if findings := undeclaredOutput(ruletest.Analyze(t, engine.Terraform, files)).Findings; len(findings) > 0 != fails {
			t.Errorf("a block for each of %s gives %v", collection, findings)
		}
	}
}

func TestMissingOutputIsOneFinding(t *testing.T) {
	files := ruletest.QueueRoot("in = module.m.queue_id", `output "o" { value = module.m.queue_id }`)
	if findings := undeclaredOutput(ruletest.Analyze(t, engine.Terraform, files)).Findings; len(findings) > 0 {
		t.Errorf("under Terraform it is a cycle, but got %v", findings)
	}
	findings := undeclaredOutput(ruletest.Analyze(t, engine.OpenTofu, files)).Findings
	if len(findings) != 1 {
		t.Fatalf("got %v", findings)
	}
	found := findings[0]
	if found.Message != "`module.m` has no output named `queue_id`" || found.Help != "the nearest name is `queue_name`" || len(found.Trace) != 2 {
		t.Errorf("got %v", found)
	}
	want := ruletest.QueueRoot("in = module.m.queue_name", `output "o" { value = module.m.queue_name }`)["main.tf"]
	if got := ruletest.AfterEdits(files["main.tf"], found.Fixes[0].Edits); got != want || found.Fixes[0].Safe {
		t.Errorf("the fix must be unsafe, and gives\n%s", got)
	}
}

func TestNearestOutputs(t *testing.T) {
	module := ruletest.Analyze(t, engine.Terraform, ruletest.QueueRoot("", "")).Config.Root.Children["m"]
	for name, want := range map[string][]string{"polcy": {"policy"}, "name": {"queue_name"}, "topic_name": nil, "arn": nil} {
		if got := nearestOutputs(module, name); !slices.Equal(got, want) {
			t.Errorf("nearest to %s: got %v, want %v", name, got, want)
		}
	}
}
