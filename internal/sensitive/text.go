package sensitive

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"

	"firstapply/internal/config"
	"firstapply/internal/finding"
)

// InFile returns the ranges of a file that spell out a value which is marked as sensitive. A file that
// belongs to no module is taken for a Terragrunt unit's.
func InFile(cfg *config.Config, name string) []finding.Location {
	file := cfg.Files[name]
	if file == nil {
		return nil
	}
	if module := cfg.ModuleOf(name); module != nil {
		return inModule(module, file)
	}
	return inUnit(cfg, file)
}

func inUnit(cfg *config.Config, file *config.File) []finding.Location {
	var hidden []finding.Location
	for name, input := range cfg.Inputs {
		// A reference to another unit's output gives nothing away, and may be what a finding is about.
		if input.Range.Filename == file.Name && cfg.Root.Variables.Get(name).Secret() &&
			!bytes.HasPrefix(input.Range.SliceBytes(file.Bytes), []byte("dependency.")) {
			hidden = append(hidden, finding.At(input.Range))
		}
	}
	for _, secret := range markedConstants(parseAgain(file)) {
		hidden = append(hidden, finding.At(secret.Range()))
	}
	return hidden
}

func inModule(module *config.Module, file *config.File) []finding.Location {
	secrets := passedSecrets(module)
	if slices.ContainsFunc(module.Variables.All(), (*config.Variable).Secret) || bytes.Contains(file.Bytes, []byte("sensitive(")) {
		// The file is parsed again, since the module no longer knows a default that an override replaced.
		body := parseAgain(file)
		secrets = slices.Concat(secrets, secretDefaults(module, body), markedConstants(body))
	}
	var hidden []finding.Location
	for _, secret := range secrets {
		if at := secret.Range(); at.Filename == file.Name {
			hidden = append(hidden, finding.At(at))
		}
	}
	return hidden
}

func isConstant(expr hclsyntax.Expression) bool { return len(config.Traversals(expr)) == 0 }

func parseAgain(file *config.File) hcl.Body {
	if file.JSON {
		parsed, _ := json.Parse(file.Bytes, file.Name)
		return parsed.Body
	}
	parsed, _ := hclsyntax.ParseConfig(file.Bytes, file.Name, hcl.InitialPos)
	return parsed.Body
}

func secretDefaults(module *config.Module, body hcl.Body) []hcl.Expression {
	var defaults []hcl.Expression
	top, _, _ := body.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "variable", LabelNames: []string{"name"}}}})
	for _, block := range top.Blocks {
		content, _, _ := block.Body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: "default"}}})
		if value := content.Attributes["default"]; value != nil && module.Variables.Get(block.Labels[0]).Secret() {
			defaults = append(defaults, value.Expr)
		}
	}
	return defaults
}

// passedSecrets returns the constants that the module's calls pass to sensitive variables.
func passedSecrets(module *config.Module) []hcl.Expression {
	var passed []hcl.Expression
	for _, call := range module.Calls.All() {
		child := module.Children[call.Name]
		for _, argument := range call.Body.Arguments {
			if child != nil && child.Variables.Get(argument.Name).Secret() && isConstant(argument.Expr) {
				passed = append(passed, argument.Expr)
			}
		}
	}
	return passed
}

// markedConstants returns the constants inside calls of sensitive().
func markedConstants(body hcl.Body) []hcl.Expression {
	var marked []hcl.Expression
	if native, ok := body.(*hclsyntax.Body); ok {
		_ = hclsyntax.VisitAll(native, func(node hclsyntax.Node) hcl.Diagnostics {
			if call := asMark(node); call != nil && len(call.Args) == 1 && isConstant(call) {
				marked = append(marked, call.Args[0])
			}
			return nil
		})
	}
	return marked
}
