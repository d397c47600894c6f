package terragrunt

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
	"firstapply/internal/finding"
)

// read returns the unit in u, among some files and a module in m.
func read(files map[string]string) (*Reader, *Unit) {
	fsys := config.Overlay{Files: map[string][]byte{".git/HEAD": nil, "m/main.tf": nil, "other/terragrunt.hcl": nil}}
	for name, text := range files {
		fsys.Files[name] = []byte(text)
	}
	reader := NewReader(fsys, []string{"SET=yes"})
	return reader, reader.Unit("u")
}

const unit = "u/terragrunt.hcl"

func chain(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String()
}

func TestBadInput(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"u/terragrunt.hcl:1:10: missing expression":     {unit: "inputs = "},
		"root.hcl:1:8: unclosed configuration block":    {unit: `include { path = "../root.hcl" }`, "root.hcl": "locals {\n"},
		"u/terragrunt.hcl:1:18: this file includes its": {unit: `include { path = "terragrunt.hcl" }`},
		"a.hcl:1:1: an included file cannot include":    {unit: `include { path = "../a.hcl" }`, "a.hcl": `include { path = "a.hcl" }`},
		"1:18: cannot find the included file":           {unit: `include { path = "../a.hcl" }`},
		"1:1: this `include` block has no `path`":       {unit: `include {}`},
		"no such `merge_strategy`":                      {unit: "include {\npath = \"../other\"\nmerge_strategy = \"all\"\n}"},
		"`local.a` needs `local.b` needs `local.a`":     {unit: "locals {\na = local.b\nb = local.a\n}"},
		"1:1: `dependency.d` has no `config_path`":      {unit: `dependency "d" {}`},
		"1:32: cannot find the unit of `dependency.d`":  {unit: `dependency "d" { config_path = "../nowhere" }`},
		"1:22: cannot find the unit's `source`":         {unit: `terraform { source = "../m//nowhere" }`},
		"files read each other in a loop":               {unit: `locals { a = read_terragrunt_config("terragrunt.hcl") }`},
		"the nesting is deeper than":                    {unit: "inputs = " + strings.Repeat("[", 100_000)},
		"nested deeper than the limit":                  {unit: "locals {\n" + chain(1000, "a%d = local.a%d") + "}"},
		"templates or files are nested":                 {unit: `inputs = { a = templatefile("t", {}) }`, "u/t": `${templatefile("t", {})}`},
		"steps to evaluate":                             {unit: "locals {\na0 = [1]\n" + chain(4000, "a%[2]d = [local.a%[1]d]") + "}"},
		"1001:1: too many blocks":                       {unit: chain(2000, `dependency "d%d-%d" {}`)},
		"`local.a` needs `local.a`":                     {unit: generating("local.a") + "locals {\na = <<E\n${local.a}${local.a}\nE\n}"},
		"UTF-16":                                        {unit: "\xff\xfe"},
		"the file to generate already exists":           {unit: "generate \"g\" {\npath = \"a.tf\"\nif_exists = \"error\"\n}", "u/a.tf": ""},
	} {
		if _, u := read(files); u.Err == nil || !strings.Contains(u.Err.Error(), want) {
			t.Errorf("want %q, got %.300v", want, u.Err)
		}
	}
}

func TestInputs(t *testing.T) {
	const unknown, unset = "unknown", "unset"
	for _, row := range []struct{ inputs, want string }{
		{`{ v = get_env("SET", "no") }`, "yes"},
		{`{ v = get_env("UNSET", "no") }`, "no"},
		{`{ v = get_env("UNSET") }`, unknown},
		{`{ v = run_cmd("false") }`, unknown},
		{`{ v = try(sops_decrypt_file("absent"), "caught") }`, unknown},
		{`{ v = try(file("/etc/hostname"), "caught") }`, unknown},
		{`{ v = try(file("absent"), "caught") }`, "caught"},
		{`{ v = a_function_of_tomorrow() }`, unknown},
		{`{ v = dependency.d.outputs.v }`, unknown},
		{`{ v = sensitive(core::sensitive("a")) }`, "a"},
		{`{ v = feature.f.value }`, "default"},
		{`{ v = get_path_from_repo_root() }`, "u"},
		{`{ v = read_terragrunt_config("absent.hcl", { a = "fallback" }).a }`, "fallback"},
		{`{ v = find_in_parent_folders("absent.hcl", "fallback") }`, "fallback"},
		{`{ v = [1, "a"] }`, `[1,"a"]`},
		{`{ v = [run_cmd("x")] }`, unknown},
		{`{ other = 1 }`, unset},
		{`dependency.d.outputs`, unknown},
		{`merge(dependency.d.outputs, { v = "last" })`, "last"},
		{`merge({ v = "first" }, dependency.d.outputs)`, unknown},
	} {
		reader, u := read(map[string]string{"u/main.tf": `variable "v" {}`, unit: `
			feature "f" { default = "default" }
			dependency "d" {
				config_path  = "../other"
				mock_outputs = { v = "mock" }
			}
			inputs = ` + row.inputs})
		cfg, err := config.NewLoader(reader.WorkDir(u)).Load(u.Module, config.Options{})
		if err != nil || u.Err != nil || len(u.Unchecked) > 0 {
			t.Fatal(row.inputs, err, u.Err, u.Unchecked)
		}
		inputs, err := u.Inputs(cfg.Root)
		got := unset
		if value := inputs["v"].Value; value != cty.NilVal && value.IsKnown() {
			got = value.AsString()
		} else if value != cty.NilVal {
			got = unknown
		}
		if err != nil || got != row.want {
			t.Errorf("%s gives %s (%v), want %s", row.inputs, got, err, row.want)
		}
	}
}

func TestEmptyDefaultsCauseNoError(t *testing.T) {
	reader, u := read(map[string]string{"u/main.tf": `variable "v" { type = number }`, unit: `
		dependencies { paths = ["../net-${get_env("UNSET", "")}"] }
		inputs = { v = get_env("UNSET", "") }`})
	cfg, err := config.NewLoader(reader.WorkDir(u)).Load(u.Module, config.Options{})
	if err != nil || u.Err != nil || len(u.Unchecked) != 1 {
		t.Fatal(err, u.Err, u.Unchecked)
	}
	if inputs, err := u.Inputs(cfg.Root); err != nil || inputs["v"].Value.IsKnown() {
		t.Error(inputs, err)
	}
}

func TestFailuresQuoteNoValue(t *testing.T) {
	const twice = `{ for x in [1, 2] : file("secret") => x }`
	for _, expr := range []string{twice, "try(" + twice + ")", `tonumber(file("secret"))`, `file(file("secret"))`, `read_tfvars_file("secret")`} {
		_, u := read(map[string]string{unit: "locals { a = " + expr + " }", "u/secret": "hunter2", "u/main.tf": ""})
		if len(u.Unchecked) != 1 || strings.Contains(fmt.Sprint(u.Unchecked), "hunter2") {
			t.Errorf("%s: %v", expr, u.Unchecked)
		}
	}
}

func generating(contents string) string {
	return "terraform { source = \"../m\" }\ngenerate \"g\" {\npath = \"g.tf\"\nif_exists = \"overwrite\"\ncontents = " + contents + "\n}\n"
}

func TestGeneratedText(t *testing.T) {
	const declared = "\nvariable \"terragrunt_value_1_\" {}\n"
	for _, row := range []struct{ contents, want, word, origin string }{
		{"<<-E\n    a {\n      b = \"$${c}\" # é\n      d = here\n    }\n  E", "a {\n  b = \"${c}\" # é\n  d = here\n}\n", "here", "here"},
		{"<<-E\r\n  a {}\r\n  here {}\r\n  E\r", "a {}\r\nhere {}\r\n", "here", "here"},
		{`"a \"\u00e9\" {\n  b = here\n}"`, "a \"é\" {\n  b = here\n}", "here", "here"},
		{`"a { b = ${upper("x")} }"`, "a { b = X }", "X", `upper("x")`},
		{`"%{ if false }no%{ else }here%{ endif } {}"`, "here {}", "here", "here"},
		{"local.text", "here {}\n", "here", "here"},
		{`file("text")`, "a {}", "a", `file("text")`},
		{`templatefile("template", { x = run_cmd("x") })`, `a { b = "${var.terragrunt_value_1_}" }` + declared, "b", `templatefile("template", { x = run_cmd("x") })`},
		{`"a { b = ${run_cmd("x")} }"`, "a { b = var.terragrunt_value_1_ }" + declared, "var", `run_cmd("x")`},
		{`"terraform { b = \"${run_cmd("x")}\" }"`, `terraform { b = "terragrunt_value_1_" }`, "b", "b"},
	} {
		source := generating(row.contents) + "locals {\ntext = <<E\nhere {}\nE\n}"
		_, u := read(map[string]string{unit: source, "u/text": "a {}", "u/template": `a { b = "${x}" }`})
		g := u.GeneratedFile("u/g.tf")
		if g == nil || string(g.Text()) != row.want {
			t.Errorf("%s gives %+v (%v, %v)", row.contents, g, u.Err, u.Unchecked)
			continue
		}
		start := strings.Index(row.want, row.word)
		if at := g.Origin(finding.Location{Byte: start, EndByte: start + len(row.word)}); at.File != unit || source[at.Byte:at.EndByte] != row.origin {
			t.Errorf("in %s, %s comes from %q", row.contents, row.word, source[at.Byte:at.EndByte])
		}
	}
}

func TestUnknownGeneratedText(t *testing.T) {
	for _, contents := range []string{`run_cmd("x")`, `"# ` + strings.Repeat(`${run_cmd("x")}`, maxPlaceholders+1) + `"`, `"a {\n${run_cmd("x")}\n}"`} {
		if _, u := read(map[string]string{unit: generating(contents)}); u.Complete() || u.Module != "m" || len(u.Unchecked) != 1 {
			t.Errorf("%s: module %q, unchecked %v", contents, u.Module, u.Unchecked)
		}
		if _, u := read(map[string]string{unit: generating(contents), "m/g.tf": ""}); u.Module != "" {
			t.Errorf("%s replaces a file, and the module would be checked without it", contents)
		}
	}
}

func TestJSON(t *testing.T) {
	_, u := read(map[string]string{
		"root.hcl": `locals { module = "m" }`,
		unit + ".json": `{
			"//": "a comment",
			"include": {"root": {"path": "${find_in_parent_folders(\"root.hcl\")}", "expose": true}},
			"locals": {"source": "../${include.root.locals.module}"},
			"terraform": [{"source": "${local.source}"}],
			"dependency": {"d": {"config_path": "../other"}},
			"generate": {"g": {"path": "g.tf", "if_exists": "skip", "contents": "a \"b\" {}\n"}},
			"inputs": {"v": "${dependency.d.outputs.id}"}
		}`,
	})
	if u.Err != nil || u.Module != "m" || len(u.Needs) != 1 || len(u.OutputUses) != 1 || len(u.Generated) != 1 || len(u.Unchecked) > 0 {
		t.Errorf("%+v", u)
	}
}

func TestSources(t *testing.T) {
	for source, module := range map[string]string{
		"": "u", ".": "u", "..//m": "m", "../m/": "m", "../m//": "m", "../m//.?ref=v1": "m", "${get_repo_root()}//m": "m",
		"file://${get_repo_root()}//m": "m", "git@git.example.test:a/b.git//m": "", "git.example.test/a/b": "",
		"tfr:///a/b/c?version=1": "", "git::https://git.example.test/a.git//m?ref=v1": "", `${run_cmd("x")}`: "",
	} {
		_, u := read(map[string]string{unit: `terraform { source = "` + source + `" }`})
		if u.Err != nil || u.Module != module || (module == "") != (len(u.Unchecked) == 1) {
			t.Errorf("%s: module %q, error %v, unchecked %v", source, u.Module, u.Err, u.Unchecked)
		}
	}
}

// FuzzReader demands that any two files are read without a panic, and that every place lies in its file.
func FuzzReader(f *testing.F) {
	const included = `include "root" { path = "../root.hcl" }` + "\n"
	f.Add(included+"inputs = merge(local.a, { v = [null] })\nlocals { a = { b = get_env(\"X\") } }", generating("<<-E\n  a { b = \"${run_cmd(\"x\")}\" }\n  E"), false)
	f.Add("include {\npath = find_in_parent_folders(\"root.hcl\")\nexpose = true\nmerge_strategy = \"deep\"\n}\ninputs = include.inputs", "inputs = { v = { a = [1] } }", false)
	f.Add("dependency \"d\" {\nconfig_path = \"../other\"\nmock_outputs = { a = 1 }\n}\ninputs = { v = true ? dependency.d.outputs.a : 1 }", "", false)
	f.Add("locals { r = read_terragrunt_config(\"../root.hcl\") }\ngenerate = local.r.generate\nremote_state = local.r.remote_state",
		generating(`"%{ for x in [1] }a {}%{ endfor }"`)+"remote_state {\nbackend = \"s3\"\ngenerate = { path = \"b.tf\" }\n}", false)
	f.Add("terraform {\nextra_arguments \"a\" {\ncommands = [\"plan\"]\narguments = [\"-var\", \"v=1\"]\n}\n}\ndependencies { paths = [\".\"] }", "", false)
	f.Add(generating(`templatefile("../root.hcl", { x = 1 })`), "a { b = ${x} }", false)
	f.Add(`{"include": {"path": "../root.hcl"}, "generate": {"g": {"path": "g.tf", "contents": "a {\n${local.a}}"}}, "locals": {"a": ""}}`, "", true)
	f.Fuzz(func(t *testing.T, child, parent string, json bool) {
		name := unit
		if json {
			name += ".json"
		}
		files := map[string]string{name: child, "root.hcl": parent, "u/main.tf": "variable \"v\" { type = any }\nvariable \"w\" {}"}
		reader, u := read(files)
		inside := func(at finding.Location) {
			if text, known := files[at.File]; known && (at.Line < 1 || at.Byte > at.EndByte || at.EndByte > len(text)) {
				t.Errorf("%+v is outside its file", at)
			}
		}
		for _, entry := range u.Unchecked {
			inside(entry.Location)
		}
		for _, g := range u.Generated {
			for offset := range min(len(g.Masked()), 200) {
				inside(g.Origin(finding.Location{Byte: offset, EndByte: offset + 3}))
			}
		}
		if u.Err == nil && u.Module != "" {
			if cfg, err := config.NewLoader(reader.WorkDir(u)).Load(u.Module, u.Options(config.Options{})); err == nil {
				_, _ = u.Inputs(cfg.Root)
			}
		}
	})
}
