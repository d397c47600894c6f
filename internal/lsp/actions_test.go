package lsp

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/testkit"
)

const (
	// throughTry and overIDs have unsafe fixes, and race has safe ones.
	throughTry = `variable "m" {}
resource "terraform_data" "rule" { for_each = try(var.m.rules, {}) } # é😀
`
	overIDs = `resource "terraform_data" "disk" {}
resource "terraform_data" "backup" {
  for_each = toset([terraform_data.disk.id])
  input    = each.key
}
`
	race = `resource "aws_iam_role" "worker" { name = "worker" }
resource "aws_iam_role_policy" "a" { /* 😀 */ role = "worker" }
resource "aws_iam_role_policy" "b" { role = "worker" }
`
)

func passesRules(source string) string {
	return strings.Replace(caller(source), "name   = terraform_data.a.id", "m      = { rules = { web = terraform_data.a.id } }", 1)
}

func (e *editor) actions(name string, at position, only string) []codeAction {
	fields := fmt.Sprintf(`"range": %s, "context": {"only": [%s]}, `, marshal(span{at, at}), only)
	return decoded[[]codeAction](e.t, e.result("textDocument/codeAction", e.about(name, fields)))
}

func (e *editor) onlyAction(name string, at position, only string) codeAction {
	e.t.Helper()
	actions := e.actions(name, at, only)
	if len(actions) != 1 {
		e.t.Fatalf("got %s", marshal(actions))
	}
	return actions[0]
}

func TestASafeFixChangesOnlyItsOwnFinding(t *testing.T) {
	e := start(t, map[string]string{"main.tf": ""})
	e.open("main.tf")
	unsaved := strings.ReplaceAll(race, "\n", "\r\n")
	e.set("main.tf", unsaved)
	actions := e.actions("main.tf", position{1, 0}, "")
	if len(actions) != 2 || actions[1].IsPreferred || !strings.Contains(actions[1].Title, "depends_on") {
		t.Fatalf("got %s", marshal(actions))
	}
	action := actions[0]
	change := action.Edit.DocumentChanges[0]
	if !action.IsPreferred || action.Kind != quickFix || action.Diagnostics[0].Code != "missing-dependency" || *change.TextDocument.Version != 2 {
		t.Errorf("got %s", marshal(action))
	}
	want := strings.Replace(unsaved, `role = "worker"`, "role = aws_iam_role.worker.name", 1)
	if got := applied(unsaved, change.Edits); got != want {
		t.Errorf("got %q", got)
	}
	if actions := e.actions("main.tf", position{0, 0}, ""); len(actions) > 0 {
		t.Errorf("a line without a finding has %s", marshal(actions))
	}
}

func TestAnUnsafeFixIsLabelledAndLeftOutOfFixAll(t *testing.T) {
	e := connect(t, testkit.Tree(t, map[string]string{"main.tf": race + overIDs, "other.tf": strings.NewReplacer("worker", "other", `"a"`, `"c"`, `"b"`, `"d"`).Replace(race)}), Options{}).initialize(`{}`)
	e.open("main.tf")
	action := e.onlyAction("main.tf", e.at("main.tf", "toset"), `"quickfix"`)
	if action.IsPreferred || !strings.HasSuffix(action.Title, " (unsafe)") {
		t.Errorf("got %s", marshal(action))
	}
	all := e.onlyAction("main.tf", position{}, `"source.fixAll"`).Edit.Changes
	if len(all) != 1 {
		t.Errorf("got %s", marshal(all))
	}
	e.set("main.tf", applied(e.texts["main.tf"], all[e.uri("main.tf")]))
	e.expect("main.tf", "unknown-for-each")
	e.set("main.tf", applied(e.texts["main.tf"], e.onlyAction("main.tf", e.at("main.tf", "toset"), "").Edit.Changes[e.uri("main.tf")]))
	e.expect("main.tf")
}

func TestAFixInAClosedFileWithAByteOrderMark(t *testing.T) {
	module := strings.Replace(throughTry, "variable \"m\" {}\n", "", 1)
	e := start(t, map[string]string{"main.tf": passesRules("./m"), "m/in.tf": `variable "m" {}`, "m/main.tf": byteOrderMark + module})
	e.open("main.tf")
	change := e.onlyAction("main.tf", e.expect("main.tf", "unknown-for-each")[0].Range.Start, "").Edit.DocumentChanges[0]
	got, want := applied(module, change.Edits), strings.Replace(module, "try(var.m.rules, {})", `lookup(var.m, "rules", {})`, 1)
	if got != want || change.TextDocument != (versionedDocument{URI: e.uri("m/main.tf")}) {
		t.Errorf("%+v becomes %q", change.TextDocument, got)
	}
	if onDisk, _ := os.ReadFile(e.dir + "/m/main.tf"); string(onDisk) != byteOrderMark+module {
		t.Error("the server wrote the file")
	}

	// A fix is for the file as it is now, even before the next look at the disk.
	testkit.Write(t, e.dir+"/m/main.tf", "# moved\n"+module)
	change = e.onlyAction("main.tf", e.at("main.tf", "terraform_data.a.id"), "").Edit.DocumentChanges[0]
	if got := applied("# moved\n"+module, change.Edits); got != "# moved\n"+want {
		t.Errorf("got %q", got)
	}
}

func TestNoFixInADownloadedFileThatIsOpen(t *testing.T) {
	const downloaded = ".data/modules/m/main.tf"
	dir := testkit.Tree(t, map[string]string{
		"main.tf": `module "m" { source = "acme/m/aws" }`, downloaded: overIDs,
		".data/modules/modules.json": strings.Replace(manifest, ".terraform/", ".data/", 1),
	})
	e := connect(t, dir, Options{Check: check.Options{Load: config.Options{DataDir: ".data"}}}).initialize(richClient)
	e.open("main.tf")
	e.expect("main.tf", "unknown-for-each")
	e.open(downloaded)
	if actions := e.actions(downloaded, e.at(downloaded, "toset"), ""); len(actions) > 0 {
		t.Errorf("got %s", marshal(actions))
	}
}

func TestNoFixForADownloadedModuleOrForTextThatDoesNotLoad(t *testing.T) {
	e := start(t, map[string]string{
		"main.tf": passesRules("acme/m/aws"), ".terraform/modules/m/main.tf": throughTry, ".terraform/modules/modules.json": manifest,
		"other/main.tf": race,
	})
	e.open("main.tf")
	if actions := e.actions("main.tf", e.expect("main.tf", "unknown-for-each")[0].Range.Start, `"quickfix", "source"`); len(actions) > 0 {
		t.Errorf("got %s", marshal(actions))
	}
	e.open("other/main.tf")
	if len(e.actions("other/main.tf", position{1, 0}, "")) == 0 {
		t.Error("the text that loads has no fix")
	}
	e.set("other/main.tf", race+"locals {")
	if actions := e.actions("other/main.tf", position{1, 0}, ""); len(actions) > 0 {
		t.Errorf("got %s", marshal(actions))
	}
}

func TestAFixThatHoldsOnlyForTheValuesAtHandIsNotPreferred(t *testing.T) {
	e := start(t, map[string]string{"main.tf": `variable "env" { default = "dev" }
resource "aws_iam_role" "r" { name = "app-${var.env}" }
resource "aws_iam_role_policy" "p" { role = "app-dev" }
`})
	e.open("main.tf")
	actions := e.actions("main.tf", e.at("main.tf", "app-dev"), "")
	if len(actions) != 2 || !actions[0].IsPreferred || !strings.Contains(actions[0].Title, "depends_on") ||
		actions[1].IsPreferred || !strings.HasSuffix(actions[1].Title, "(unsafe)") {
		t.Errorf("got %s", marshal(actions))
	}
}
