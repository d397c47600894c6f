package rules

import (
	"fmt"
	"slices"
	"strings"

	"firstapply/internal/analysis"
	"firstapply/internal/finding"
	"firstapply/internal/rule"
	"firstapply/internal/rules/cycle"
	"firstapply/internal/stage"
)

const (
	// mostPlans bounds the plans that are tried in search of a sequence.
	mostPlans = 200
	// The help of a finding must be quick and short, so it tries fewer plans and lists only so many targets.
	mostPlansInHelp   = 12
	mostTargetsInHelp = 40
)

// Sequence returns the runs that apply a root. Its obstacles include the errors that no step can help with.
func Sequence(a *analysis.Analysis) stage.Sequence {
	sequence := stage.Solve(a, stops, mostPlans)
	for _, r := range All() {
		if r.Stops == nil && r.Severity == finding.Error {
			sequence.Obstacles = append(sequence.Obstacles, errorsOf(r, a)...)
		}
	}
	return sequence
}

// DestroySequence returns the runs that destroy a root.
func DestroySequence(a *analysis.Analysis) stage.Sequence {
	var removals []stage.Removal
	for _, r := range All() {
		if r.Removals != nil {
			removals = append(removals, r.Removals(a)...)
		}
	}
	return stage.Sequence{Steps: stage.SolveDestroy(a, removals), Obstacles: errorsOf(cycle.Rule, a)}
}

func errorsOf(r rule.Rule, a *analysis.Analysis) (reasons []stage.Reason) {
	for _, f := range r.InRoot(a).Findings {
		if f.Severity == finding.Error {
			reasons = append(reasons, stage.Reason{Message: f.Message, Location: f.Location})
		}
	}
	return reasons
}

func stops(a *analysis.Analysis) (all []stage.Stop) {
	for _, r := range All() {
		if r.Stops == nil {
			continue
		}
		for _, stop := range r.Stops(a) {
			stop.Rule = r.Name
			all = append(all, stop)
		}
	}
	return all
}

// offerSteps adds the root's sequence of targeted applies to the help of each finding that it gets past.
func offerSteps(a *analysis.Analysis, findings []finding.Finding) {
	mayStop := func(f finding.Finding) bool { return Named(f.Rule).Stops != nil }
	if a.Config.AsModule || !slices.ContainsFunc(findings, mayStop) {
		return
	}
	sequence := stage.Solve(a, stops, mostPlansInHelp)
	if sequence.TooLong {
		for _, stop := range stops(a) {
			if len(stop.Needs) > 0 {
				sequence.Passed = append(sequence.Passed, stop)
			}
		}
	}
	type key struct {
		rule    string
		subject finding.Subject
	}
	passed := map[key]bool{}
	for _, stop := range sequence.Passed {
		passed[key{stop.Rule, stop.Subject}] = true
	}
	for i := range findings {
		if f := &findings[i]; passed[key{f.Rule, f.Subject}] {
			f.Help = strings.TrimPrefix(f.Help+"\nor "+stepsHelp(a, sequence, f), "\nor ")
		}
	}
}

func stepsHelp(a *analysis.Analysis, sequence stage.Sequence, f *finding.Finding) string {
	targets := 0
	for _, step := range sequence.Steps {
		targets += len(step.Targets)
	}
	if sequence.TooLong || targets > mostTargetsInHelp {
		return "apply in steps, which `firstapply order` prints"
	}
	condition := ""
	if len(sequence.Obstacles) > 0 {
		condition = ", once what no step gets past is mended"
	}
	return fmt.Sprintf("apply in %d steps%s:%s", len(sequence.Steps), condition, sequence.Offer(f, a.Config.Program()))
}
