package terragrunt

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"firstapply/internal/config"
	"firstapply/internal/eval/funcs"
	"firstapply/internal/finding"
)

// scope evaluates the expressions of one document, on behalf of one unit.
type scope struct {
	*reading
	doc *document
	// dir is the directory of the file that is being run or read, which for an included one is the child's.
	dir string
	// includes holds the document's own include blocks, and via the one that led to the document.
	includes []*include
	via      *include

	locals      map[string]*hclsyntax.Attribute
	localValues map[string]cty.Value
	// given holds the variables of a stack's file: unit, stack and values. One that is cty.NilVal is not defined.
	given map[string]cty.Value
	// pending is the chain of locals that is being evaluated.
	pending []string
	// features holds the defaults of the feature flags that are read so far.
	features  map[string]cty.Value
	builtIn   *funcs.Table
	functions map[string]function.Function
	// current is the expression that is being evaluated, for the errors of functions.
	current hcl.Range
}

func (rd *reading) newScope(doc *document, dir string) *scope {
	s := &scope{
		reading: rd, doc: doc, dir: dir, given: map[string]cty.Value{}, locals: map[string]*hclsyntax.Attribute{},
		localValues: map[string]cty.Value{}, features: map[string]cty.Value{}, functions: map[string]function.Function{},
	}
	for _, block := range doc.blocks("locals") {
		for name, attribute := range block.Body.Attributes {
			s.locals[name] = attribute
		}
	}
	return s
}

func (s *scope) setting(expr hclsyntax.Expression) *setting {
	return &setting{value: s.eval(expr), expr: expr, scope: s, written: true}
}

func (s *scope) settings(body *hclsyntax.Body) map[string]*setting {
	settings := make(map[string]*setting, len(body.Attributes))
	for _, attribute := range attributesOf(body) {
		settings[attribute.Name] = s.setting(attribute.Expr)
	}
	return settings
}

// eval lists an expression that fails as unchecked: it may well work where Terragrunt runs, with other files.
func (s *scope) eval(expr hclsyntax.Expression) cty.Value {
	value, diagnostics := s.attempt(expr)
	if !diagnostics.HasErrors() {
		return value
	}
	first, at := diagnostics[0], expr.Range()
	if first.Subject != nil {
		at = *first.Subject
	}
	reason := strings.ToLower(first.Summary)
	if call, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](first); ok && call.FunctionCallError() != nil {
		reason = fmt.Sprintf("`%s` fails: %v", call.CalledFunctionName(), call.FunctionCallError())
		if call.CalledFunctionName() == "try" {
			reason = "every argument of `try` fails" // Its error may quote values.
		}
	}
	s.skipFor(finding.UnitExpression, at, "a Terragrunt expression could not be evaluated: "+reason,
		"`terragrunt render` shows whether it fails there too")
	return value
}

// attempt returns unknown values for the parts of an expression that fail.
func (s *scope) attempt(expr hclsyntax.Expression) (cty.Value, hcl.Diagnostics) {
	outer := s.current
	defer func() { s.current = outer }()
	s.current = expr.Range()
	return s.within(expr, func() map[string]cty.Value { return s.variables(expr) })
}

// within evaluates an expression with some variables, and charges the unit for it.
func (s *scope) within(expr hclsyntax.Expression, variables func() map[string]cty.Value) (cty.Value, hcl.Diagnostics) {
	if s.depth >= maxDepth || s.steps > maxSteps {
		limit := fmt.Sprintf("the unit takes more than the limit of %d steps to evaluate", maxSteps)
		if s.depth >= maxDepth {
			limit = fmt.Sprintf("locals, templates or files are nested deeper than the limit of %d", maxDepth)
		}
		if !slices.ContainsFunc(s.problems, func(p config.Problem) bool { return p.Summary == limit }) {
			s.fail(s.current, limit, "")
		}
		return cty.DynamicVal, nil
	}
	s.depth++
	defer func() { s.depth-- }()
	s.provideFunctions(expr)
	value, steps, diagnostics := config.Evaluate(expr, &hcl.EvalContext{Variables: variables(), Functions: s.functions})
	s.steps += steps + 1
	return value, diagnostics
}

// variables returns just what an expression refers to, so that locals are evaluated in the order that they need.
func (s *scope) variables(expr hclsyntax.Expression) map[string]cty.Value {
	variables := map[string]cty.Value{}
	locals, features := map[string]cty.Value{}, map[string]cty.Value{}
	for _, traversal := range config.Traversals(expr) {
		root, name := traversal.RootName(), stepName(traversal, 1)
		given, isGiven := s.given[root]
		switch _, done := variables[root]; {
		case isGiven:
			variables[root] = given
		case root == "local" && name == "" && !done:
			variables[root] = s.allLocals()
		case root == "local" && s.locals[name] != nil:
			locals[name] = s.local(name, traversal.SourceRange())
		case root == "dependency" && len(s.pending) == 0: // Locals are evaluated before any output is read.
			variables[root], s.unit.mentioned[name] = cty.DynamicVal, true
		case root == "feature":
			features[name] = s.feature(name)
		case root == "include" && !done:
			variables[root] = s.exposed()
		case root == "values":
			variables[root] = s.stackValues(traversal.SourceRange())
		}
	}
	maps.DeleteFunc(variables, func(_ string, value cty.Value) bool { return value == cty.NilVal })
	if _, whole := variables["local"]; !whole {
		variables["local"] = cty.ObjectVal(locals)
	}
	variables["feature"] = cty.ObjectVal(features)
	return variables
}

// stepName returns the attribute or key that a step of a traversal selects, or "".
func stepName(traversal hcl.Traversal, i int) string {
	if i >= len(traversal) {
		return ""
	}
	switch step := traversal[i].(type) {
	case hcl.TraverseAttr:
		return step.Name
	case hcl.TraverseIndex:
		name, _ := textOf(step.Key)
		return name
	}
	return ""
}

func (s *scope) local(name string, at hcl.Range) cty.Value {
	if value, done := s.localValues[name]; done {
		return value
	}
	if i := slices.Index(s.pending, name); i >= 0 {
		s.fail(at, "locals refer to each other in a loop",
			fmt.Sprintf("`local.%s` needs `local.%s`", strings.Join(s.pending[i:], "` needs `local."), name))
		return cty.DynamicVal
	}
	s.pending = append(s.pending, name)
	s.localValues[name] = s.eval(s.locals[name].Expr)
	s.pending = s.pending[:len(s.pending)-1]
	return s.localValues[name]
}

// allLocals is unknown inside a local, which would need itself.
func (s *scope) allLocals() cty.Value {
	if len(s.pending) > 0 {
		return cty.DynamicVal
	}
	for _, block := range s.doc.blocks("locals") {
		for _, attribute := range attributesOf(block.Body) {
			s.local(attribute.Name, attribute.NameRange)
		}
	}
	s.steps += len(s.localValues)
	return cty.ObjectVal(s.localValues)
}

// feature returns a flag as TG_FEATURE sets it, or else at its default. In an included file that is unknown,
// since the child may set another.
func (s *scope) feature(name string) cty.Value {
	value, declared := s.features[name]
	if text, set := s.mapIn("TG_FEATURE")[name]; set {
		truth, err := strconv.ParseBool(text)
		switch {
		case err == nil && declared && value.Type() == cty.Bool:
			value = cty.BoolVal(truth)
		case err == nil && (!declared || !value.IsKnown()):
			return cty.DynamicVal // The type of a default that we do not see decides what it is.
		default:
			value = cty.StringVal(text)
		}
	} else if !declared || s.via != nil {
		return cty.DynamicVal
	}
	return cty.ObjectVal(map[string]cty.Value{"value": value})
}

func (s *scope) stackValues(at hcl.Range) cty.Value {
	if s.values == cty.NilVal && s.member == nil {
		s.values = cty.DynamicVal
		s.setAdrift(at, "no stack gives it `values` here")
	}
	return s.values
}
