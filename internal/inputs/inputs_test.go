package inputs

import (
	"fmt"
	"strings"
	"testing"
)

// inputCase is a module, and what `inputs` says about its variable x.
type inputCase struct {
	name, module, want string
	// fails and passes are arguments that show it, where UNKNOWN is a string that the plan does not know.
	fails, passes string
}

func counted(expression string) string {
	return "\nresource \"terraform_data\" \"r\" { count = " + expression + " }"
}

func repeated(expression string) string {
	return "\nresource \"terraform_data\" \"r\" { for_each = " + expression + " }"
}

func declared(name, settings string) string {
	return fmt.Sprintf("\nvariable %q {\n%s\n}", name, strings.ReplaceAll(settings, "; ", "\n"))
}

var inputCases = []inputCase{
	{"a flag", declared("x", "type = bool") + counted("var.x ? 1 : 0"), "x value", `x = UNKNOWN == "a"`, `x = true`},
	{"null", declared("x", "type = string") + counted("var.x != null ? 1 : 0"), "x null", `x = try(UNKNOWN, null)`, `x = "id-${UNKNOWN}"`},
	{"empty", declared("x", "type = string") + counted(`var.x != "" ? 1 : 0`), "x empty", `x = UNKNOWN`, `x = "id-${UNKNOWN}"`},
	{"length", declared("x", "type = list(string)") + counted("length(var.x)"), "x length", `x = split(",", UNKNOWN)`, `x = [UNKNOWN, UNKNOWN]`},
	{"keys", declared("x", "type = map(string)") + repeated("var.x"), "x keys", `x = { (UNKNOWN) = "a" }`, `x = { a = UNKNOWN }`},
	{"members", declared("x", "type = list(string)") + repeated("toset(var.x)"), "x[*] value", `x = [UNKNOWN]`, `x = ["a"]`},
	{
		"one attribute", declared("x", "type = map(object({ on = bool, id = string }))") + repeated("{ for k, v in var.x : k => v if v.on }"),
		"x keys | x[*].on value", `x = { a = { on = UNKNOWN == "a", id = "a" } }`, `x = { a = { on = true, id = UNKNOWN } }`,
	},
	{
		"try forgets the keys", declared("x", "") + repeated("try(var.x.rules, {})"),
		"x.rules[*] value", `x = { rules = { a = UNKNOWN } }`, `x = { rules = { a = "a" }, other = "b" }`,
	},
	{
		"when", declared("x", "type = number") + declared("mode", `default = "a"`) + counted(`var.mode == "b" ? var.x : 0`),
		`x value when 'mode' is "b"`, `x = length(UNKNOWN); mode = "b"`, `x = length(UNKNOWN)`,
	},
	{
		"unless", declared("x", "type = number") + declared("mode", `default = "a"`) + counted(`var.mode == "a" ? var.x : 0`),
		`x value unless 'mode' is other than "a"`, `x = length(UNKNOWN)`, `x = length(UNKNOWN); mode = "z"`,
	},
	{
		"a merge hides only equal keys", declared("x", "type = map(string)") + declared("more", "type = map(string); default = {}") +
			repeated("{ for k, v in merge(var.x, var.more) : k => v if v != null }"),
		"x keys | x[*] null", `x = { a = try(UNKNOWN, null) }; more = { b = "b" }`, `x = { a = "id-${UNKNOWN}" }`,
	},
	{
		"through a resource", declared("x", "type = list(string)") + "\nresource \"terraform_data\" \"via\" { input = var.x }" + counted("length(terraform_data.via.input)"),
		"x length", `x = split(",", UNKNOWN)`, `x = [UNKNOWN]`,
	},
	{"through a module", declared("x", "type = bool") + "\nmodule \"inner\" {\nsource = \"./inner\"\non = var.x\n}", "x value", `x = UNKNOWN == "a"`, `x = true`},

	{
		"an attribute that is not named", declared("x", "type = object({ ids = list(string), id = string })") + repeated("toset(try(var.x, null).ids)"),
		"x.id value | x.ids[*] value", `x = { ids = ["a"], id = UNKNOWN }`, `x = { ids = ["a"], id = "a" }`,
	},

	// Following names would flag these.
	{"only in values", declared("x", "type = string") + repeated("{ a = var.x }"), "may_be_unknown", "", `x = UNKNOWN`},
	{"only counted", declared("x", "type = string") + counted("length([var.x])"), "may_be_unknown", "", `x = UNKNOWN`},
	{"in a dead branch", declared("x", "type = number") + counted("true ? 1 : var.x"), "may_be_unknown", "", `x = length(UNKNOWN)`},

	{name: "a missing module", module: declared("x", "") + "\nmodule \"far\" {\nsource = \"acme/x/aws\"\nx = var.x\n}", want: "it goes into 'module.far', which is not installed"},
	{
		name: "a cycle", module: declared("x", "") + "\nlocals { a = terraform_data.r }" + counted("var.x + length(local.a)"),
		want: "a cycle keeps the plan from reaching 'terraform_data.r'",
	},
	{
		name: "a provider that the catalog lacks", module: declared("x", "type = string") + "\ndata \"acme_things\" \"d\" { name = var.x }" + counted("length(data.acme_things.d.ids)"),
		want: "cannot decide the 'count' of 'terraform_data.r': the catalog lacks 'acme_things'",
	},
	{
		name: "a sensitive input", module: declared("x", "type = number") + declared("pin", `default = "hunter2"; sensitive = true`) + counted(`var.pin == "hunter2" ? 0 : var.x`),
		want: "x value when 'pin' has a value that the module does not test for",
	},
}

const innerModule = `variable "on" {}
resource "terraform_data" "r" { count = var.on ? 1 : 0 }`

func describeInput(input Input) []string {
	lines := input.Unexamined
	for _, need := range input.Needs {
		line := input.Name + need.Path + " " + string(need.Aspect)
		for _, setting := range need.When {
			line += " when " + setting
		}
		for _, setting := range need.Unless {
			line += " unless " + setting
		}
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		return []string{string(input.Status)}
	}
	return lines
}

func TestInputs(t *testing.T) {
	for _, c := range inputCases {
		inputs, err := Of(analyse(t, map[string]string{"main.tf": c.module, "inner/main.tf": innerModule}))
		if err != nil {
			t.Fatal(c.name, err)
		}
		expectLines(t, c.name, describeInput(inputs[0]), c.want)
	}
}

func TestAModulesOwnVariableFileIsNoCaller(t *testing.T) {
	inputs, err := Of(analyse(t, map[string]string{
		"main.tf":          declared("x", "type = number") + declared("on", "default = false") + counted("var.on ? var.x : 0"),
		"terraform.tfvars": "on = true\nx = 1",
	}))
	if err != nil {
		t.Fatal(err)
	}
	expectLines(t, "x", describeInput(inputs[0]), "x value when 'on' is true")
}

func TestACostlyExpressionIsCutShortAndSaysSo(t *testing.T) {
	module, flags := declared("x", "type = string"), ""
	for i := range 6 {
		module, flags = module+declared(fmt.Sprint("f", i), "default = false"), flags+fmt.Sprintf("var.f%d, ", i)
	}
	for rows, want := range map[int]string{1: "may_be_unknown", 1000: "the 'count' of 'terraform_data.r' reads too many other inputs to try every mixture"} {
		count := fmt.Sprintf("length([for i in range(%d) : [%svar.x]])", rows, flags)
		inputs, err := Of(analyse(t, map[string]string{"main.tf": module + counted(count)}))
		if err != nil {
			t.Fatal(err)
		}
		expectLines(t, count, describeInput(inputs[0]), want)
	}
}

func TestCovers(t *testing.T) {
	wide := Need{When: []string{"`groups` is not empty"}}
	for setting, want := range map[string]bool{
		"`groups` is not empty": true, "`groups[*].on` is true": true, "`groups_on` is true": false, "`groups` is empty": false,
	} {
		if got := wide.Covers(Need{When: []string{"`create` is true", setting}}); got != want {
			t.Errorf("%s: got %v", setting, got)
		}
	}
}
