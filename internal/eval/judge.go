package eval

import (
	"slices"
	"strings"
)

// Outcome is what happens to the run in one sample, or over all of them.
type Outcome uint8

// The outcomes, from the least to the most grave.
const (
	// Neutral says nothing: the sample is not valid here, or does not bear on the question.
	Neutral Outcome = iota
	Passes
	Undecided
	// MayFail is a failure for only some values, or in an instance that may not exist.
	MayFail
	Fails
)

// Verdict sums up the outcomes of a trial over all samples.
type Verdict[T any] struct {
	Outcome Outcome
	// Evidence comes from the first sample that bears out the outcome.
	Evidence T
	// Assumption completes "the run fails when …" for MayFail. It is "" where we cannot name the values.
	Assumption string
	// Lookup names what an Undecided outcome hangs on, where the trial fails for only some results of it.
	Lookup string
	// Inferred is true where the outcome hangs on a type that the catalog lacks. It is then at most MayFail.
	Inferred bool
}

type trialRun[T any] struct {
	Verdict[T]
	sample *sample
	read   influences
}

// Judge runs a trial under every sample that can change it. The verdict is Fails only if no sample
// passes. A failure that hangs on an unset variable is MayFail. One that hangs on what a lookup
// returns is Undecided, because the user does not choose that.
func Judge[T any](p *Plan, trial func() (Outcome, T)) Verdict[T] {
	var runs []trialRun[T]
	p.explore(MaxSamples, func(s *sample) influences {
		run := runTrial(p, s, trial)
		if run.Outcome == Neutral || run.Outcome >= MayFail {
			run = againstLookups(p, run, trial)
		}
		if run.Inferred = run.read.inferred; run.Outcome == Fails && (run.read.guessed || run.Inferred) {
			run.Outcome = MayFail
		}
		runs = append(runs, run)
		return run.read
	})
	if valid := slices.DeleteFunc(slices.Clone(runs), func(run trialRun[T]) bool { return run.read.rejected }); len(valid) > 0 {
		runs = valid
	}
	gravest := runs[0]
	for _, run := range runs {
		if run.Outcome > gravest.Outcome {
			gravest = run
		}
	}
	if gravest.Outcome >= MayFail && slices.ContainsFunc(runs, func(run trialRun[T]) bool { return run.Outcome != Neutral && run.Outcome != Fails }) {
		gravest.Outcome, gravest.Assumption = MayFail, assumption(p, gravest, runs)
	}
	return gravest.Verdict
}

func runTrial[T any](p *Plan, s *sample, trial func() (Outcome, T)) trialRun[T] {
	run := trialRun[T]{sample: s}
	run.read = p.in(s, func() { run.Outcome, run.Evidence = trial() })
	run.read.rejected = run.read.rejected || p.refusesTogether(s, run.read.choices)
	return run
}

// againstLookups tries the other variants of each lookup that a run read.
func againstLookups[T any](p *Plan, run trialRun[T], trial func() (Outcome, T)) trialRun[T] {
	others := p.sampler.neighbours(run.sample, run.read.choices, false)
	for _, other := range others[:min(len(others), MaxSamples)] {
		if again := runTrial(p, other, trial); again.Outcome == Passes && !again.read.rejected {
			if run.Outcome == Neutral {
				run.Verdict = again.Verdict
				return run
			}
			changed := slices.IndexFunc(other.picks, func(pick pick) bool { return !pick.choice.byUser })
			run.Outcome, run.Lookup = Undecided, other.picks[changed].choice.name
			return run
		}
	}
	return run
}

// assumption describes a failing sample by the variables that can avert the failure.
func assumption[T any](p *Plan, failing trialRun[T], runs []trialRun[T]) string {
	var parts []string
	for _, c := range p.sampler.choices {
		if !c.byUser || !c.bits.meets(failing.read.choices) {
			continue
		}
		picked := failing.sample.variantOf(c)
		averts := func(run trialRun[T]) bool {
			return run.Outcome == Passes && p.sampler.vary(run.sample, pick{c, picked}) == failing.sample
		}
		if picked != 0 || slices.ContainsFunc(runs, averts) {
			parts = append(parts, c.describe(c.variants[picked]))
		}
	}
	return strings.Join(parts, " and ")
}
