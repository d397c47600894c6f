package unknown

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"firstapply/internal/analysis"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/rule"
	"firstapply/internal/rules/cycle"
	"firstapply/internal/rules/output"
	"firstapply/internal/ruletest"
	"firstapply/internal/state"
)

// A rewrite is a root whose text marks each expected edit as «before→after». One without marks must get no fix.
type rewrite struct {
	name string
	safe bool
	// root follows rewriteIDs in main.tf, and module is m/main.tf.
	root, module string
}

const rewriteIDs = `resource "random_id" "a" { byte_length = 4 }
resource "random_id" "b" { byte_length = 4 }
resource "random_id" "counted" {
  count       = 2
  byte_length = 4
}
resource "random_id" "named" {
  for_each    = toset(["x", "y"])
  byte_length = 4
}
`

func (r rewrite) files(side string) map[string]string {
	marks := regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)
	return map[string]string{"main.tf": rewriteIDs + marks.ReplaceAllString(r.root, side), "m/main.tf": marks.ReplaceAllString(r.module, side)}
}

func unknownFindings(a *analysis.Analysis) []finding.Finding {
	return slices.Concat(Count.InRoot(a).Findings, ForEach.InRoot(a).Findings)
}

func (r rewrite) check(t *testing.T, a *analysis.Analysis) (fix finding.Fix) {
	t.Helper()
	findings := unknownFindings(a)
	if len(findings) == 0 {
		t.Fatal("no finding")
	}
	if len(findings[0].Fixes) > 0 {
		if fix = findings[0].Fixes[0]; fix.Safe != r.safe {
			t.Errorf("safe = %v", fix.Safe)
		}
	}
	for name, want := range r.files("$2") {
		name = filepath.ToSlash(filepath.Join(a.Config.Root.Dir, name))
		before, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		edits := slices.DeleteFunc(slices.Clone(fix.Edits), func(edit finding.Edit) bool { return edit.Location.File != name })
		if got := ruletest.AfterEdits(string(before), edits); got != want {
			t.Errorf("got:\n%s\nwant:\n%s", strings.TrimPrefix(got, rewriteIDs), strings.TrimPrefix(want, rewriteIDs))
		}
	}
	return fix
}

func runRewrites(t *testing.T, rewrites []rewrite) {
	for _, r := range rewrites {
		t.Run(r.name, func(t *testing.T) {
			if fix := r.check(t, ruletest.Analyze(t, engine.Terraform, r.files("$1"))); len(fix.Edits) == 0 {
				return
			}
			mended := ruletest.Analyze(t, engine.Terraform, r.files("$2"))
			for _, other := range []rule.Rule{cycle.Rule, output.Undeclared, Count, ForEach, Argument} {
				if result := other.InRoot(mended); len(result.Findings)+len(result.Unchecked) > 0 {
					t.Errorf("after the fix: %+v", result)
				}
			}
		})
	}
}

func repeated(repetition string, rest ...string) string {
	return "resource \"terraform_data\" \"r\" {\n  " + strings.Join(append([]string{repetition}, rest...), "\n\n  ") + "\n}\n"
}

func calling(arguments ...string) string {
	return "module \"m\" {\n  source = \"./m\"\n\n  " + strings.Join(arguments, "\n\n  ") + "\n}\n"
}

func TestTryFixes(t *testing.T) {
	const (
		maps = `locals {
  m     = { rules = { web = random_id.a.hex }, text = "id-${random_id.a.hex}" }
  empty = {}
  deep  = { inner = local.m }
}
`
		input = "variable \"in\" { type = any }\n"
	)
	runRewrites(t, []rewrite{
		{"attribute", true, maps + repeated(`for_each = «try(local.m.rules→lookup(local.m, "rules"», {})`), ""},
		{"index", true, maps + repeated(`for_each = «try(local.m["rules"]→lookup(local.m, "rules"», {})`), ""},
		{"computed key", true, maps + repeated(`for_each = «try(local.m[lower("RULES")]→lookup(local.m, lower("RULES")», {})`), ""},
		{"prefix", true, maps + repeated(`count = «try(local.m.text→lookup(local.m, "text"», "") != "" ? 1 : 0`), ""},
		{"fallbacks", true, maps + repeated(`for_each = «try(local.empty.rules, local.m.rules, {})→lookup(local.empty, "rules", lookup(local.m, "rules", {}))»`), ""},
		{"a fallback that may fail", true, maps + repeated(`for_each = «try(local.m.rules, jsondecode("["), {})→lookup(local.m, "rules", try(jsondecode("["), {}))»`), ""},
		{"a missing level", true, maps + repeated(`for_each = «try(local.empty.inner.rules, local.deep.inner.rules, {})→lookup(lookup(local.empty, "inner", {}), "rules", lookup(local.deep.inner, "rules", {}))»`), ""},
		{"nested", true, maps + repeated(`for_each = «try(local.empty.rules, try(local.m.rules→lookup(local.empty, "rules", lookup(local.m, "rules"», {}))`), ""},
		{"comments", true, maps + repeated("for_each = «try→lookup»(\n    local.m«.rules→, \"rules\"», # ours\n    {},«→   »            # none\n  )"), ""},
		{"in a loop", true, maps + repeated(`for_each = merge([for m in [local.m, local.empty] : «try(m.rules→lookup(m, "rules"», {})]...)`), ""},
		{"can", true, maps + repeated(`count = «can(local.m.text)→contains(keys(local.m), "text")» ? 1 : 0`), ""},
		{"can of an instance", true, repeated(`count = !«can(random_id.counted[0])→(length(random_id.counted) > 0)» ? 1 : 0`), ""},
		{"not null", true, repeated(`count = «try(random_id.counted[1], null) != null→length(random_id.counted) > 1» ? 1 : 0`), ""},
		{"null", true, repeated(`count = «null == try(random_id.counted[0], null)→length(random_id.counted) == 0» ? 1 : 0`), ""},
		{"two in a row, of which one reads an input", false, maps + calling(`in = «try(local.deep.inner→lookup(local.deep, "inner"», {})`),
			input + repeated(`for_each = «try(var.in.rules→lookup(var.in, "rules"», {})`)},
		{"only the call that matters", true, maps + calling(`in = try(local.m.text, "")`) + repeated(`for_each = «try(local.m.rules→lookup(local.m, "rules"», {})`), input},
		{"an attribute that every caller must pass", true, maps + calling(`in = local.m`),
			"variable \"in\" {\n  type     = object({ rules = map(string) })\n  nullable = false\n}\n" + repeated(`for_each = «try(var.in.rules→lookup(var.in, "rules"», {})`)},
		{"a variable that is null by default", false, maps + calling(`in = local.m`),
			"variable \"in\" { default = null }\n" + repeated(`for_each = «try(var.in.rules→lookup(merge(var.in, {}), "rules"», {})`)},
		{"null for another value", false, maps + "variable \"on\" { default = true }\nlocals { maybe = var.on ? local.m : null }\n" +
			repeated(`for_each = «try(local.maybe.rules→lookup(local.maybe, "rules"», {})`), ""},
		{"a key from an input", false, maps + "variable \"k\" { default = \"rules\" }\n" + repeated(`for_each = «try(local.m[var.k]→lookup(local.m, var.k», {})`), ""},
		{"a default that other values break", false, maps + "variable \"d\" { default = { a = {} } }\n" +
			repeated(`for_each = «try(local.m.rules→lookup(local.m, "rules"», var.d.a)`), ""},
		{"a variable that may be null", false, maps + "variable \"v\" { type = object({ other = string }) }\n" +
			repeated(`count = «try(var.v.text, local.m.text, "")→lookup(var.v, "text", lookup(local.m, "text", ""))» != "" ? 1 : 0`), ""},

		{"null in one instance", false, maps + calling(`for_each = { a = local.m, b = null }`, `in = each.value`), input + repeated(`for_each = try(var.in.rules, {})`)},
		{"a string in another call", false, maps + calling(`in = local.m`) + "module \"n\" {\n source = \"./m\"\n in = \"\"\n}\n", input + repeated(`for_each = try(var.in.rules, {})`)},
		{"null in one turn", false, maps + repeated(`for_each = merge([for m in [local.m, null] : try(m.rules, {})]...)`), ""},
		{"the default fails", false, maps + repeated(`for_each = try(local.m.rules, local.empty.rules)`), ""},
		{"the default has another type", false, `locals { m = tomap({ text = "id-${random_id.a.hex}" }) }` + "\n" + repeated(`count = try(local.m.text, []) != "" ? 1 : 0`), ""},
		{"unknown anyway", false, maps + repeated(`count = try(local.m.rules.web, "") != "" ? 1 : 0`), ""},
	})
}

func TestKeyFixes(t *testing.T) {
	const ids = `«toset(random_id.counted[*].hex)→{ for index, value in random_id.counted[*].hex : index => value }»`
	const stuck = `for_each = toset(random_id.counted[*].hex)`
	runRewrites(t, []rewrite{
		{"members", false, repeated(`for_each = «toset(["x/y", random_id.a.hex, "p-${random_id.b.hex}"])→{ "x/y" = "x/y", a = random_id.a.hex, b = "p-${random_id.b.hex}" }»`, `input = "${«each.key→each.value»}-${each.value}"`), ""},
		{"members on lines", false, repeated("for_each = «toset([→{»\n    «→counted_0_hex = »random_id.counted[0].hex, # first\n    «→counted_1_hex = »random_id.counted[1].hex,\n  «])→}»"), ""},
		{"a name that is taken", false, repeated(`for_each = «toset([random_id.a.hex, "a"])→{ a_2 = random_id.a.hex, "a" = "a" }»`), ""},
		{"splat", false, repeated(`for_each = `+ids, `input = «each.key→each.value»`), ""},
		{"splat of values", false, repeated(`for_each = «toset(values(random_id.named)[*].hex)→{ for key, item in random_id.named : key => item.hex }»`), ""},
		{"loop over a map", false, repeated(`for_each = «toset([for key in random_id.named : key.hex])→{ for key_2, key in random_id.named : key_2 => key.hex }»`), ""},
		{"loop over names", false, repeated(`for_each = «toset([for n in ["x", "y"] : random_id.named[n].hex if n != "y"])→{ for n in ["x", "y"] : n => random_id.named[n].hex if n != "y" }»`), ""},
		{"loop over instances", false, repeated(`for_each = «toset([for id in random_id.counted : id.hex])→{ for index, id in random_id.counted : index => id.hex }»`), ""},
		{"concat", false, "variable \"more\" { type = list(string) }\n" +
			repeated(`for_each = «toset(concat(var.more, [random_id.a.hex]))→merge({ for value in toset(var.more) : value => value }, { a = random_id.a.hex })»`), ""},
		{"key of the value", false, repeated(`for_each = { for k, v in random_id.named : «v.hex→k» => v }`, `input = «each.key→each.value.hex»`), ""},
		{"key of the collection", false, repeated(`for_each = { for k, v in random_id.named : «v.hex→k» => v.dec }`, `input = «each.key→random_id.named[each.key].hex»`), ""},
		{"in a local", false, "locals {\n  ids = " + ids + "\n}\n" + repeated(`for_each = local.ids`), ""},
		{"in a module", false, calling(`ids = random_id.counted[*].hex`),
			"variable \"ids\" { type = list(string) }\n" + repeated(`for_each = «toset(var.ids)→{ for index, value in var.ids : index => value }»`)},
		{"readers that ignore keys", false, repeated(`for_each = `+ids) + `output "o" { value = [values(terraform_data.r)[*].id, [for r in terraform_data.r : r.id]] }`, ""},
		{"twins", false, "locals { ids = random_id.counted[*].hex }\n" + repeated(`for_each = «toset(local.ids)→{ for index, value in local.ids : index => value }»`) +
			calling(`for_each = «toset(local.ids)→{ for index, value in local.ids : index => value }»`, `in = [terraform_data.r[each.key].id, «each.key→each.value»]`), `variable "in" {}`},
		{"beside a try", false, "locals { m = { rules = { web = random_id.a.hex } } }\n" + repeated(`for_each = «toset([random_id.a.hex])→{ a = random_id.a.hex }»`) +
			calling(`for_each = «try(local.m.rules→lookup(local.m, "rules"», {})`), ""},

		{"read by key", false, repeated(stuck) + `output "o" { value = terraform_data.r[random_id.counted[0].hex].id }`, ""},
		{"keys are read", false, repeated(stuck) + `output "o" { value = keys(terraform_data.r) }`, ""},
		{"a shared local", false, "locals { ids = toset(random_id.counted[*].hex) }\n" + repeated(`for_each = local.ids`, `input = local.ids`), ""},
		{"destroy provisioner", false, repeated(stuck, "provisioner \"local-exec\" {\n when = destroy\n command = each.key\n}"), ""},
		{"unknown length", false, repeated(`for_each = toset(compact(random_id.counted[*].hex))`), ""},
		{"unknown filter", false, repeated(`for_each = toset([for id in random_id.counted : id.hex if id.dec != "1"])`), ""},
	})
}

func TestDependsOnFixes(t *testing.T) {
	const module = `variable "in" { default = "" }
variable "unused" { default = "" }
data "aws_partition" "here" {}
resource "terraform_data" "r" {
  count = data.aws_partition.here.partition == "aws" ? 1 : 0
  input = var.in
}`
	runRewrites(t, []rewrite{
		{"remove", false, calling("in = random_id.a.hex«\n\n  depends_on = [random_id.a]→»"), module},
		{"narrow", false, "data \"aws_region\" \"here\" {}\nlocals { id = random_id.a.hex }\n" + calling("in = local.id", "depends_on = [«random_id.a, →»data.aws_region.here]"), module},
		{"no argument", false, calling("depends_on = [random_id.a]"), module},
		{"another resource", false, calling("in = random_id.a.hex", "depends_on = [random_id.a, random_id.b]"), module},
		{"an argument that nothing uses", false, calling("unused = random_id.a.hex", "depends_on = [random_id.a]"), module},
		{"postponed anyway", false, calling("in = random_id.a.hex", "depends_on = [random_id.a]"), strings.Replace(module, `"here" {}`, `"here" { id = var.in }`, 1)},
	})
}

func TestKeyFixesWriteMoves(t *testing.T) {
	const deployed = `{"version": 4, "resources": [
{"mode": "managed", "type": "random_id", "name": "a", "instances": [{"attributes": {"byte_length": 4, "hex": "aaaa"}}]},
{"mode": "managed", "type": "terraform_data", "name": "r", "instances": [{"index_key": "aaaa", "attributes": {}}, {"index_key": "x", "attributes": {}}, {"index_key": "gone", "attributes": {}}]},
{"module": "module.m[\"aaaa\"]", "mode": "managed", "type": "terraform_data", "name": "r", "instances": [{"index_key": "aaaa", "attributes": {}}]}]}`
	const (
		set   = `for_each = «toset(["x", random_id.a.hex, random_id.b.hex])→{ "x" = "x", a = random_id.a.hex, b = random_id.b.hex }»`
		moved = "«→\nmoved {\n  from = FROM\n  to   = TO\n}\n»"
	)
	moves := func(from, to string) string { return strings.NewReplacer("FROM", from, "TO", to).Replace(moved) }
	for _, test := range []struct {
		rewrite
		title string
	}{
		{rewrite{name: "resource", root: repeated(set) + moves(`terraform_data.r["aaaa"]`, `terraform_data.r["a"]`)}, "match no new key (1), which the plan will destroy"},
		{rewrite{name: "call", root: calling(set) + moves(`module.m["aaaa"]`, `module.m["a"]`)}, "adds `moved` blocks"},
		{rewrite{
			name:   "in a module",
			root:   calling(`for_each = toset([random_id.a.hex])`, `ids = [each.key, random_id.b.hex]`) + moves(`module.m["aaaa"].terraform_data.r["aaaa"]`, `module.m["aaaa"].terraform_data.r["0"]`),
			module: "variable \"ids\" {}\n" + repeated(`for_each = «toset(var.ids)→{ for index, value in var.ids : index => value }»`),
		}, "adds `moved` blocks"},
	} {
		t.Run(test.name, func(t *testing.T) {
			a := ruletest.Analyze(t, engine.Terraform, test.files("$1"))
			snapshot, err := state.ReadState("state", strings.NewReader(deployed), 0)
			if err != nil {
				t.Fatal(err)
			}
			deployment, err := state.Deploy(a.Config, snapshot, nil)
			if err != nil {
				t.Fatal(err)
			}
			a.Plan.From(deployment)
			if fix := test.check(t, a); !strings.HasSuffix(fix.Title, test.title) {
				t.Errorf("title: %s", fix.Title)
			}
		})
	}
}
