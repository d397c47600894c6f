package funcs

import (
	"sync/atomic"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"

	"firstapply/internal/engine"
)

const errInconvertible = failure("the value cannot be converted to that type")

// convertTo is convert.Convert within the limits.
func convertTo(v cty.Value, want cty.Type) (result cty.Value, err error) {
	if want == cty.DynamicPseudoType || v.Type().Equals(want) {
		return v, nil
	}
	defer func() {
		if recover() != nil {
			result, err = cty.NilVal, errInconvertible
		}
	}()
	if want == cty.Number {
		if err := checkNumeral(text(v)); err != nil {
			return cty.NilVal, err
		}
	}
	if err := checkSizes([]cty.Value{v}); err != nil {
		return cty.NilVal, err
	}
	if count(v) > 0 && want.IsCollectionType() && !v.Type().IsCollectionType() {
		if collection, ok := asCollection(v); ok {
			v = collection
		} else if err := within(float64(count(v)), maxMixedElements, "elements of mixed types in a conversion"); err != nil {
			return cty.NilVal, err
		}
	}
	if want.IsSetType() && count(v) > manyElements && !v.IsWhollyKnown() {
		return largeSetOfUnknowns(v, want)
	}
	return convert.Convert(v, want)
}

const manyElements = 100

// latestSet is the result of the latest call of largeSetOfUnknowns.
var latestSet atomic.Pointer[converted]

type converted struct {
	from, to cty.Value
	want     cty.Type
}

// largeSetOfUnknowns makes the same set only once. cty compares each unknown with all before it, and a list
// of new ids is the same for every sample and for every fix that is tried.
func largeSetOfUnknowns(v cty.Value, want cty.Type) (cty.Value, error) {
	v, marks := v.UnmarkDeep()
	latest := latestSet.Load()
	if latest == nil || !latest.want.Equals(want) || !latest.from.RawEquals(v) {
		set, err := convert.Convert(v, want)
		if err != nil {
			return cty.NilVal, err
		}
		latest = &converted{v, set, want}
		latestSet.Store(latest)
	}
	return latest.to.WithMarks(marks), nil
}

// asCollection makes a list of a tuple, or a map of an object, whose elements have one type. That spares
// the quadratic search for a common type.
func asCollection(v cty.Value) (cty.Value, bool) {
	v, marks := v.Unmark()
	elements := v.AsValueSlice()
	common := elements[0].Type()
	if common.HasDynamicTypes() {
		return cty.NilVal, false
	}
	for _, element := range elements[1:] {
		if !element.Type().Equals(common) {
			return cty.NilVal, false
		}
	}
	if v.Type().IsObjectType() {
		return cty.MapVal(v.AsValueMap()).WithMarks(marks), true
	}
	return cty.ListVal(elements).WithMarks(marks), true
}

// conversion is tostring or one of its kin. An unknown argument loses its refinements and its element type.
func conversion(want cty.Type) builder {
	return func(*Table) builtin {
		return builtin{params: []function.Parameter{nullable()}, impl: func(args []cty.Value) (cty.Value, error) {
			v := args[0]
			if v.IsKnown() {
				return convertTo(v, want)
			}
			if !v.Type().Equals(want) && convert.GetConversionUnsafe(v.Type(), want) == nil {
				return cty.NilVal, errInconvertible
			}
			return cty.UnknownVal(want).WithSameMarks(v), nil
		}}
	}
}

// identity stands for the functions that change only whether a value is sensitive, which we do not track.
func identity(*Table) builtin {
	return builtin{params: []function.Parameter{nullable()}, impl: func(args []cty.Value) (cty.Value, error) {
		return args[0], nil
	}}
}

func isSensitive(t *Table) builtin {
	return identity(t).checked(func([]cty.Value) error { return undecided("sensitivity is not tracked") })
}

func ephemeralAsNull(t *Table) builtin {
	b := identity(t)
	if !t.has(engine.EphemeralAsNullKeepsRefinements) {
		b.impl = func(args []cty.Value) (cty.Value, error) { return unrefined(args[0]), nil }
	}
	return b
}
