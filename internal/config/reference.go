package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// ReferenceKind says what a reference names.
type ReferenceKind uint8

// The kinds of reference.
const (
	// Malformed is a traversal that names nothing, such as a bare `var`.
	Malformed ReferenceKind = iota
	ToVariable
	ToLocal
	ToResource
	ToModule
	ToAction
	// ToContext is self, each, count, path, terraform or tofu.
	ToContext
)

// Reference is an absolute traversal, split into what it names and what follows.
type Reference struct {
	Kind ReferenceKind
	// Name is the key in the module's table of that kind, or the root name for ToContext.
	Name  string
	Rest  hcl.Traversal
	Range hcl.Range
}

// ParseReference takes an absolute traversal apart.
func ParseReference(traversal hcl.Traversal) Reference {
	whole := traversal.SourceRange()
	named := func(kind ReferenceKind, prefix string, from, to int) Reference {
		if len(traversal) < to {
			return Reference{Range: whole}
		}
		name := prefix
		for _, step := range traversal[from:to] {
			attribute, ok := step.(hcl.TraverseAttr)
			if !ok {
				return Reference{Range: whole}
			}
			if name != "" {
				name += "."
			}
			name += attribute.Name
		}
		return Reference{Kind: kind, Name: name, Rest: traversal[to:], Range: whole}
	}
	switch root := traversal.RootName(); root {
	case "var":
		return named(ToVariable, "", 1, 2)
	case "local":
		return named(ToLocal, "", 1, 2)
	case "module":
		return named(ToModule, "", 1, 2)
	case "data", "ephemeral":
		return named(ToResource, root, 1, 3)
	case "resource":
		return named(ToResource, "", 1, 3)
	case "action":
		return named(ToAction, root, 1, 3)
	case "self", "each", "count", "path", "terraform", "tofu":
		return named(ToContext, root, 1, 1)
	default:
		return named(ToResource, root, 1, 2)
	}
}

// HasLiteralKey reports whether the steps after a block's name start with an instance key.
func HasLiteralKey(rest hcl.Traversal) bool {
	return slices.ContainsFunc(rest[:min(1, len(rest))], func(step hcl.Traverser) bool {
		_, keyed := step.(hcl.TraverseIndex)
		return keyed
	})
}

// StepName returns the name in `.name` or `["name"]`, or "".
func StepName(step hcl.Traverser) (name string, indexed bool) {
	switch step := step.(type) {
	case hcl.TraverseAttr:
		return step.Name, false
	case hcl.TraverseIndex:
		if step.Key.Type() == cty.String && step.Key.IsKnown() && !step.Key.IsNull() {
			return step.Key.AsString(), true
		}
	}
	return "", true
}
