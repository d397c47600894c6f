package eval

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/catalog"
)

// comparer reports whether a value surely differs from the deployed one. Field describes both, and may be nil.
type comparer func(then, now cty.Value, field *catalog.Field) bool

// forcingIn returns the paths, in or below an edited argument, whose change replaces the object.
func (i *Instance) forcingIn(name string, edits catalog.Edits) []string {
	field := i.Schema.Field(name)
	switch {
	case edits.Replaces(name):
		return []string{name}
	case field == nil || field.Nested == nil:
		return nil
	}
	then, differs := i.deployedArgument(name, field)
	var paths []string
	var search func(path string, schema *catalog.Schema, then, now []cty.Value)
	search = func(path string, schema *catalog.Schema, then, now []cty.Value) {
		before, after := attributesOfAll(then), attributesOfAll(now)
		if before == nil || after == nil {
			return
		}
		for _, inner := range schema.Fields {
			then, now, path := before[inner.Name], after[inner.Name], path+"."+inner.Name
			switch {
			case len(then)+len(now) == 0:
			case !edits.Replaces(path) && inner.Nested != nil:
				search(path, inner.Nested, then, now)
			case edits.Replaces(path) && someDiffer(then, now, inner, differs):
				paths = append(paths, path)
			}
		}
	}
	search(name, field.Nested, []cty.Value{then}, []cty.Value{i.written(name)})
	return paths
}

// deployedArgument returns an argument as it is deployed, and the way to compare its parts with ours.
func (i *Instance) deployedArgument(name string, field *catalog.Field) (cty.Value, comparer) {
	if former := i.former(); former != nil {
		return i.argumentSince(former, name)
	}
	stored, isStored := i.stored(name, field)
	if !isStored {
		stored = cty.NullVal(cty.DynamicPseudoType)
	}
	p := i.Module.plan
	sampled := p.isSampled(func() { i.written(name) })
	return stored, func(then, now cty.Value, _ *catalog.Field) bool {
		isReal := !sampled && !now.ContainsMarked() && !p.sampler.holdsToken(now)
		return isStored && isReal && comparison{}.differs(now, then)
	}
}

// attributesOfAll gathers by name what some blocks, or lists of blocks, set. It returns nil if any is unknown.
func attributesOfAll(values []cty.Value) map[string][]cty.Value {
	attributes := map[string][]cty.Value{}
	for queue := slices.Clone(values); len(queue) > 0; queue = queue[1:] {
		switch value := queue[0]; {
		case !value.IsKnown() || value.IsMarked():
			return nil
		case IsKeyed(value):
			for name, attribute := range value.AsValueMap() {
				if !attribute.IsNull() {
					attributes[name] = append(attributes[name], attribute)
				}
			}
		case HasElements(value):
			queue = append(queue, value.AsValueSlice()...)
		}
	}
	return attributes
}

// someDiffer compares the values that an argument has in each block of a type.
func someDiffer(then, now []cty.Value, field *catalog.Field, differs comparer) bool {
	if slices.ContainsFunc(now, func(value cty.Value) bool { return CertainOrigin(value) != nil }) {
		return true
	}
	if len(then) > 1 || len(now) > 1 {
		return len(then) > 0 && len(now) > 0 && differs(cty.TupleVal(then), cty.TupleVal(now), field)
	}
	null := cty.NullVal(cty.DynamicPseudoType)
	return differs(append(then, null)[0], append(now, null)[0], field)
}

// IsReplacedBy reports whether a change of one of the instance's settings replaces it, given its type's edits.
func (i *Instance) IsReplacedBy(setting Setting, edits catalog.Edits) bool {
	path := catalog.ParsePath(setting.Path)
	if i.ignores(path[0]) {
		return false
	}
	// The path may go on into a map.
	for end := range path {
		if edits.Replaces(path[:end+1].String()) {
			return true
		}
	}
	return false
}

// UnknownBehind returns the unknown value that forces a replacement, or nil if none does.
func (i *Instance) UnknownBehind(change Change) *Origin {
	for _, path := range change.Forcing {
		for _, setting := range i.Body().Settings(path) {
			if origin := CertainOrigin(setting.Value); origin != nil {
				return origin
			}
		}
	}
	return nil
}
