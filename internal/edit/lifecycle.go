package edit

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
)

// SetLifecycle sets an argument of a resource's lifecycle block, which it adds if need be.
func (e *Editor) SetLifecycle(resource *config.Resource, name, value string) []Splice {
	if existing := e.lifecycleArgument(resource, name); existing != nil {
		return []Splice{Replace(existing.Expr.Range(), value)}
	}
	line := name + " = " + value
	if lifecycle := e.lifecycleOf(resource); lifecycle != nil {
		return e.AddArgument(config.Span{Header: lifecycle.DefRange(), Range: lifecycle.Range()}, line)
	}
	source := e.Source(resource.Range.Filename)
	if source == nil {
		return impossible()
	}
	indent := IndentAt(source, resource.Range.Start.Byte) + IndentStep
	return e.AddArgument(resource.Span, "lifecycle {\n"+indent+IndentStep+line+"\n"+indent+"}")
}

// AddToLifecycle adds an entry to a list in a resource's lifecycle block, such as ignore_changes.
func (e *Editor) AddToLifecycle(resource *config.Resource, name, entry string) []Splice {
	if list := e.lifecycleArgument(resource, name); list != nil {
		return e.addEntries(&config.Argument{Name: name, Expr: list.Expr, Range: list.Range()}, []string{entry})
	}
	return e.SetLifecycle(resource, name, "["+entry+"]")
}

func (e *Editor) lifecycleArgument(resource *config.Resource, name string) *hclsyntax.Attribute {
	if lifecycle := e.lifecycleOf(resource); lifecycle != nil {
		return lifecycle.Body.Attributes[name]
	}
	return nil
}

func (e *Editor) lifecycleOf(resource *config.Resource) *hclsyntax.Block {
	if block := e.BlockAround(resource.Header); block != nil {
		for _, nested := range block.Body.Blocks {
			if nested.Type == "lifecycle" {
				return nested
			}
		}
	}
	return nil
}
