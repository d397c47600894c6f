package terragrunt

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const stackName = "u/terragrunt.stack.hcl"

func declare(kind, name, source, rest string) string {
	return fmt.Sprintf("%s %q {\nsource = %q\npath = %[2]q\n%[4]s\n}\n", kind, name, source, rest)
}

// remarksOn returns the errors and unchecked parts of all that the stack in u leads to.
func remarksOn(reader *Reader) string {
	var text strings.Builder
	for _, dir := range reader.UnitsOf("u") {
		if unit := reader.Unit(dir); unit != nil && unit.Err != nil {
			fmt.Fprintln(&text, unit.Err)
		} else if unit != nil {
			for _, entry := range unit.Unchecked {
				fmt.Fprintln(&text, entry.Reason+";", entry.Help)
			}
		}
	}
	return text.String()
}

func TestBadStacks(t *testing.T) {
	a := declare("unit", "a", "../other", "")
	for want, text := range map[string]string{
		"`unit.a` is declared twice":                      a + a,
		"two blocks of the stack have this `path`":        a + declare("stack", "a", "../other", ""),
		"leads out of the stack":                          declare("unit", "../a", "../other", ""),
		"needs a `source` and a `path`":                   `unit "a" {}`,
		"2:10: a stack contains itself":                   declare("stack", "a", "${get_repo_root()}/u", ""),
		"does not exist; a relative path starts from `u`": declare("unit", "a", "../nowhere", ""),
		"has no `terragrunt.hcl`":                         declare("unit", "a", "../m", ""),
		"is not known, so it is not checked; set `A`":     declare("unit", "a", "${get_env(local.a)}", "") + `locals { a = "A" }`,
		"an `autoinclude` cannot have `locals`":           declare("unit", "a", "../other", "autoinclude {\nlocals { a = 1 }\n}"),
		"`expansion` is not supported":                    declare("unit", "a", "../other", "expansion {}"),
		"cannot find the unit of `dependency.d`":          declare("unit", "a", "../other", "autoinclude {\ndependency \"d\" { config_path = \"../b\" }\n}"),
	} {
		reader, _ := read(map[string]string{stackName: text})
		if got := remarksOn(reader); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatAStackAddsToAnother(t *testing.T) {
	reader, _ := read(map[string]string{
		stackName: `include "more" { path = "more.hcl" }` + "\n" + declare("unit", "off", "../app", "enabled = false") +
			declare("stack", "s", "../inner", "autoinclude {\n"+declare("unit", "b", "${get_repo_root()}/app", `values = { x = "replaced" }`)+"}"),
		"u/more.hcl":                 declare("unit", "a", "../app", "autoinclude {\ninputs = { x = \"added\" }\n}"),
		"inner/terragrunt.stack.hcl": declare("unit", "b", "../nowhere", "") + declare("unit", "c", "../app", `values = { x = "own" }`),
		"app/terragrunt.hcl":         "terraform { source = \"${get_repo_root()}/m\" }\ninputs = { x = values.x }",
	})
	var got []string
	for _, dir := range reader.UnitsOf("u") {
		x, _ := reader.Unit(dir).inputs.values["x"].text()
		got = append(got, strings.ReplaceAll(dir, StackDir+"/", "")+"="+x)
	}
	if want := []string{"u/s/c=own", "u/s/b=replaced", "u/a=added"}; !slices.Equal(got, want) || remarksOn(reader) != "" {
		t.Errorf("got %v, want %v; %s", got, want, remarksOn(reader))
	}
}

func TestSourcesAsTheEngineTakesThem(t *testing.T) {
	for written, want := range map[string][2]string{
		"tfr:///acme/vpc/aws?version=1.2.3":                   {"acme/vpc/aws", "1.2.3"},
		"tfr://example.com/acme/vpc/aws//sub?version=1.2.3":   {"example.com/acme/vpc/aws//sub", "1.2.3"},
		"git@example.com:acme/modules.git//vpc?ref=vpc@1.2.3": {"git@example.com:acme/modules.git//vpc?ref=vpc@1.2.3"},
	} {
		if source, version := parseSource(written).forEngine(); [2]string{source, version} != want {
			t.Errorf("%s gives %s and %s", written, source, version)
		}
	}
}

func FuzzStack(f *testing.F) {
	f.Add(declare("stack", "s", "../inner", "values = { a = unit.a.path }")+declare("unit", "a", "../other", "autoinclude {\ndependency \"s\" { config_path = stack.s.path }\n}"),
		declare("unit", "b", "../other", ""))
	f.Fuzz(func(t *testing.T, outer, inner string) {
		reader, _ := read(map[string]string{stackName: outer, "inner/terragrunt.stack.hcl": inner})
		for _, dir := range reader.UnitsOf("u") {
			if reader.Unit(dir) == nil {
				t.Errorf("`%s` is listed, and is no unit", dir)
			}
		}
	})
}
