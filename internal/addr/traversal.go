package addr

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// LeadingNames returns the names before the first key.
func LeadingNames(steps hcl.Traversal) []string {
	var names []string
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			names = append(names, step.Name)
		case hcl.TraverseAttr:
			names = append(names, step.Name)
		default:
			return names
		}
	}
	return names
}

// CutKey takes a literal key off the front, or returns cty.NilVal. `[*]` stands for every instance,
// as no key does.
func CutKey(steps hcl.Traversal) (cty.Value, hcl.Traversal) {
	if len(steps) > 0 {
		switch step := steps[0].(type) {
		case hcl.TraverseIndex:
			return step.Key, steps[1:]
		case hcl.TraverseSplat:
			return cty.NilVal, steps[1:]
		}
	}
	return cty.NilVal, steps
}

// FirstAttribute returns the attribute that follows a block's name and any instance key, or "".
func FirstAttribute(rest hcl.Traversal) string {
	if _, rest = CutKey(rest); len(rest) > 0 {
		if attribute, ok := rest[0].(hcl.TraverseAttr); ok {
			return attribute.Name
		}
	}
	return ""
}
