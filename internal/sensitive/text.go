package sensitive

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
	"firstapply/internal/finding"
)

// InFile returns the ranges of a file that spell out a value which is marked as sensitive, or a part of
// one. A file that belongs to no module is taken for a Terragrunt unit's.
func InFile(cfg *config.Config, name string) []finding.Location {
	file := cfg.Files[name]
	if file == nil {
		return nil
	}
	var hidden []hcl.Range
	body := file.Body
	if body == nil {
		body, _ = config.ParseDocument(name, file.Bytes)
	}
	if module := cfg.ModuleOf(name); module == nil {
		hidden = inInputs(cfg, file, body)
	} else if body != nil {
		hidden = inBlocks(module, body)
	}
	if body != nil && bytes.Contains(file.Bytes, []byte("sensitive")) {
		hidden = append(hidden, inMarks(body)...)
	}
	var locations []finding.Location
	for _, at := range hidden {
		locations = append(locations, finding.At(at))
	}
	return locations
}

// inInputs returns what a unit passes to sensitive variables.
func inInputs(cfg *config.Config, file *config.File, body *hclsyntax.Body) (hidden []hcl.Range) {
	for name, input := range cfg.Inputs {
		switch at := input.Range; {
		case at.Filename != file.Name || !cfg.Root.Variables.Get(name).Secret():
		case body != nil && bytes.HasPrefix(at.SliceBytes(file.Bytes), []byte("dependency.")):
			// A reference to another unit's output gives nothing away, and may be what a finding is about.
			elsewhere := func(literal hcl.Range) bool { return !literal.Overlaps(at) }
			hidden = append(hidden, slices.DeleteFunc(literalsIn(body), elsewhere)...)
		default:
			hidden = append(hidden, at)
		}
	}
	return hidden
}

// inBlocks goes by the file and not the module, which no longer knows what an override has replaced.
func inBlocks(module *config.Module, body *hclsyntax.Body) (hidden []hcl.Range) {
	for _, block := range body.Blocks {
		for _, attribute := range block.Body.Attributes {
			if len(block.Labels) == 1 && isSecret(module, block.Type, block.Labels[0], attribute.Name) {
				hidden = append(hidden, literalParts(attribute.Expr)...)
			}
		}
	}
	return hidden
}

func isSecret(module *config.Module, blockType, name, argument string) bool {
	switch blockType {
	case "variable":
		return argument == "default" && module.Variables.Get(name).Secret()
	case "output":
		output := module.Outputs.Get(name)
		return argument == "value" && output != nil && output.Sensitive
	case "module":
		child := module.Children[name]
		return child != nil && child.Variables.Get(argument).Secret()
	}
	return false
}

// inMarks returns the literal parts of what is given to sensitive().
func inMarks(body *hclsyntax.Body) (hidden []hcl.Range) {
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		if call := asMark(node); call != nil && len(call.Args) == 1 {
			hidden = append(hidden, literalParts(call.Args[0])...)
		}
		return nil
	})
	return hidden
}

// literalParts returns the whole of a constant, and else all that stands beside the references.
func literalParts(expr hclsyntax.Expression) []hcl.Range {
	if len(config.Traversals(expr)) == 0 {
		return []hcl.Range{expr.Range()}
	}
	return literalsIn(expr)
}

func literalsIn(tree hclsyntax.Node) (literals []hcl.Range) {
	_ = hclsyntax.VisitAll(tree, func(node hclsyntax.Node) hcl.Diagnostics {
		var at hcl.Range
		switch e := node.(type) {
		case *hclsyntax.TemplateExpr:
			if e.IsStringLiteral() {
				at = e.Range()
			}
		case *hclsyntax.LiteralValueExpr:
			if !e.Val.IsNull() {
				at = e.Range()
			}
		}
		// The text of a string comes right after the string, which holds its quotes too.
		if !at.Empty() && (len(literals) == 0 || !literals[len(literals)-1].Overlaps(at)) {
			literals = append(literals, at)
		}
		return nil
	})
	return literals
}
