package config

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// withinExpansion reports whether a tree of modules is within MaxDeclarations and MaxReferences. A small
// repository can pass them, since the graph has a module's blocks once for each chain of calls.
func withinExpansion(modules []*node) bool {
	uses := map[*directory]int{}
	for _, module := range modules {
		uses[module.wait()]++
	}
	var declarations, size, references int
	for dir, times := range uses {
		declarations += times * len(dir.contents.Locals.All())
		for _, file := range dir.files {
			if size += times * len(file.Bytes); file.Body != nil {
				declarations += times * len(file.Body.Blocks)
			}
		}
	}
	// No reference is shorter than this, which spares nearly every root the count.
	if size/len("a.b,") > MaxReferences {
		for dir, times := range uses {
			references += times * dir.countReferences()
		}
	}
	return declarations <= MaxDeclarations && references <= MaxReferences
}

func (d *directory) countReferences() (count int) {
	for _, file := range d.files {
		if file.Body == nil {
			continue
		}
		_ = hclsyntax.VisitAll(file.Body, func(node hclsyntax.Node) hcl.Diagnostics {
			if reference, ok := node.(*hclsyntax.ScopeTraversalExpr); ok && len(reference.Traversal) > 1 {
				count++
			}
			return nil
		})
	}
	return count
}
