package why

import (
	"encoding/json"
	"strings"
	"testing"

	"firstapply/internal/analysis"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

var sample = map[string]string{
	"main.tf": `
variable "env" { type = string }
variable "flag" { type = bool }
resource "terraform_data" "a" { input = "x" }
resource "terraform_data" "two" {
  count = 2
  input = count.index == 0 ? terraform_data.a.id : "x"
}
resource "terraform_data" "none" { count = 0 }
resource "terraform_data" "stop" { count = length(terraform_data.a.id) }
resource "acme_thing" "x" {}
data "aws_caller_identity" "now" {}
data "aws_caller_identity" "late" { depends_on = [terraform_data.a] }
data "aws_iam_role" "direct" { name = terraform_data.a.input }
data "aws_iam_role" "unknown" { name = local.mixed.id }
locals {
  mixed  = { name = "shop-${var.env}", id = terraform_data.a.id, port = 80, ids = terraform_data.two[*].id }
  maybe  = var.flag ? terraform_data.a.id : "none"
  prefix = "id-${terraform_data.a.id}"
  now    = timestamp()
  bad    = 1 + "x"
  p      = local.q
  q      = local.p
  after  = local.p
  far    = module.gone.y
}
module "m" {
  source   = "./m"
  for_each = toset(["a", "b"])
  id       = each.key == "a" ? terraform_data.a.id : "x"
}
module "gone" {
  source = "acme/x/aws"
  x      = terraform_data.a.id
}
output "o" { value = module.m["a"].id }
check "c" {
  assert {
    condition     = var.flag
    error_message = "no"
  }
}
`,
	"m/main.tf": `
variable "id" {}
output "id" { value = var.id }
resource "terraform_data" "inner" {}
`,
}

func why(a *analysis.Analysis, text string) (*Answer, error) {
	address, err := Lookup(a, text)
	if err != nil {
		return nil, err
	}
	return Value(a, address)
}

func TestWhy(t *testing.T) {
	const fromA = "it depends on 'terraform_data.a.id'"
	a := analyse(t, sample)
	for address, want := range map[string]string{
		"local.mixed": "'local.mixed' is only partly known during the plan | 'id': unknown: " + fromA + ", though it is not null" +
			" | 'ids[*]': unknown: it depends on 'terraform_data.two.id', though it is not null | 'name': known to the engine, and not to us | 'port': known",
		"local.mixed.port":            "'local.mixed.port' is known during the plan",
		"var.env":                     "'var.env' is known during the plan, from values that only the engine has",
		"local.maybe":                 "'local.maybe' is not always known during the plan | unknown when 'var.flag' is true: " + fromA + ", though it is not null",
		"local.prefix":                "'local.prefix' is not known until apply | unknown: " + fromA + ", though it is not null and it starts with known text",
		"local.now":                   "'local.now' is not known until apply | unknown: it depends on 'timestamp()', though it is not null",
		"terraform_data.a.input":      "'terraform_data.a.input' is known during the plan",
		"terraform_data.two[1].input": "'terraform_data.two[1].input' is known during the plan",
		"terraform_data.two[*].input": "'terraform_data.two[*].input' is not always known during the plan | unknown in some instances or elements: " + fromA + ", though it is not null",
		`module.m["b"].id`:            `'module.m["b"].id' is known during the plan`,
		`module.m["a"].var.id`:        `'module.m["a"].var.id' is not known until apply | unknown: ` + fromA + ", though it is not null",

		"terraform_data.two[2]": "'terraform_data.two[2]' has no value: the 'count' of 'terraform_data.two' makes no such instance",
		"terraform_data.none":   "'terraform_data.none' has no value: the 'count' of 'terraform_data.none' makes no such instance",
		`module.m["z"].id`:      `'module.m["z"].id' has no value: the 'for_each' of 'module.m' makes no such instance`,
		"terraform_data.stop":   "'terraform_data.stop' has no value: the plan stops at the 'count' of 'terraform_data.stop', which depends on 'terraform_data.a.id'",
		"local.p":               "'local.p' has no value: it lies on a cycle, so no engine evaluates it",
		"local.after":           "'local.after' has no value: it waits for a cycle, so no engine evaluates it",

		"local.bad":        "cannot tell whether the plan knows all of 'local.bad' | undecided: an operand has the wrong type or is null at main.tf:21",
		"acme_thing.x.id":  "'acme_thing.x.id' is not known until apply | unknown: it depends on 'acme_thing.x.id'",
		"acme_thing.x.url": "cannot tell whether the plan knows all of 'acme_thing.x.url' | undecided: the catalog lacks 'acme_thing'",
		"local.far":        "cannot tell whether the plan knows all of 'local.far' | undecided: 'module.gone' is not installed",

		"data.aws_caller_identity.now.arn": "'data.aws_caller_identity.now.arn' is known during the plan, from values that only the engine has" +
			" | it is read during the plan: its arguments are known, and it waits for nothing that is yet to be applied",
		"data.aws_caller_identity.late": "'data.aws_caller_identity.late' is only partly known during the plan" +
			" | it is read during the apply: its 'depends_on' waits for 'terraform_data.a', which is yet to be applied" +
			" | 'account_id', 'arn', 'id', 'user_id': unknown until 'data.aws_caller_identity.late' is read",
		"data.aws_iam_role.direct.name": "'data.aws_iam_role.direct.name' is known during the plan" +
			" | it is read during the apply: it refers directly to 'terraform_data.a', which is yet to be applied",
	} {
		if answer, err := why(a, address); err != nil {
			t.Errorf("%s: %v", address, err)
		} else {
			expectLines(t, address, answer.Summary(), want)
		}
	}
}

func TestATraceLeadsFromTheSource(t *testing.T) {
	answer, err := why(analyse(t, sample), "output.o")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, step := range answer.FirstTrace() {
		got = append(got, step.Location.File+": "+step.Message)
	}
	expectLines(t, "output.o", got, "main.tf: 'id' is not known until this object is created | main.tf: enters 'module.m' as 'id'"+
		" | m/main.tf: leaves 'module.m' as the output 'id' | main.tf: becomes the output 'o'")
}

func TestWhyReference(t *testing.T) {
	a := analyse(t, sample)
	for text, want := range map[string]State{
		"local.mixed.id": Unknown, `module.m["b"].id`: Known, "module.gone.y": Undecided,
		"output.o": "", "local.nothing": "", "path.module": "", "var": "",
	} {
		reference, _ := hclsyntax.ParseTraversalAbs([]byte(text), "typed.tf", hcl.InitialPos)
		var got State
		if answer := Reference(a, a.Config.Root, reference); answer != nil {
			got = answer.State
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestNoAnswerHoldsAValue(t *testing.T) {
	a := analyse(t, map[string]string{
		"main.tf": `
variable "given" {}
variable "word" {}
variable "secret" {
  sensitive = true
  default   = { hunter2 = "hunter2" }
}
resource "terraform_data" "a" {}
resource "terraform_data" "each" { for_each = var.given }
locals {
  given   = { for k, v in var.given : k => terraform_data.a.id }
  secret  = { for k, v in var.secret : k => terraform_data.a.id }
  marked  = sensitive({ hunter2 = "x" })
  read    = { for k, v in jsondecode(file("data.json")) : k => terraform_data.a.id }
  prefix  = "${var.word}-${terraform_data.a.id}"
  failed  = tonumber(var.word)
  missing = var.given[var.word]
  no_file = file(var.word)
  pattern = regex("(${var.word}", "x")
  whole   = terraform_data.each
}`,
		"terraform.tfvars": "given = { hunter2 = \"hunter2\" }\nword = \"hunter2x\"",
		"data.json":        `{"hunter2": 1}`,
	})
	for _, address := range append(Complete(a, ""), "local.given.hunte", "local.secret.hunte", "local.marked.hunte") {
		answer, err := why(a, address)
		text, _ := json.Marshal(answer)
		if err != nil {
			text = []byte(err.Error())
		}
		if strings.Contains(string(text), "hunter2") {
			t.Errorf("%s: %s", address, text)
		}
	}
}
