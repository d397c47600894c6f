package eval_test

import (
	"testing"

	"firstapply/internal/config"
	"firstapply/internal/eval"
)

func TestSamples(t *testing.T) {
	const unknown = `(local.id == "" ? 0 : 1)`
	const both = `variable "on" { type = bool }
variable "s" {
  type = string
  validation {
    condition     = !var.on || var.s != ""
    error_message = "No."
  }
}`
	const remote = `data "terraform_remote_state" "r" { backend = "local" }
locals { remote = data.terraform_remote_state.r.outputs }`
	for _, test := range []struct {
		name, declarations, argument string
		outcome                      eval.Outcome
		assumption                   string
	}{
		{"a flag", `variable "on" { type = bool }`, `count = var.on ? ` + unknown + ` : 0`, eval.MayFail, "`var.on` is true"},
		{"a flag that is off", `variable "on" { type = bool }`, `count = var.on ? 0 : ` + unknown, eval.MayFail, "`var.on` is false"},
		{"a flag that does not matter", `variable "on" { type = bool }`, `count = (var.on ? 1 : 2) * ` + unknown, eval.Fails, ""},
		{"a literal", `variable "s" { type = string }`, `count = var.s == "prod" ? ` + unknown + ` : 0`, eval.MayFail, "`var.s` is \"prod\""},
		{"a string that only null spares", `variable "s" { type = string }`, `count = var.s != null ? ` + unknown + ` : 0`, eval.MayFail, "`var.s` is not null"},
		{"a string that fails as null", `variable "s" { type = string }`, `count = var.s == null ? ` + unknown + ` : 0`, eval.MayFail, "`var.s` is null"},
		{"a list that fails as null", `variable "l" { type = list(string) }`, `count = null == var.l ? ` + unknown + ` : 0`, eval.MayFail, "`var.l` is null"},
		{"a null attribute", `variable "o" { type = object({ a = string }) }`, `count = var.o.a == null ? ` + unknown + ` : 0`, eval.MayFail, "`var.o` holds a null"},
		{"a null under a splat", `variable "s" { type = string }`, `for_each = toset([for s in var.s[*] : local.id])`, eval.MayFail, "`var.s` is not null"},
		{"a variable that cannot be null", "variable \"s\" {\ntype = string\nnullable = false\n}", `count = var.s != null ? ` + unknown + ` : 0`, eval.Fails, ""},
		{"a validation that fails on null", "variable \"s\" {\ntype = string\nvalidation {\ncondition = length(var.s) > 0\nerror_message = \"No.\"\n}\n}", `count = var.s != null ? ` + unknown + ` : 0`, eval.Fails, ""},
		{"a literal inside a template", `variable "s" { type = string }`, `count = "${var.s}-eu" == "prod-eu" ? ` + unknown + ` : 0`, eval.MayFail, "`var.s` is \"prod\""},
		{"a literal after a change of case", `variable "s" { type = string }`, `count = upper(var.s) == "PROD" ? ` + unknown + ` : 0`, eval.MayFail, "`var.s` is \"PROD\""},
		{"a prefix that averts it", `variable "s" { type = string }`, `count = startswith(var.s, "prod") ? 0 : ` + unknown, eval.MayFail, "`var.s` is not \"prod\""},
		{"a pattern that may avert it", `variable "s" { type = string }`, `count = length(regexall("^prod", var.s)) > 0 ? 0 : ` + unknown, eval.MayFail, ""},
		{"a key of a map", `variable "s" { type = string }`, `count = { a = 0, b = ` + unknown + ` }[var.s]`, eval.MayFail, "`var.s` is \"b\""},
		{"a key that a sampled map lacks", `variable "m" { type = map(number) }`, `count = try(var.m["size"], ` + unknown + `)`, eval.MayFail, "`var.m` is not empty"},
		{"a bound", `variable "n" { type = number }`, `count = var.n > 10 ? ` + unknown + ` : 0`, eval.MayFail, "`var.n` is 11"},
		{"a length", `variable "l" { type = list(string) }`, `count = length(var.l) == 1 ? ` + unknown + ` : 0`, eval.MayFail, "`var.l` has a length of 1"},
		{"a sensitive variable", "variable \"s\" {\ntype = string\nsensitive = true\n}", `count = var.s == "hunter2" ? ` + unknown + ` : 0`, eval.MayFail, "`var.s` has a value that the configuration tests for"},
		{"a validation that leaves only failing values", "variable \"s\" {\ntype = string\nvalidation {\ncondition = contains([\"a\", \"b\"], var.s)\nerror_message = \"No.\"\n}\n}", `count = var.s == "c" ? 0 : ` + unknown, eval.Fails, ""},
		{"a validation of the format", "variable \"s\" {\ntype = string\nvalidation {\ncondition = length(var.s) < 3\nerror_message = \"No.\"\n}\n}", `count = var.s == "" ? ` + unknown + ` : 0`, eval.MayFail, "`var.s` is \"\""},
		{"flags of an object that differ", `variable "o" { type = object({ a = bool, b = bool }) }`, `count = var.o.a && !var.o.b ? ` + unknown + ` : 0`, eval.MayFail, "`b` is false in `var.o`"},
		{"flags of an object that agree", `variable "o" { type = object({ a = bool, b = bool }) }`, `count = var.o.a == var.o.b ? ` + unknown + ` : 0`, eval.MayFail, "the flags in `var.o` are true and its collections are not empty"},
		{"a flag that is off in a map", `variable "m" { type = map(object({ open = bool })) }`, `for_each = toset([for v in var.m : local.id if !v.open])`, eval.MayFail, "`open` is false in `var.m`"},
		{"two variables that may be equal", "variable \"a\" { type = string }\nvariable \"b\" { type = string }", `count = var.a == var.b ? 0 : ` + unknown, eval.MayFail, ""},
		{"a part of a string", `variable "s" { type = string }`, `count = substr(var.s, 0, 3) == "dev" ? 0 : ` + unknown, eval.MayFail, ""},
		{"a validation of two variables", both, `count = var.on && var.s == "" ? ` + unknown + ` : 0`, eval.Passes, ""},
		{"a validation that another variable can satisfy", both, `count = var.s == "" ? ` + unknown + ` : 0`, eval.MayFail, "`var.s` is \"\""},
		{"no type, used as a flag", `variable "v" {}`, `count = var.v ? ` + unknown + ` : 0`, eval.MayFail, "`var.v` is true"},
		{"no type, compared through a local", "variable \"v\" {}\nlocals { v = var.v }", `count = local.v == "prod" ? ` + unknown + ` : 0`, eval.MayFail, "`var.v` is \"prod\""},
		{"no type, used as a count", "variable \"v\" {}\nresource \"random_pet\" \"p\" { count = var.v }", `for_each = toset(random_pet.p[*].id)`, eval.MayFail, "`var.v` is 3"},
		{"no type, used as a for_each", "variable \"v\" {}\nresource \"random_pet\" \"p\" { for_each = var.v }", `for_each = toset(values(random_pet.p)[*].id)`, eval.MayFail, "`var.v` is not empty"},
		{"no type, and uses that disagree", `variable "v" {}`, `count = var.v == "true" || var.v ? ` + unknown + ` : 0`, eval.Undecided, ""},
		{"no type, and a part that is picked", `variable "v" {}`, `count = length(var.v) > 0 && var.v.on ? ` + unknown + ` : 0`, eval.Undecided, ""},
		{"a lookup in which every key fails", `variable "s" { type = string }`, `count = lookup({ a = 1, b = 2 }, var.s) * ` + unknown, eval.Fails, ""},
		{"a function that refuses a token", `variable "s" { type = string }`, `for_each = { for c in [cidrsubnet(var.s, 8, 1)] : c => 1 if local.id != "" }`, eval.Fails, ""},
		{"a list of ranges from a token", `variable "s" { type = string }`, `count = length(cidrsubnets(var.s, 4, 4)) == 2 ? ` + unknown + ` : 0`, eval.Fails, ""},
		{"a key from remote state and an unknown", remote, `for_each = { "${local.remote.name}-${local.id}" = 1 }`, eval.Fails, ""},
		{"a prefix from remote state", remote, `count = "${local.remote.name}${local.id}" == "" ? 0 : 1`, eval.Passes, ""},
		{"a set from remote state and an unknown", remote, `for_each = toset(concat(local.remote.ids, [local.id]))`, eval.Fails, ""},
		{"a list from remote state and an unknown", remote, `count = length(concat(local.remote.ids, [local.id]))`, eval.Passes, ""},
		{"remote state that try may find missing", remote, `for_each = toset(try(concat(local.remote.ids, [local.id]), ["${local.remote.name}${local.id}"], []))`, eval.Undecided, ""},
		{"the first of such a list", remote, `for_each = toset([concat(local.remote.ids, [local.id])[0]])`, eval.Passes, ""},
		{"a map from remote state and an unknown key", remote, `for_each = merge(local.remote.tags, { (local.id) = 1 })`, eval.Fails, ""},
		{"a provider's function of an unknown", ``, `count = provider::aws::arn_parse(local.id).region == "" ? 0 : 1`, eval.Fails, ""},
		{"a provider's function of a literal", ``, `count = provider::aws::arn_parse("a").region == "" ? 0 : 1`, eval.Passes, ""},
		{"a variable without a type and nothing unknown", `variable "v" {}`, `count = length(var.v)`, eval.Passes, ""},
		{"a set with an untyped member and an unknown one", `variable "v" {}`, `for_each = toset(["a-${var.v}", local.id])`, eval.Fails, ""},
		{"a lookup that may be empty", `data "aws_subnets" "all" {}`, `for_each = toset([for id in data.aws_subnets.all.ids : "${id}-${local.id}"])`, eval.Undecided, ""},
		{"a lookup that is never empty", `data "aws_availability_zones" "all" {}`, `for_each = toset([for zone in data.aws_availability_zones.all.names : "${zone}-${local.id}"])`, eval.Fails, ""},
		{"a lookup compared with a literal", `data "aws_partition" "here" {}`, `count = data.aws_partition.here.partition == "aws" ? 0 : ` + unknown, eval.Undecided, ""},
		{"a provider that the catalog lacks", `resource "acme_thing" "new" {}`, `count = acme_thing.new.url == "" ? 0 : 1`, eval.Undecided, ""},
		{"the id of such a provider's object", `resource "acme_thing" "new" {}`, `count = acme_thing.new.id == "" ? 0 : 1`, eval.MayFail, ""},
		{"an attribute that our schema lacks", ``, `count = try(random_id.new.added_later, local.id) == "" ? 0 : 1`, eval.Undecided, ""},
		{"a module that is not installed", `module "m" { source = "example/absent/aws" }`, `for_each = toset(module.m.ids)`, eval.Undecided, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			verdict := decideLast(t, planOf(t, config.Options{}, "main.tf", newID+test.declarations+"\n"+subject(test.argument)))
			if verdict.Outcome != test.outcome || verdict.Assumption != test.assumption {
				t.Errorf("got outcome %d when %q, want %d when %q", verdict.Outcome, verdict.Assumption, test.outcome, test.assumption)
			}
		})
	}
}

// Each row is what both engines plan for an argument that holds an unknown value.
func TestWhatProvidersKeep(t *testing.T) {
	const resources = newID + `
resource "aws_iam_role" "legacy" {
  name = "p-${local.id}"
  tags = { a = "b", c = local.id }
}
resource "aws_route53_zone" "blocks" {
  vpc { vpc_id = local.id }
}
resource "null_resource" "framework" { triggers = { a = "p-${local.id}" } }
resource "random_shuffle" "list" { input = ["a", local.id] }
resource "terraform_data" "built_in" { input = "p-${local.id}" }
`
	for expr, want := range map[string]eval.Outcome{
		`aws_iam_role.legacy.name != "" ? 1 : 0`:           eval.Fails,
		`length(aws_iam_role.legacy.tags)`:                 eval.Fails,
		`length(aws_route53_zone.blocks.vpc)`:              eval.Passes,
		`null_resource.framework.triggers.a != "" ? 1 : 0`: eval.Fails,
		`length(random_shuffle.list.input)`:                eval.Passes,
		`terraform_data.built_in.input != "" ? 1 : 0`:      eval.Passes,
	} {
		if got := decideLast(t, planOf(t, config.Options{}, "main.tf", resources+subject("count = "+expr))).Outcome; got != want {
			t.Errorf("%s: got outcome %d, want %d", expr, got, want)
		}
	}
}

func TestTextIsEqualOnlyForEqualValues(t *testing.T) {
	plan := planOf(t, config.Options{}, "main.tf", newID+`
variable "name" { type = string }
resource "random_id" "other" { byte_length = 4 }
locals {
  template  = "${var.name}/${local.id}"
  formatted = format("%s/%s", var.name, try(random_id.new.hex, null))
  unwrapped = try({ path = local.template }, null).path
  other     = "${var.name}/${random_id.other.hex}"
}`)
	text := func(name string) string {
		text, ok := plan.Text(plan.Root().Local(plan.Root().Module.Locals.Get(name)))
		if !ok {
			t.Fatalf("local.%s has no text", name)
		}
		return text
	}
	for name, equal := range map[string]bool{"formatted": true, "unwrapped": true, "other": false} {
		if got := text(name) == text("template"); got != equal {
			t.Errorf("local.%s == local.template: got %t, want %t", name, got, equal)
		}
	}
}
