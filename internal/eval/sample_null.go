package eval

import "github.com/zclconf/go-cty/cty"

// noteNullTest offers null for the variable without a value, or the string in one, that an expression tests for null.
func (s *scope) noteNullTest(tested cty.Value) {
	sampler := s.plan.sampler
	// A validation block that lets null through does not show that the configuration expects it.
	if s.validated != nil || tested.IsNull() || s.plan.frame.choices == (choiceSet{}) {
		return
	}
	if owner := sampler.ownerOf(tested); owner != nil {
		if owner.byUser && (owner.nullable || owner.ty != cty.String) {
			emptied := owner.variants[0]
			emptied.token, _ = knownString(tested)
			emptied.text, emptied.null = "", true
			owner.offer(emptied)
		}
		return
	}
	for _, c := range sampler.choices {
		isRead := c.byUser && c.bits.meets(s.plan.frame.choices)
		if isRead && c.nullable && tested.Type().Equals(c.ty.WithoutOptionalAttributesDeep()) {
			c.offer(variant{null: true})
		}
	}
}
