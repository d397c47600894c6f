// Package fix carries out the fixes that findings offer.
//
// Mend works in memory. It lays the edited files over the real ones, analyses the root again, and keeps
// only the fixes that hold. What comes out is a list of changed files, for Patch or for Write.
package fix

import (
	"slices"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/finding"
)

// MaxRounds caps how often Mend looks for further fixes. One round applies all that do not conflict.
const MaxRounds = 100

// Options says which fixes Mend may use.
type Options struct {
	Unsafe bool
	// Filter, if set, removes from a result the findings that are to be left alone.
	Filter func(*check.Result)
	// Rules, unless empty, names the rules whose fixes are applied.
	Rules []string
	// Others, if set, returns the other roots that reach a file. A fix must not harm them.
	Others func(file string) []Root
	// ReadOnly, if set, says which files are to be left alone.
	ReadOnly func(file string) bool
}

// Attempt is one fix of one finding.
type Attempt struct {
	Finding finding.Finding
	Fix     finding.Fix
	// Objection says why the fix was dropped, and is "" for one that holds.
	Objection string
}

// Suggestion is a fix that would hold, but that changes a downloaded module.
type Suggestion struct {
	Attempt
	Changes []Change
}

// Outcome is what mending a root comes to.
type Outcome struct {
	// Before and After are the root's findings without the changes and with them. After offers no dropped fix.
	Before, After *check.Result
	// Changes is sorted by path.
	Changes []Change
	// Applied is in the order of application. Each location refers to the text as it was by then.
	Applied   []Attempt
	Dropped   []Attempt
	Suggested []Suggestion
	// Unchecked names the other roots that reach a file which a fix edits, but that do not load.
	Unchecked []string
	// Capped means that fixes were still being applied in round MaxRounds.
	Capped bool
}

// Checker checks the root as a file system has it.
type Checker func(config.FileSystem) *check.Result

// Mend applies fixes to a root in memory until none is left that holds. It fails only if the root
// cannot be checked as it is.
func Mend(fsys config.FileSystem, checker Checker, options Options) (*Outcome, error) {
	others := newOtherRoots(fsys, options.Others)
	current := &draft{fsys: fsys, checker: checker, others: others, readOnly: options.ReadOnly, result: checker(fsys)}
	if current.result.Err != nil {
		return nil, current.result.Err
	}
	outcome := &Outcome{Before: options.filtered(current.result), Capped: true}
	for range MaxRounds {
		r := &round{base: current}
		r.run(options.wanted(options.filtered(current.result)), options.Unsafe)
		if r.next == nil {
			outcome.Dropped, outcome.Capped = r.dropped, false
			break
		}
		current, outcome.Applied = r.next, append(outcome.Applied, r.kept...)
	}
	outcome.Changes, outcome.After = current.changes(), options.filtered(current.result)
	outcome.Suggested = current.suggestions(options.wanted(outcome.After))
	outcome.Unchecked = others.unchecked
	withdraw(outcome.After, outcome.Dropped)
	return outcome, nil
}

// filtered returns a copy of a result without the findings that are to be left alone.
func (o Options) filtered(result *check.Result) *check.Result {
	view := *result
	view.Findings = slices.Clone(result.Findings)
	if o.Filter != nil {
		o.Filter(&view)
	}
	return &view
}

// wanted returns the findings of the rules that are asked for.
func (o Options) wanted(result *check.Result) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(result.Findings), func(f finding.Finding) bool {
		return len(o.Rules) > 0 && !slices.Contains(o.Rules, f.Rule)
	})
}

func withdraw(result *check.Result, dropped []Attempt) {
	for i, f := range result.Findings {
		result.Findings[i].Fixes = slices.DeleteFunc(slices.Clone(f.Fixes), func(fix finding.Fix) bool {
			return slices.ContainsFunc(dropped, func(a Attempt) bool { return a.Fix.Title == fix.Title && identify(a.Finding) == identify(f) })
		})
	}
}

// suggestions returns, for each finding that only the author of a module can fix, the first fix that holds.
func (d *draft) suggestions(findings []finding.Finding) []Suggestion {
	var suggested []Suggestion
	for _, f := range findings {
		if slices.ContainsFunc(f.Fixes, d.editable) {
			continue
		}
		for _, fix := range f.Fixes {
			attempt := Attempt{Finding: f, Fix: fix}
			if next, objection := d.try(attempt); objection == "" {
				suggested = append(suggested, Suggestion{attempt, next.changesSince(d)})
				break
			}
		}
	}
	return suggested
}
