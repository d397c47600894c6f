package config

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/finding"
)

// assignment is one source's value for a root variable. As in the engines, only the last one for a
// name is evaluated.
type assignment struct {
	// origin names the flag or environment variable that holds text.
	origin, text string
	// expr is set instead for a variable file, and typed for Options.Inputs.
	expr  hclsyntax.Expression
	typed *Input
	// passed is true for a flag, and for the file that one names.
	passed bool
}

// readInputs gathers the values of the root's variables, from the weakest source to the strongest.
func (ld *load) readInputs(root *directory, entries []fs.DirEntry) {
	given := map[string]assignment{}
	passed := map[string]assignment{}
	if !ld.options.AsModule {
		ld.readAutomaticInputs(entries, given)
		// The engines put each of these in front of their other arguments, so the general one wins.
		for _, key := range []string{"TF_CLI_ARGS_plan", "TF_CLI_ARGS"} {
			for _, flag := range ld.flagsIn(key) {
				ld.readFlag(flag, "a `-var` in `"+key+"`", root, passed)
			}
		}
	}
	for _, flag := range ld.options.Variables {
		if flag.File != "" {
			flag.File = ld.findVariableFile(flag.File)
		}
		ld.readFlag(flag, "`--var`", root, passed)
	}
	for name, value := range passed {
		value.passed = true
		given[name] = value
	}
	ld.setInputs(&root.contents.Variables, given)
}

// readAutomaticInputs gathers the values that a run takes without any flag.
func (ld *load) readAutomaticInputs(entries []fs.DirEntry, given map[string]assignment) {
	for name, input := range ld.options.Inputs {
		given[name] = assignment{origin: "the inputs", typed: &input}
	}
	for _, entry := range ld.options.Environment {
		key, text, _ := strings.Cut(entry, "=")
		if name, found := strings.CutPrefix(key, "TF_VAR_"); found {
			given[name] = assignment{origin: "`" + key + "`", text: text}
		}
	}
	for _, name := range automaticFiles(entries) {
		ld.readVariableFile(ld.fromRoot(name), given)
	}
}

func (ld *load) setInputs(variables *Table[*Variable], given map[string]assignment) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if variable := variables.Get(name); variable != nil {
			ld.setInput(variable, given[name])
		}
	}
}

// readFlag also notes the flags that the engine would accept for this root.
func (ld *load) readFlag(flag VariableFlag, origin string, root *directory, given map[string]assignment) {
	var taken bool
	if flag.File != "" {
		taken = ld.readVariableFile(flag.File, given)
		ld.config.PassedFiles = append(ld.config.PassedFiles, flag.File)
	} else {
		taken = ld.readAssignment(flag.Assignment, origin, root, given)
	}
	if taken {
		ld.config.Flags = append(ld.config.Flags, flag)
	}
}

func automaticFiles(entries []fs.DirEntry) []string {
	var standard, automatic []string
	for _, entry := range entries {
		switch name := strings.TrimSuffix(entry.Name(), ".json"); {
		case name == "terraform.tfvars":
			standard = append(standard, entry.Name())
		case strings.HasSuffix(name, ".auto.tfvars"):
			automatic = append(automatic, entry.Name())
		}
	}
	return append(standard, automatic...)
}

// findVariableFile prefers the working directory, where a shell completes names, to the root, where
// the engines look after -chdir.
func (ld *load) findVariableFile(name string) string {
	if _, err := ld.fs.Stat(name); err != nil {
		if _, err := ld.fs.Stat(ld.fromRoot(name)); err == nil {
			return ld.fromRoot(name)
		}
	}
	return path.Clean(filepath.ToSlash(name))
}

// readVariableFile reports whether the engine could read the file as it is.
func (ld *load) readVariableFile(name string, given map[string]assignment) bool {
	text, err := ld.fs.ReadFile(name)
	if err != nil {
		ld.failFile(name, "cannot read the variable file", err)
		return false
	}
	// The advice on the encoding quotes nothing, so it is not redacted.
	if ld.readEncrypted(name, text, given) || ld.diagnose(checkEncoding(text, name)) {
		return false
	}
	looksLikeJSON := !strings.HasSuffix(name, ".tfvars") && bytes.HasPrefix(bytes.TrimSpace(text), []byte("{"))
	isJSON := strings.HasSuffix(name, ".json") || looksLikeJSON
	body, diagnostics := parseBody(text, name, isJSON, jsonBody{kind: "constants"})
	if ld.diagnose(redacted(diagnostics)) {
		return false
	}
	for _, block := range body.Blocks {
		ld.fail(block.TypeRange, "a variable file cannot hold blocks", "write `NAME = VALUE`, and declare variables in a `.tf` file")
	}
	for name, attribute := range body.Attributes {
		given[name] = assignment{expr: attribute.Expr}
	}
	return true
}

// readAssignment reports whether the root declares the variable.
func (ld *load) readAssignment(text, origin string, root *directory, given map[string]assignment) bool {
	name, value, found := strings.Cut(text, "=")
	switch {
	case !found:
		ld.fail(hcl.Range{}, "a `--var` has no `=`", "write `--var NAME=VALUE`")
	case root.contents.Variables.Get(name) != nil:
		given[name] = assignment{origin: origin, text: value}
		return true
	case !root.incomplete && !ld.options.SharedVariables:
		ld.fail(hcl.Range{Filename: ld.dir},
			fmt.Sprintf("%s sets `%s`, which the root module does not declare", origin, name),
			"correct the name, or add a `variable` block")
	}
	return false
}

func (ld *load) setInput(variable *Variable, given assignment) {
	subject := fmt.Sprintf("the value of `var.%s`", variable.Name)
	input, diagnostics := given.evaluate(variable)
	at := input.Range
	if at.Filename == "" {
		subject, at = subject+" from "+given.origin, variable.Header
	} else if len(diagnostics) > 0 && diagnostics[0].Subject != nil {
		at = *diagnostics[0].Subject
	}
	if diagnostics.HasErrors() {
		first := redacted(diagnostics)[0]
		ld.fail(at, subject+" is invalid", strings.TrimSuffix(lowerFirst(first.Summary)+"; "+first.Detail, "; "))
	} else if _, err := variable.convert(input.Value); err != nil {
		ld.problems = append(ld.problems, Problem{Summary: subject + " does not fit its type", Detail: err.Error(), Location: finding.At(at)})
	} else {
		input.Passed = given.passed
		ld.config.Inputs[variable.Name] = input
	}
}

func (a assignment) evaluate(variable *Variable) (Input, hcl.Diagnostics) {
	switch {
	case a.typed != nil:
		return *a.typed, nil
	case a.expr != nil:
		value, diagnostics := constant(a.expr, nil)
		return Input{Value: value, Range: a.expr.Range()}, diagnostics
	case variable.TypeRange.Empty() || variable.Type.IsPrimitiveType():
		return Input{Value: cty.StringVal(a.text)}, nil
	}
	expr, diagnostics := parseExpression([]byte(a.text), hcl.Range{Start: hcl.InitialPos})
	if diagnostics.HasErrors() {
		return Input{}, diagnostics
	}
	value, diagnostics := constant(expr, nil)
	return Input{Value: value}, diagnostics
}
