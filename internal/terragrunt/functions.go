package terragrunt

import (
	"errors"
	"path"
	"runtime"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/eval/funcs"
	"firstapply/internal/paths"
)

// implementation is a function. Its errors are shown, so they quote no value.
type implementation func(args []cty.Value) (cty.Value, error)

var errArguments = errors.New("its arguments are wrong")

// provideFunctions builds the functions that an expression calls.
func (s *scope) provideFunctions(expr hclsyntax.Expression) {
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
			if _, built := s.functions[call.Name]; !built {
				s.functions[call.Name] = s.function(call.Name)
			}
		}
		return nil
	})
}

func (s *scope) function(name string) function.Function {
	switch name {
	case "try":
		return tryfunc.TryFunc
	case "can":
		return tryfunc.CanFunc
	}
	impl := s.implementation(name)
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Name: "value", Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true},
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			value, err := impl(args)
			if errors.Is(err, funcs.ErrUndecided) {
				return cty.DynamicVal, nil
			}
			return value, err
		},
	})
}

func (s *scope) implementation(name string) implementation {
	if impl := s.pathFunction(name); impl != nil {
		return impl
	}
	switch name {
	case "get_env":
		return ofTexts(1, 2, s.getEnv)
	case "get_platform":
		return constantly(runtime.GOOS)
	case "get_terraform_commands_that_need_vars", "get_terraform_commands_that_need_input",
		"get_terraform_commands_that_need_locking", "get_terraform_commands_that_need_parallelism":
		// The lists are longer, but these are the only commands that we predict.
		return func([]cty.Value) (cty.Value, error) {
			return cty.ListVal([]cty.Value{cty.StringVal("apply"), cty.StringVal("plan")}), nil
		}
	case "read_terragrunt_config":
		return s.readConfig
	case "read_tfvars_file":
		return ofTexts(1, 1, s.readVariableFile)
	case "mark_as_read":
		return ofTexts(1, 1, func(args []string) (cty.Value, error) {
			s.depend(resolve(s.dir, args[0]))
			return cty.StringVal(args[0]), nil
		})
	case "templatefile":
		return s.templateFile
	case "sensitive", "nonsensitive":
		return func(args []cty.Value) (cty.Value, error) {
			if len(args) != 1 {
				return cty.NilVal, errArguments
			}
			return args[0], nil
		}
	}
	if _, found := s.table().Lookup(name); !found {
		// It runs a program, needs credentials, depends on the command line, or is newer than we are.
		return func([]cty.Value) (cty.Value, error) { return cty.DynamicVal, nil }
	}
	return func(args []cty.Value) (cty.Value, error) {
		if strings.HasPrefix(name, "file") && len(args) > 0 {
			if file, known := textOf(args[0]); known {
				s.depend(resolve(path.Dir(s.doc.absolute), file))
			}
		}
		return s.table().Call(name, args)
	}
}

// table returns the engine's functions. They read files from beside the document, also an included one.
func (s *scope) table() *funcs.Table {
	if s.builtIn == nil {
		top, found := paths.Repository(s.disk, s.unit.absolute)
		if !found {
			top = s.here()
		}
		files := funcs.Files{Root: path.Dir(s.doc.absolute), FS: s.fsys, Allowed: []string{top, s.unit.absolute}}
		s.builtIn = funcs.New(funcs.Host{Engine: engine.Latest(engine.OpenTofu), Files: files})
	}
	return s.builtIn
}

// ofTexts is a function of some strings, whose result is unknown if one of them is.
func ofTexts(fewest, most int, impl func([]string) (cty.Value, error)) implementation {
	return func(args []cty.Value) (cty.Value, error) {
		if len(args) < fewest || len(args) > most {
			return cty.NilVal, errArguments
		}
		texts := make([]string, len(args))
		for i, arg := range args {
			var ok bool
			if texts[i], ok = textOf(arg); !arg.IsKnown() {
				return cty.DynamicVal, nil
			} else if !ok {
				return cty.NilVal, errArguments
			}
		}
		return impl(texts)
	}
}

func constantly(text string) implementation {
	return ofTexts(0, 0, func([]string) (cty.Value, error) { return cty.StringVal(text), nil })
}

// getEnv takes a variable without a default for one that will be set where Terragrunt runs.
func (s *scope) getEnv(args []string) (cty.Value, error) {
	if value, set := s.getenv(args[0]); set {
		return cty.StringVal(value), nil
	}
	if len(args) > 1 {
		s.unit.lacksEnvironment = s.unit.lacksEnvironment || args[1] == ""
		return cty.StringVal(args[1]), nil
	}
	return cty.UnknownVal(cty.String), nil
}

func (s *scope) readFile(name string) ([]byte, error) {
	name, text, err := s.table().ReadFile(name)
	s.depend(name)
	return text, err
}

func (s *scope) readVariableFile(args []string) (cty.Value, error) {
	text, err := s.readFile(resolve(s.dir, args[0]))
	if err != nil {
		return cty.NilVal, err
	}
	if strings.HasSuffix(args[0], ".json") {
		return cty.StringVal(string(text)), nil
	}
	body, problems := config.ParseDocument("variables", text)
	if problems != nil {
		return cty.NilVal, errors.New("the file does not parse")
	}
	values := map[string]cty.Value{}
	for _, attribute := range attributesOf(body) {
		value, diagnostics := s.within(attribute.Expr, func() map[string]cty.Value { return nil })
		if diagnostics.HasErrors() {
			return cty.NilVal, errors.New("a value in the file is not a constant")
		}
		values[attribute.Name] = value
	}
	return s.table().Call("jsonencode", []cty.Value{cty.ObjectVal(values)})
}

func (s *scope) templateFile(args []cty.Value) (cty.Value, error) {
	template, err := s.template(args)
	if err != nil {
		return cty.NilVal, err
	}
	value, diagnostics := s.within(template, args[1].AsValueMap)
	if diagnostics.HasErrors() {
		return cty.NilVal, errors.New("an expression in the template fails")
	}
	return value, nil
}

// template parses the file that the arguments of templatefile name.
func (s *scope) template(args []cty.Value) (hclsyntax.Expression, error) {
	if len(args) != 2 {
		return nil, errArguments
	}
	name, known := textOf(args[0])
	if !known || !isMapping(args[1]) {
		return nil, funcs.ErrUndecided
	}
	text, err := s.readFile(name)
	if err != nil {
		return nil, err
	}
	if s.steps += stepsPerFile + len(text); config.CheckTemplateNesting(text, "") != nil || s.steps > maxSteps {
		return nil, errors.New("the template is too large or too deeply nested")
	}
	template, diagnostics := hclsyntax.ParseTemplate(text, "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, errors.New("the template does not parse")
	}
	return template, nil
}
