package caller

import (
	"slices"

	"firstapply/internal/eval"
)

// stopping returns the calls that stop the plan at a count or a for_each.
func (s *survey) stopping() []Call {
	s.steps = 0
	var calls []Call
	for _, sw := range s.switches {
		if len(sw.required) == 0 || !s.prepareFor(sw) {
			continue
		}
		if sw.on != nil {
			s.remember(sw.on)
		}
		for _, call := range s.stoppingAt(sw.required[0]) {
			if !slices.ContainsFunc(calls, func(other Call) bool { return other.is(call.probe, call.assignment) }) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// stoppingAt returns a call that stops the plan by its settings alone, and one for each input whose id does.
func (s *survey) stoppingAt(required *eval.Requirement) []Call {
	var calls []Call
	try := func(p probe, varied []variedInput, limit int, stops func(*eval.Plan) bool) bool {
		settings := s.settingsFor(p, varied, limit, stops)
		if settings != nil {
			calls = append(calls, Call{s, p, settings})
		}
		return settings != nil
	}
	if s.readsResource {
		try(probe{}, s.varied, quickTries, has(required, eval.Stopping))
	}
	stopsAtID := func(plan *eval.Plan) bool {
		verdict := plan.Decide(required)
		return verdict.Outcome >= eval.MayFail && slices.ContainsFunc(verdict.Evidence, isPassed)
	}
	for _, input := range s.Config.Root.Variables.All() {
		for _, id := range s.shape(input).ids(false) {
			varied, limit := s.variedBeside(id), quickTries
			if !id.decides {
				// The expression does not name the id, so it matters only where what holds it does.
				limit = s.fewAssignments()
			}
			if s.steps > surveySteps || try(probe{id, nothing}, varied, limit, stopsAtID) {
				break
			}
		}
	}
	return calls
}
