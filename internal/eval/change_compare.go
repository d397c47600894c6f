package eval

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/catalog"
)

// editedArguments returns the arguments that surely differ from the instance's object.
func (i *Instance) editedArguments() []string {
	if former := i.former(); former != nil {
		return i.editedSince(former)
	}
	names, exact := i.Body().names(), i.edits().Exact
	if exact {
		// Only here does an argument that is left out say anything about the stored value.
		for _, field := range i.Schema.Fields {
			if field.Optional && !field.Computed && !slices.Contains(names, field.Name) {
				names = append(names, field.Name)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return i.ignores(name) || !i.isEdited(name, exact) })
}

func (i *Instance) ignores(name string) bool {
	return i.Node.Resource.IgnoreAll || slices.Contains(i.Node.Resource.IgnoreChanges, name)
}

// comparableArgument returns an argument as it is written, and whether we have its real value.
func (i *Instance) comparableArgument(name string) (written cty.Value, comparable bool) {
	p := i.Module.plan
	sampled := p.isSampled(func() { written = i.written(name) })
	return written, !sampled && len(OriginsIn(written)) == 0 && !p.sampler.holdsToken(written)
}

func (i *Instance) isEdited(name string, exact bool) bool {
	var field *catalog.Field
	if i.Schema != nil {
		field = i.Schema.Field(name)
	}
	if isNeverCompared(name, field) {
		return false
	}
	written, comparable := i.comparableArgument(name)
	if !comparable {
		return CertainOrigin(written) != nil || i.Module.plan.readsEarlierApply(func() { i.written(name) })
	}
	stored, ok := i.stored(name, field)
	switch {
	case !ok, written.IsNull() && (field == nil || field.Computed):
		return false
	case !exact:
		return comparison{}.differs(written, stored)
	}
	if written = (planner{i.scope(), i}).typed(written, field.Type()); i.Object() == nil || i.Object().Values.Typed {
		return !written.RawEquals(stored) && (!written.IsNull() || !stored.IsNull())
	}
	return comparison{exact: true}.differs(written, stored)
}

// isNeverCompared is true of a provider's `timeouts` block, and of an argument that it does not store.
func isNeverCompared(name string, field *catalog.Field) bool {
	return field != nil && field.WriteOnly || name == "timeouts"
}

// comparison tells whether a written value surely differs from a stored one whose type may be lost.
// Unless it is exact, it allows for a service that respells what it is given and adds to it.
type comparison struct{ exact bool }

func (c comparison) differs(written, stored cty.Value) bool {
	switch {
	case written.IsNull():
		return c.exact && !stored.IsNull()
	case stored.IsNull():
		return c.exact || !isZero(written)
	case written.Type().IsPrimitiveType():
		return c.primitiveDiffers(written, stored)
	case stored.Type().IsPrimitiveType():
		return c.exact
	case IsKeyed(written) && IsKeyed(stored):
		return c.keysDiffer(written, stored)
	case IsKeyed(written):
		// JSON may spell one block as an object.
		return c.exact || c.differs(cty.TupleVal([]cty.Value{written}), stored)
	case IsKeyed(stored):
		return c.exact || written.LengthInt() == 1 && c.differs(written.AsValueSlice()[0], stored)
	}
	return c.elementsDiffer(written, stored)
}

func (c comparison) keysDiffer(written, stored cty.Value) bool {
	for key, element := range written.Elements() {
		counterpart, ok := knownPart(stored, key)
		// An object that lacks an attribute is from another version of the provider, or a map that lost its type.
		if !ok && (c.exact || stored.Type().IsMapType() && !isZero(element)) || ok && c.differs(element, counterpart) {
			return true
		}
	}
	return c.exact && written.LengthInt() != stored.LengthInt()
}

func (c comparison) elementsDiffer(written, stored cty.Value) bool {
	ours, theirs := written.AsValueSlice(), stored.AsValueSlice()
	if c.exact && len(ours) != len(theirs) {
		return true
	}
	if c.exact && !written.Type().IsSetType() {
		return !slices.EqualFunc(ours, theirs, func(a, b cty.Value) bool { return !c.differs(a, b) })
	}
	const worthPairing = 500
	return len(ours) <= worthPairing && slices.ContainsFunc(ours, func(element cty.Value) bool {
		return (c.exact || !isZero(element)) && !slices.ContainsFunc(theirs, func(other cty.Value) bool { return !c.differs(element, other) })
	})
}

func (c comparison) primitiveDiffers(written, stored cty.Value) bool {
	ours, _ := primitiveText(written)
	theirs, isPrimitive := primitiveText(stored)
	switch {
	case c.exact:
		return !isPrimitive || ours != theirs || written.Type() != stored.Type()
	case !isPrimitive:
		return false
	case stored.Type() != cty.String:
		return ours != theirs && written.Type() == stored.Type()
	}
	return !mayRespell(ours, theirs)
}

// mayRespell reports whether a provider might store one string as the other: in another case, as a
// full path or version, as a digest, or as a reformatted document.
func mayRespell(written, stored string) bool {
	if written == "" || written == stored || isDigest(stored) && !isDigest(written) || isDocument(written) && isDocument(stored) {
		return true
	}
	plain := func(text string) string {
		return strings.Trim(strings.ToLower(strings.ReplaceAll(text, " ", "")), "./\n")
	}
	short, long := plain(written), plain(stored)
	if len(short) > len(long) {
		short, long = long, short
	}
	if rest, ok := strings.CutPrefix(long, short); ok && (rest == "" || short != "" && isVersion(short) && strings.ContainsAny(rest[:1], ".-")) {
		return true
	}
	return short != "" && (strings.HasSuffix(long, "/"+short) || strings.HasSuffix(long, ":"+short))
}

func isVersion(text string) bool { return strings.Trim(text, "v0123456789.") == "" }

func isDigest(text string) bool {
	const shortest = 32
	return len(text) >= shortest && strings.Trim(text, "0123456789abcdef") == ""
}

func isDocument(text string) bool {
	text = strings.TrimSpace(text)
	return strings.Contains(text, "\n") || strings.ContainsAny(text, "{[") && json.Valid([]byte(text))
}

// isZero reports whether the older SDK cannot tell a value from one that is left out.
func isZero(value cty.Value) bool {
	if !HasElements(value) {
		text, _ := primitiveText(value)
		return text == "" || text == "0" || text == "false"
	}
	for _, element := range value.Elements() {
		if !isZero(element) {
			return false
		}
	}
	return true
}
