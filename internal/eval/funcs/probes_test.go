package funcs

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"firstapply/internal/config"
	"firstapply/internal/engine"
)

const (
	probeRoot    = "testdata/root"
	answersDir   = "testdata/answers"
	functionsKey = "(functions)"
	failed       = "error"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func parse(t testing.TB, source string) hclsyntax.Expression {
	t.Helper()
	expr, diags := hclsyntax.ParseExpression([]byte(source), "probe", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatalf("%s: %v", source, diags)
	}
	return expr
}

func readProbes(t testing.TB) (probes []string) {
	text, err := os.ReadFile("testdata/probes.txt")
	must(t, err)
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			probes = append(probes, line)
		}
	}
	return probes
}

// unknowns returns the values that the prelude makes in an engine. The first probes check that they match.
func unknowns() map[string]cty.Value {
	s, a := cty.UnknownVal(cty.String), cty.StringVal("a")
	strs := cty.List(cty.String)
	return map[string]cty.Value{
		"ID": notNull(cty.String),
		"S":  s,
		"P":  s.Refine().NotNull().StringPrefix("p-").NewValue(),
		"N":  cty.UnknownVal(cty.Number),
		"B":  cty.UnknownVal(cty.Bool),
		"L":  cty.UnknownVal(strs),
		"LB": cty.UnknownVal(cty.List(cty.Bool)),
		"LN": cty.UnknownVal(cty.List(cty.Number)),
		"T":  cty.UnknownVal(cty.Set(cty.String)),
		"M":  cty.UnknownVal(cty.Map(cty.String)),
		"ML": cty.UnknownVal(cty.Map(strs)),
		"O":  cty.UnknownVal(cty.Object(map[string]cty.Type{"a": cty.String, "b": cty.Number})),
		"U":  cty.UnknownVal(cty.Tuple([]cty.Type{cty.String, cty.Number})),
		"D":  cty.DynamicVal,
		"PL": cty.ListVal([]cty.Value{s, a}),
		"PT": cty.SetVal([]cty.Value{s, a}),
		"PM": cty.MapVal(map[string]cty.Value{"a": s, "b": cty.StringVal("x")}),
		"RL": notNull(strs).Refine().CollectionLengthLowerBound(1).CollectionLengthUpperBound(2).NewValue(),
	}
}

func newTable(e engine.Engine, root string) *Table {
	return New(Host{Engine: e, Files: Files{Root: root, FS: config.Disk{}}})
}

func latest(root string) *Table { return newTable(engine.Latest(engine.OpenTofu), root) }

// scope evaluates probes. For an engine without refinements it drops them, as the evaluator does.
// If direct, the functions go through Table.Call, with their arguments not yet converted.
func scope(table *Table, variables map[string]cty.Value, direct bool) *hcl.EvalContext {
	settle := func(v cty.Value) cty.Value { return v }
	if !table.has(engine.Refinements) {
		settle = unrefined
	}
	ctx := &hcl.EvalContext{Variables: map[string]cty.Value{}, Functions: map[string]function.Function{}}
	for name, v := range variables {
		ctx.Variables[name] = settle(v)
	}
	for name, f := range table.All() {
		b := builtin{params: f.Params(), variadic: f.VarParam(), impl: f.Call}
		if direct {
			b = builtin{variadic: new(nullable()), impl: func(args []cty.Value) (cty.Value, error) { return table.Call(name, args) }}
		}
		impl := b.impl
		b.impl = func(args []cty.Value) (cty.Value, error) {
			v, err := impl(args)
			if err != nil {
				return v, err
			}
			return settle(v), nil
		}
		ctx.Functions[name] = b.asFunction()
	}
	return ctx
}

// evaluate returns the value of an expression, or the error of the function that failed.
func evaluate(t testing.TB, ctx *hcl.EvalContext, source string) (cty.Value, error) {
	v, diags := parse(t, source).Value(ctx)
	if !diags.HasErrors() {
		return v, nil
	}
	if call, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](diags[0]); ok && call.FunctionCallError() != nil {
		return v, call.FunctionCallError()
	}
	return v, diags
}

func answer(v cty.Value, err error) string {
	switch {
	case errors.Is(err, ErrUndecided):
		return "undecided"
	case err != nil:
		return failed
	}
	return describe(v)
}

// recordings runs a test for each engine whose answers were recorded.
func recordings(t *testing.T, test func(t *testing.T, table *Table, answers map[string]string)) {
	paths, err := filepath.Glob(answersDir + "/*.tsv")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no recorded answers: %v", err)
	}
	for _, path := range paths {
		kind, version, _ := strings.Cut(filepath.Base(path), "-")
		e := engine.Engine{Kind: engine.Kind(kind)}
		_, err := fmt.Sscanf(version, "%d.%d", &e.Version.Major, &e.Version.Minor)
		must(t, err)
		recorded, err := os.ReadFile(path)
		must(t, err)
		answers := map[string]string{}
		for line := range strings.Lines(string(recorded)) {
			probe, answer, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
			answers[probe] = answer
		}
		t.Run(e.String(), func(t *testing.T) { test(t, newTable(e, probeRoot), answers) })
	}
}

// departure returns our answer where it is known to differ from an engine's.
func departure(e engine.Engine, probe string) string {
	switch {
	case probe == `cidrsubnet("10.0.0.0/16", 8, -1)`, strings.Contains(probe, "<<: ["):
		return "undecided"
	case strings.Contains(probe, "1_000") && !e.Has(engine.Refinements):
		return `[31, 10, 1000, "1_000"]` // Terraform 1.5 reads the last as a number.
	}
	return ""
}

func TestResultsMatchTheEngines(t *testing.T) {
	recordings(t, func(t *testing.T, table *Table, answers map[string]string) {
		for _, direct := range []bool{false, true} {
			ctx := scope(table, unknowns(), direct)
			for _, probe := range readProbes(t) {
				v, err := evaluate(t, ctx, probe)
				if err == nil && !table.has(engine.Refinements) {
					v = unrefined(v)
				}
				want := cmp.Or(departure(table.host.Engine, probe), answers[probe])
				if got := answer(v, err); got != want {
					t.Errorf("%s (direct: %t)\n got %s\nwant %s", probe, direct, got, want)
				}
			}
		}
	})
}

func TestNamesMatchTheEngines(t *testing.T) {
	recordings(t, func(t *testing.T, table *Table, answers map[string]string) {
		var names []string
		for _, name := range []string{"can", "convert", "templatefile", "templatestring", "try"} {
			if table.host.Engine.HasFunction(name) {
				names = append(names, name)
			}
		}
		for name := range table.All() {
			if !strings.Contains(name, "::") {
				names = append(names, name)
			}
		}
		slices.Sort(names)
		if got := strings.Join(names, " "); got != answers[functionsKey] {
			t.Errorf(" got %s\nwant %s", got, answers[functionsKey])
		}
	})
}

func TestEveryFunctionIsProbed(t *testing.T) {
	probes := strings.Join(readProbes(t), "\n")
	for name := range builders() {
		canBeRun := engine.Latest(engine.OpenTofu).HasFunction(name) || engine.Latest(engine.Terraform).HasFunction(name)
		if canBeRun && name != "issensitive" && !strings.Contains(probes, "\n"+name+"(") && !strings.Contains(probes, "("+name+"(") {
			t.Errorf("no probe calls %s", name)
		}
	}
}
