package eval

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"firstapply/internal/catalog"
)

// editedSince returns the arguments that surely differ from those that a base revision gives the object.
func (i *Instance) editedSince(former *Instance) []string {
	names := i.Body().names()
	for _, name := range former.Body().names() {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return i.ignores(name) || !i.isEditedSince(former, name) })
}

func (i *Instance) isEditedSince(former *Instance, name string) bool {
	field := i.Schema.Field(name)
	if isNeverCompared(name, field) {
		return false
	}
	now := i.written(name)
	if CertainOrigin(now) != nil || i.Module.plan.readsEarlierApply(func() { i.written(name) }) {
		return true
	}
	then, differs := i.argumentSince(former, name)
	if stem, isPrefix := strings.CutSuffix(name, "_prefix"); isPrefix && then.IsNull() && !now.IsNull() {
		// An object that was given its whole name has no prefix.
		then, _ = i.argumentSince(former, stem)
		return !then.IsNull() && i.written(stem).IsNull() && now.IsKnown()
	}
	return differs(then, now, field)
}

// argumentSince returns an argument as a base revision writes it, and the way to compare it with ours.
func (i *Instance) argumentSince(former *Instance, name string) (then cty.Value, differs comparer) {
	p := i.Module.plan
	ours := p.observe(func() { i.written(name) })
	theirs := p.fromBase(func() { then = former.written(name) })
	c := revisionComparison{sampler: p.sampler, exact: i.edits().Exact, hiddenDefaults: i.Schema == nil ||
		i.Schema.LegacySDK}
	return then, func(then, now cty.Value, field *catalog.Field) bool {
		if ours.invented != theirs.invented {
			// A made-up number would differ from any other by chance.
			return false
		}
		then, _ = then.UnmarkDeep()
		now, _ = now.UnmarkDeep()
		if c.exact && field != nil {
			then, now = convertedIfFits(then, field.Type()), convertedIfFits(now, field.Type())
		}
		return c.differs(then, now, field)
	}
}

// revisionComparison tells whether two written values surely differ, although both may hold tokens and
// unknown parts. Unless it is exact, it allows for a provider that takes two spellings for one value.
type revisionComparison struct {
	sampler *sampler
	exact   bool
	// hiddenDefaults is true where an argument may have a default that the schema does not show.
	hiddenDefaults bool
}

// differs takes the field that holds the values, which is nil where the schema does not say.
func (c revisionComparison) differs(then, now cty.Value, field *catalog.Field) bool {
	switch {
	case !then.IsKnown() || !now.IsKnown() || then.IsNull() && now.IsNull():
		return false
	case c.exact && c.isReal(then) && c.isReal(now):
		return !then.RawEquals(now)
	case then.IsNull():
		return c.differsFromUnset(now, field)
	case now.IsNull():
		return c.differsFromUnset(then, field)
	case then.Type().IsPrimitiveType() && now.Type().IsPrimitiveType():
		return c.primitiveDiffers(then, now, field)
	case IsKeyed(then) && IsKeyed(now):
		return c.keysDiffer(then, now, field)
	case HasElements(then) && HasElements(now) && !IsKeyed(then) && !IsKeyed(now):
		return c.elementsDiffer(then, now, field)
	}
	return c.exact
}

func (c revisionComparison) isReal(value cty.Value) bool {
	return value.IsWhollyKnown() && !c.sampler.holdsToken(value)
}

// differsFromUnset compares a value with an argument that is left out, which may default to just that value.
func (c revisionComparison) differsFromUnset(value cty.Value, field *catalog.Field) bool {
	text, isText := knownString(value)
	switch {
	case c.exact:
		return field == nil || !field.Computed
	case field == nil || field.Computed || !value.IsWhollyKnown() || isZero(value):
		return false
	case !value.Type().IsPrimitiveType():
		// A collection has no default, but an empty block and one that only repeats defaults are often alike.
		return field.Nested == nil
	case !c.hiddenDefaults:
		return true
	}
	// No default is the id of one of the root's objects, or a sentence that does not speak of the engine.
	return isText && (c.sampler.identities[text].kind != "" || strings.Contains(text, " ") &&
		!strings.Contains(text, "Terraform"))
}

func (c revisionComparison) keysDiffer(then, now cty.Value, field *catalog.Field) bool {
	before, after := then.AsValueMap(), now.AsValueMap()
	keys := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))
	madeUpKeys := slices.ContainsFunc(keys, c.sampler.hasToken)
	var nested *catalog.Schema
	if field != nil {
		nested = field.Nested
	}
	orNull := func(value cty.Value, present bool) cty.Value {
		if !present {
			return cty.NullVal(cty.DynamicPseudoType)
		}
		return value
	}
	return slices.ContainsFunc(keys, func(key string) bool {
		old, wasThere := before[key]
		current, isThere := after[key]
		old, current = orNull(old, wasThere), orNull(current, isThere)
		if wasThere && isThere || nested != nil {
			return c.differs(old, current, nested.Field(key))
		}
		isSet := func(value cty.Value) bool { return value.IsKnown() && !value.IsNull() }
		return !madeUpKeys && (c.exact || field != nil && (isSet(old) || isSet(current)))
	})
}

// elementsDiffer leaves order out of account, since tokens do not sort as the real values do.
func (c revisionComparison) elementsDiffer(then, now cty.Value, field *catalog.Field) bool {
	before, after := then.AsValueSlice(), now.AsValueSlice()
	switch {
	case len(before)+len(after) == 0:
		return false
	case len(before) == 0:
		return c.differsFromUnset(now, field)
	case len(after) == 0:
		return c.differsFromUnset(then, field)
	case c.exact && len(before) != len(after) && isSequence(then) && isSequence(now):
		return true
	}
	const worthPairing = 100
	if then.RawEquals(now) || len(before) > worthPairing || len(after) > worthPairing {
		return false
	}
	hasUnmatched := func(some, others []cty.Value) bool {
		return slices.ContainsFunc(some, func(one cty.Value) bool {
			matches := func(other cty.Value) bool { return !c.differs(one, other, field) }
			return (c.exact || !one.IsNull()) && !slices.ContainsFunc(others, matches)
		})
	}
	return hasUnmatched(before, after) || hasUnmatched(after, before)
}

func (c revisionComparison) primitiveDiffers(then, now cty.Value, field *catalog.Field) bool {
	before, _ := primitiveText(then)
	after, _ := primitiveText(now)
	switch {
	case before == after:
		return false
	case !c.exact && before == "":
		return c.differsFromUnset(now, field)
	case !c.exact && after == "":
		return c.differsFromUnset(then, field)
	case !c.exact && isDocument(before) && isDocument(after):
		return c.documentsDiffer(before, after)
	case !c.exact && then.Type() == cty.String && (mayRespell(before, after) || mayRespell(after, before)):
		return false
	}
	return c.textsDiffer(before, after)
}

// documentsDiffer takes no notice of layout, nor in JSON of order and of a list around a single value.
func (c revisionComparison) documentsDiffer(before, after string) bool {
	var then, now json.RawMessage
	if json.Unmarshal([]byte(before), &then) != nil || json.Unmarshal([]byte(after), &now) != nil {
		squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
		return c.textsDiffer(squeeze(before), squeeze(after))
	}
	old, current := wordsIn(then), wordsIn(now)
	hasUnmatched := func(some, others []string) bool {
		return slices.ContainsFunc(some, func(word string) bool {
			return !slices.Contains(others, word) &&
				!slices.ContainsFunc(others, func(other string) bool {
					return !c.textsDiffer(word, other) && !slices.Contains(some, other)
				})
		})
	}
	// What only one side spells out may be a default, so each side must hold something that the other lacks.
	return hasUnmatched(old, current) && hasUnmatched(current, old)
}

// wordsIn returns the keys and the values of a JSON document.
func wordsIn(document json.RawMessage) []string {
	var words []string
	for decoder := json.NewDecoder(strings.NewReader(string(document))); ; {
		token, err := decoder.Token()
		if err != nil {
			slices.Sort(words)
			return slices.Compact(words)
		}
		if _, isDelimiter := token.(json.Delim); !isDelimiter {
			words = append(words, fmt.Sprint(token))
		}
	}
}

// textsDiffer reports whether two texts differ whatever their tokens stand for.
func (c revisionComparison) textsDiffer(a, b string) bool {
	left, right := c.symbols(a), c.symbols(b)
	for len(left) > 0 && len(right) > 0 && left[0] == right[0] {
		left, right = left[1:], right[1:]
	}
	for len(left) > 0 && len(right) > 0 && left[len(left)-1] == right[len(right)-1] {
		left, right = left[:len(left)-1], right[:len(right)-1]
	}
	isFixed := func(symbol string) bool { return len(symbol) == 1 || c.sampler.identities[symbol].kind != "" }
	if len(left) == 0 || len(right) == 0 {
		return slices.ContainsFunc(left, isFixed) || slices.ContainsFunc(right, isFixed)
	}
	clash := func(x, y string) bool {
		kind := c.sampler.identities[x].kind
		return len(x) == 1 && len(y) == 1 || kind != "" && kind == c.sampler.identities[y].kind
	}
	return clash(left[0], right[0]) || clash(left[len(left)-1], right[len(right)-1]) ||
		c.isShorter(left, right) || c.isShorter(right, left)
}

// isShorter reports whether one text is shorter than another, whatever their tokens stand for.
func (c revisionComparison) isShorter(short, long []string) bool {
	margin, spare := 0, map[string]int{}
	weigh := func(symbols []string, sign int) {
		for _, symbol := range symbols {
			switch length := c.sampler.identities[symbol].length; {
			case len(symbol) == 1:
				margin += sign
			case length > 0:
				margin += sign * length
			default:
				spare[symbol] += sign
			}
		}
	}
	weigh(long, 1)
	weigh(short, -1)
	return margin > 0 && !slices.ContainsFunc(slices.Collect(maps.Values(spare)), func(count int) bool {
		return count < 0
	})
}

// symbols cuts a text into its tokens and its other bytes.
func (c revisionComparison) symbols(text string) []string {
	var symbols []string
	for text != "" {
		before, token, after, found := c.sampler.cutToken(text)
		for i := range len(before) {
			symbols = append(symbols, before[i:i+1])
		}
		if text = after; found {
			symbols = append(symbols, token)
		}
	}
	return symbols
}

func convertedIfFits(value cty.Value, ty cty.Type) cty.Value {
	if converted, err := convert.Convert(value, ty); err == nil {
		return converted
	}
	return value
}
