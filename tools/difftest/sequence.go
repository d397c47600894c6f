//go:build devtools

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"firstapply/internal/finding"
	"firstapply/internal/rules"
	"firstapply/internal/stage"
	"firstapply/tools/difftest/generate"
)

// ending is what became of a root whose sequence was tried.
type ending string

const (
	// These three are left out of the figure.
	plansAtOnce  ending = "plan at once"
	neverApplies ending = "have a cycle or a missing output"
	failsAnyway  ending = "fail for a reason other than order"

	fullyApplied ending = "end fully applied, with an empty plan"
	noSequence   ending = "get no sequence"
	stepFails    ending = "have a step that fails because of order"
	planNotEmpty ending = "end with a plan that is not empty"
)

func (e ending) counts() bool { return e != plansAtOnce && e != neverApplies && e != failsAnyway }

// withoutImpureCalls replaces what differs in every run, and so never leaves an empty plan.
var withoutImpureCalls = strings.NewReplacer(
	"uuid()",
	`"u"`,
	"(timestamp()",
	`("2020-01-02T03:04:05Z"`,
	" timestamp()",
	` "2020-01-02T03:04:05Z"`,
)

// runSequences follows the sequence of each failing seed from the first on, until it has tried as many as asked for.
func runSequences(r *runner, o options, stdout io.Writer) error {
	endings, lengths, tried, seed := map[ending]int{}, map[int]int{}, 0, o.from
	for ; uint64(tried) < o.count; seed++ {
		root := tree(generate.New(seed, generate.Options{Engine: r.engine, Hidden: o.hidden, Extra: o.extra}).Files())
		for name, text := range root {
			root[name] = withoutImpureCalls.Replace(text)
		}
		result, err := r.trySequence(root)
		if err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
		if endings[result.ending]++; result.counts() {
			tried++
		}
		if result.ending == fullyApplied {
			lengths[result.steps]++
		} else if result.detail != "" {
			if err := result.report(stdout, fmt.Sprintf("seed-%d", seed), root, o.out); err != nil {
				return err
			}
		}
	}
	var text strings.Builder
	fmt.Fprintf(
		&text,
		"%s on seeds %d to %d: %d of %d failing roots %s\n",
		r.name,
		o.from,
		seed-1,
		endings[fullyApplied],
		tried,
		fullyApplied,
	)
	for _, e := range []ending{noSequence, stepFails, planNotEmpty} {
		fmt.Fprintf(&text, "  %d %s\n", endings[e], e)
	}
	for _, e := range []ending{plansAtOnce, neverApplies, failsAnyway} {
		fmt.Fprintf(&text, "left out: %d %s\n", endings[e], e)
	}
	for _, steps := range slices.Sorted(maps.Keys(lengths)) {
		fmt.Fprintf(&text, "in %d steps: %d\n", steps, lengths[steps])
	}
	if _, err := io.WriteString(
		stdout,
		text.String(),
	); err != nil ||
		100*float64(endings[fullyApplied]) >= o.atLeast*float64(tried) {
		return err
	}
	return errFellShort
}

// trial is the outcome of one root's sequence. Its detail is empty where there is nothing to look into.
type trial struct {
	ending
	steps  int
	detail string
}

func (t trial) report(stdout io.Writer, name string, root tree, out string) error {
	if _, err := fmt.Fprintf(
		stdout,
		"%s: among those that %s: %s\n",
		name,
		t.ending,
		t.detail,
	); err != nil ||
		out == "" {
		return err
	}
	return root.write(filepath.Join(out, name))
}

// trySequence takes firstapply's word for which roots fail, since the tester's first mode holds that to the engine.
func (r *runner) trySequence(root tree) (trial, error) {
	p := predict(r.engine, root)
	if p.Err != nil {
		return trial{ending: noSequence, detail: p.Err.Error()}, nil
	}
	if !p.Fails(finding.Error) {
		return trial{ending: plansAtOnce}, nil
	}
	isFatal := func(f finding.Finding) bool { return f.Rule == ruleCycle || f.Rule == ruleUndeclared }
	if slices.ContainsFunc(p.Findings, isFatal) {
		return trial{ending: neverApplies}, nil
	}
	sequence := rules.Sequence(p.Analysis)
	if len(sequence.Obstacles) > 0 || sequence.TooLong {
		return trial{ending: noSequence, detail: fmt.Sprint(sequence.Obstacles)}, nil
	}
	return r.follow(root, sequence.Steps)
}

func endingOf(failures []failure) ending {
	has := func(rule string) bool {
		return slices.ContainsFunc(failures, func(f failure) bool { return f.rule() == rule })
	}
	switch {
	case has(ruleCycle) || has(ruleUndeclared):
		return neverApplies
	case has(""):
		return failsAnyway
	}
	return stepFails
}

// followed is the engine's answer to a sequence.
type followed struct {
	// Done counts the steps that passed, and Failures are those of the next, or of the plan after them all.
	Done     int
	Failures []failure
	Changes  int
}

func (r *runner) follow(root tree, sequence []stage.Step) (trial, error) {
	files, err := root.initialised()
	if err != nil {
		return trial{}, err
	}
	var steps []step
	for _, s := range sequence {
		steps = append(steps, command(root, append([]string{"apply", "-auto-approve"}, flagsOf(s.Command(""))...)...))
	}
	steps[0].Files = files
	last := command(root, "plan")
	answer, err := ask(r, append(steps, last), func(dir string) (f followed, err error) {
		for ; f.Done < len(steps); f.Done++ {
			if f.Failures, err = r.take(dir, steps[f.Done]); err != nil || len(f.Failures) > 0 {
				return f, err
			}
		}
		log, _, err := r.execute(dir, last.Arguments...)
		if f.Failures, f.Changes = failuresIn(log), changesIn(log); len(f.Failures) > 0 {
			return f, nil
		}
		return f, err
	})
	switch {
	case len(answer.Failures) > 0:
		first := answer.Failures[0]
		detail := fmt.Sprintf("after %d of %d steps, at %s: %s", answer.Done, len(steps), first.At, first.Summary)
		return trial{ending: endingOf(answer.Failures), detail: detail}, err
	case answer.Changes > 0:
		return trial{ending: planNotEmpty, detail: fmt.Sprintf("%d changes", answer.Changes)}, err
	}
	return trial{ending: fullyApplied, steps: len(steps)}, err
}

// changesIn counts the changes to resources in a plan's JSON log.
func changesIn(log []byte) (changes int) {
	for line := range bytes.Lines(log) {
		var event struct {
			Changes struct{ Add, Change, Remove, Import int }
		}
		if json.Unmarshal(line, &event) == nil {
			changes += event.Changes.Add + event.Changes.Change + event.Changes.Remove + event.Changes.Import
		}
	}
	return changes
}
