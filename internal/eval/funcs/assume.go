package funcs

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/gocty"
)

// The assume functions of OpenTofu 1.13 let an author promise something about a value that is not known yet.

const errBrokenPromise = failure("the value is not as it was assumed to be")

func assumeEqual(*Table) builtin {
	both := []function.Parameter{nullable(), nullable()}
	return builtin{params: both, impl: func(args []cty.Value) (cty.Value, error) {
		actual, err := convertTo(args[0], args[1].Type())
		if err != nil {
			return cty.NilVal, err
		}
		if bare(actual.Equals(args[1])).RawEquals(cty.False) {
			return cty.NilVal, errBrokenPromise
		}
		return args[1], nil
	}}
}

// promise narrows what is known of a value, given the function's other arguments. cty panics where the value
// contradicts it, which counts as the call's error.
type promise func(b *cty.RefinementBuilder, args []cty.Value) (*cty.RefinementBuilder, error)

func assume(ty cty.Type, others []cty.Type, apply promise) builtin {
	parameters := params(append([]cty.Type{ty}, others...)...)
	parameters[0].AllowNull = true
	return builtin{params: parameters, impl: func(args []cty.Value) (cty.Value, error) {
		args, marks := unmarkAll(args)
		if slices.ContainsFunc(args[1:], isUnknown) {
			return cty.UnknownVal(ty).WithMarks(marks...), nil
		}
		refinement, err := apply(args[0].Refine(), args[1:])
		if err != nil {
			return cty.NilVal, err
		}
		return refinement.NewValue().WithMarks(marks...), nil
	}}
}

func assumeNotNull(*Table) builtin {
	notNull := func(b *cty.RefinementBuilder, _ []cty.Value) (*cty.RefinementBuilder, error) { return b.NotNull(), nil }
	return assume(cty.DynamicPseudoType, nil, notNull).checked(func(args []cty.Value) error {
		if args[0].Type() == cty.DynamicPseudoType {
			return undecided("the engine may know the value's type")
		}
		return nil
	})
}

func assumeStringPrefix(*Table) builtin {
	prefixed := func(b *cty.RefinementBuilder, args []cty.Value) (*cty.RefinementBuilder, error) {
		return b.StringPrefix(args[0].AsString()), nil
	}
	return assume(cty.String, []cty.Type{cty.String}, prefixed)
}

// lengthBound is one end of the lengths that a collection may have.
type lengthBound func(*cty.RefinementBuilder, int) *cty.RefinementBuilder

func atLeast(b *cty.RefinementBuilder, n int) *cty.RefinementBuilder {
	return b.CollectionLengthLowerBound(n)
}
func atMost(b *cty.RefinementBuilder, n int) *cty.RefinementBuilder {
	return b.CollectionLengthUpperBound(n)
}

// maxAssumedLength bounds the list of unknown elements that cty builds when both ends meet.
const maxAssumedLength = 100_000

func assumeLength(collection func(cty.Type) cty.Type, bounds ...lengthBound) builder {
	apply := func(b *cty.RefinementBuilder, args []cty.Value) (*cty.RefinementBuilder, error) {
		for i, bound := range bounds {
			var length int
			if gocty.FromCtyValue(args[i], &length) != nil {
				return nil, failure("a length must be a whole number")
			}
			if length > maxAssumedLength {
				return nil, undecided("the length is too large to assume")
			}
			b = bound(b, length)
		}
		return b, nil
	}
	return func(*Table) builtin {
		return assume(collection(cty.DynamicPseudoType), slices.Repeat([]cty.Type{cty.Number}, len(bounds)), apply)
	}
}
