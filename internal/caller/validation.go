package caller

import (
	"slices"

	"firstapply/internal/config"
)

// learnValidation adds the literals that a validation block compares an input with.
func (s *search) learnValidation(input *shape, validation *config.Condition) {
	if validation.Test == nil || input.form() > text {
		return
	}
	tested := newUses(s.Analysis)
	tested.follow(validation.Test.Expr, site{module: s.Config.Root}, usage{form: flag})
	for _, literal := range tested.shape(input.input).literals {
		if !slices.ContainsFunc(input.literals, literal.RawEquals) {
			input.literals = append(input.literals, literal)
		}
	}
}

// accepted returns the variants of an input that its validation blocks let through.
func (s *search) accepted(input *shape, variants []variant) []variant {
	plan := s.call(probe{}, nil)
	variants = slices.DeleteFunc(variants, func(v variant) bool {
		c := s.arguments(probe{}, assignment{input: v})
		return !plan.Accepts(input.input, c.pass(plan, input.input))
	})
	if input.needed && len(variants) > 0 && !slices.ContainsFunc(variants, variant.filled) && input.form() != flag {
		s.fallback[input] = variants[0]
	}
	return variants
}

// isOnlyPassedOn reports whether setting a part can change nothing: it is there anyway, and nothing tests it.
func (s *shape) isOnlyPassedOn() bool {
	there := s.needed || s.parent != nil && s.name == ""
	return there && len(s.variants()) == 1
}
