package sequence_test

import (
	"strings"
	"testing"

	"firstapply/internal/addr"
	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/state"
	"firstapply/internal/testkit"
)

func data(name string, arguments ...string) string {
	return "resource \"terraform_data\" \"" + name + "\" {\n" + strings.Join(arguments, "\n") + "\n}\n"
}

func call(name string, arguments ...string) string {
	return "module \"" + name + "\" {\nsource = \"./" + name + "\"\n" + strings.Join(arguments, "\n") + "\n}\n"
}

func perID(name string) string { return "for_each = toset([terraform_data." + name + ".id])" }

const postponed = `
data "terraform_remote_state" "d" {
  backend    = "local"
  depends_on = [module.m]
}
resource "terraform_data" "counted" { count = data.terraform_remote_state.d.outputs.size }
`

func TestStepsInsideARoot(t *testing.T) {
	for name, row := range map[string]struct {
		files files
		want  string
	}{
		"one go": {files{"main.tf": data("a") + data("b", "input = terraform_data.a.id")}, "1 ."},
		"a chain": {
			files{"main.tf": data("a") + data("b", perID("a")) + data("c", "for_each = toset([for b in terraform_data.b : b.id])")},
			"1 . a; 2 . b; 3 .",
		},
		"what shows only later goes into an earlier step": {
			files{"main.tf": data("a") + data("x") + data("b", perID("a")) +
				data("c", `for_each = toset([for key in keys(terraform_data.b) : "${key}${terraform_data.x.id}"])`)},
			"1 . a x; 2 .",
		},
		"what a target waits for is left out": {
			files{"main.tf": data("a") + data("b", "input = terraform_data.a.id") + data("c", perID("a")) + data("d", perID("b"))},
			"1 . b; 2 .",
		},
		"but not behind a block without instances": {
			files{"main.tf": data("a") + data("none", "count = 0", "input = terraform_data.a.id") +
				data("b", "input = terraform_data.none") + data("c", perID("a")) + data("d", perID("b"))},
			"1 . a b; 2 .",
		},
		"nor behind a variable that nothing uses": {
			files{
				"main.tf":   data("a") + call("m", "unused = terraform_data.a.id") + postponed,
				"m/main.tf": `variable "unused" {}` + "\n" + data("r") + data("s") + data("t"),
			},
			"1 . data.terraform_remote_state.d a; 2 .",
		},
		"keys inside a repeated module": {
			files{"main.tf": call("m", "count = 2"), "m/main.tf": data("a") + data("b", perID("a"))},
			"1 . module.m[0].a module.m[1].a; 2 .",
		},
		"keys that stand beside new values": {
			files{"main.tf": data("a") + data("b", perID("a")) + call("m", "for_each = { x = terraform_data.a.id }"),
				"m/main.tf": data("r") + data("s", perID("r")) + data("t", "for_each = toset([for s in terraform_data.s : s.id])")},
			`1 . module.m["x"].r; 2 . module.m["x"].s; 3 .`,
		},
		"the whole call where its keys are new": {
			files{
				"main.tf":   data("a") + call("m", perID("a")) + data("c", "for_each = toset([for m in module.m : m.id])"),
				"m/main.tf": data("r") + `output "id" { value = terraform_data.r.id }`,
			},
			"1 . a; 2 . module.m; 3 .",
		},
		"none where that call fails too": {
			files{"main.tf": data("a") + call("m", perID("a")), "m/main.tf": data("r") + data("s", perID("r"))},
			"none: the `for_each` of `module.m.s` depends on `module.m.r.id`, which is not known until apply, " +
				"and to apply `module.m.r` first takes a `-target` with each key of `module.m`, which we do not know or may not print",
		},
		"none for what changes in every run": {
			files{"main.tf": data("a", "triggers_replace = timestamp()") + data("b", perID("a"))},
			"none: the `for_each` of `b` depends on `a.id`, which is not known until apply, and no earlier apply changes that",
		},
		"a lookup of what the run creates": {
			files{"main.tf": "resource \"aws_sqs_queue\" \"q\" { name = \"orders\" }\ndata \"aws_sqs_queue\" \"q\" { name = \"orders\" }"},
			"1 . aws_sqs_queue.q; 2 .",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(testkit.Tree(t, row.files))
			if got := strings.ReplaceAll(outline(sequenceOf(t, check.Options{}, false)), "terraform_data.", ""); got != row.want {
				t.Errorf("got  %s\nwant %s", got, row.want)
			}
		})
	}
}

func TestStepsFromARevision(t *testing.T) {
	root := func(version string) string {
		return data("a", "triggers_replace = "+version) + data("b", perID("a")) +
			data("c", "for_each = toset([for b in terraform_data.b : b.id])") +
			data("kept") + data("d", perID("kept"))
	}
	t.Chdir(testkit.Tree(t, files{"main.tf": root("2")}))
	base := &check.Base{Name: "main", FS: config.Overlay{Files: map[string][]byte{"main.tf": []byte(root("1"))}}}
	got := outline(sequenceOf(t, check.Options{Base: base}, false))
	if got != "1 . terraform_data.a; 2 . terraform_data.b; 3 ." {
		t.Errorf("got %s", got)
	}
}

func TestStepsOfAChange(t *testing.T) {
	stored := func(name, attributes string) string {
		return `{"mode": "managed", "type": "terraform_data", "name": "` + name + `",
			"provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [{"attributes": {` + attributes + `}}]}`
	}
	snapshot, err := state.ReadState("state", strings.NewReader(`{"version": 4, "resources": [`+stored("a", `"id": "1"`)+","+
		stored("b", `"id": "2", "triggers_replace": {"value": "1", "type": "string"}`)+","+stored("follower", `"id": "3"`)+`]}`), 0)
	testkit.Must(t, err)
	t.Chdir(testkit.Tree(t, files{"main.tf": data("a") + data("b", "triggers_replace = terraform_data.a.id") +
		data("follower", "lifecycle { replace_triggered_by = [terraform_data.a] }") + data("c", perID("b"))}))
	if got := outline(sequenceOf(t, check.Options{Snapshot: snapshot}, false)); got != "1 ." {
		t.Errorf("with nothing replaced: %s", got)
	}
	replaced, _ := addr.Parse("terraform_data.a")
	// A later run would no longer replace the follower.
	const want = "1 . terraform_data.b terraform_data.follower terraform_data.a; 2 ."
	if got := outline(sequenceOf(t, check.Options{Snapshot: snapshot, Replace: []addr.Address{replaced}}, false)); got != want {
		t.Errorf("got %s", got)
	}
}
