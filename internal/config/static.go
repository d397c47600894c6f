package config

import (
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/engine"
)

// staticValues holds a module's variables and locals as they are before any resource exists.
type staticValues map[staticName]cty.Value

type staticName struct {
	kind ReferenceKind
	name string
}

// staticString evaluates a call's source or version in the calling module.
func (ld *load) staticString(in *node, given *Argument) (string, bool) {
	if text, ok := LiteralString(given.Expr); ok {
		return text, true
	}
	if !ld.config.Engine.Has(engine.VariablesInSource) {
		return stringOf(constant(given.Expr, nil))
	}
	return stringOf(ld.static(in, given.Expr), nil)
}

// static evaluates an expression with just the names that it uses. What fails is unknown.
func (ld *load) static(in *node, expr hclsyntax.Expression) cty.Value {
	variables, locals := map[string]cty.Value{}, map[string]cty.Value{}
	scope := &hcl.EvalContext{Variables: map[string]cty.Value{}}
	for _, traversal := range Traversals(expr) {
		switch ref := ParseReference(traversal); {
		case ref.Kind == ToVariable:
			variables[ref.Name] = ld.staticValue(in, ref)
		case ref.Kind == ToLocal:
			locals[ref.Name] = ld.staticValue(in, ref)
		case ref.Kind == ToContext && ref.Name == "path":
			scope.Variables[ref.Name] = ld.staticPaths(in)
		case ref.Kind == ToContext && (ref.Name == "terraform" || ref.Name == "tofu"):
			if ld.config.WorkspaceUnknown() {
				return cty.DynamicVal
			}
			scope.Variables[ref.Name] = cty.ObjectVal(map[string]cty.Value{"workspace": cty.StringVal(ld.config.Workspace)})
		default:
			return cty.DynamicVal
		}
	}
	scope.Variables["var"], scope.Variables["local"] = cty.ObjectVal(variables), cty.ObjectVal(locals)
	if ld.functions == nil && ld.options.Functions != nil {
		ld.functions = ld.options.Functions()
	}
	scope.Functions = ld.functions
	value, diagnostics := constant(expr, scope)
	if diagnostics.HasErrors() {
		return cty.DynamicVal
	}
	return value
}

func (ld *load) staticPaths(in *node) cty.Value {
	module := cty.UnknownVal(cty.String)
	if relative, err := filepath.Rel(ld.dir, in.Dir); err == nil {
		module = cty.StringVal(filepath.ToSlash(relative))
	}
	return cty.ObjectVal(map[string]cty.Value{"module": module, "root": cty.StringVal("."), "cwd": cty.UnknownVal(cty.String)})
}

func (ld *load) staticValue(in *node, ref Reference) cty.Value {
	name := staticName{ref.Kind, ref.Name}
	if value, found := in.statics[name]; found {
		return value
	}
	if ld.staticDepth >= MaxNesting {
		return cty.DynamicVal
	}
	ld.staticDepth++
	defer func() { ld.staticDepth-- }()
	// A local that leads back to itself finds this.
	in.statics[name] = cty.DynamicVal
	if local := in.Locals.Get(ref.Name); ref.Kind == ToLocal && local != nil {
		in.statics[name] = ld.static(in, local.Expr)
	} else if variable := in.Variables.Get(ref.Name); ref.Kind == ToVariable && variable != nil {
		in.statics[name] = ld.staticVariable(in, variable)
	}
	return in.statics[name]
}

func (ld *load) staticVariable(in *node, variable *Variable) cty.Value {
	if variable.Secret() || ld.config.Engine.Has(engine.SourceNeedsConst) && !variable.Const {
		return cty.DynamicVal
	}
	value := cty.NilVal
	if in.parent == nil {
		value = ld.config.Inputs[variable.Name].Value
	} else if given := in.Call.Body.Argument(variable.Name); given != nil {
		value = ld.static(in.parent, given.Expr)
	}
	if value == cty.NilVal || value.IsNull() && !variable.Nullable {
		value = variable.Default
	}
	if value == cty.NilVal {
		return cty.DynamicVal
	}
	converted, _ := variable.convert(value)
	return converted
}

// unsetBehind names the root's variables that keep an expression from being evaluated.
func (ld *load) unsetBehind(in *node, expr hclsyntax.Expression) []string {
	var names []string
	seen := map[hclsyntax.Expression]bool{}
	var follow func(in *node, expr hclsyntax.Expression)
	follow = func(in *node, expr hclsyntax.Expression) {
		if seen[expr] {
			return
		}
		seen[expr] = true
		for _, traversal := range Traversals(expr) {
			ref := ParseReference(traversal)
			value, evaluated := in.statics[staticName{ref.Kind, ref.Name}]
			switch {
			case !evaluated || value.IsWhollyKnown():
			case ref.Kind == ToLocal && in.Locals.Get(ref.Name) != nil:
				follow(in, in.Locals.Get(ref.Name).Expr)
			case ref.Kind != ToVariable:
			case in.parent == nil && !ld.config.Inputs[ref.Name].isKnown():
				names = append(names, ref.Name)
			case in.parent != nil && in.Call.Body.Argument(ref.Name) != nil:
				follow(in.parent, in.Call.Body.Argument(ref.Name).Expr)
			}
		}
	}
	follow(in, expr)
	slices.Sort(names)
	return slices.Compact(names)
}

func (i Input) isKnown() bool { return i.Value != cty.NilVal && i.Value.IsWhollyKnown() }
