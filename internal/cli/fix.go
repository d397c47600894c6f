package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"firstapply/internal/baseline"
	"firstapply/internal/check"
	"firstapply/internal/finding"
	"firstapply/internal/fix"
	"firstapply/internal/paths"
	"firstapply/internal/prose"
	"firstapply/internal/report"
)

// fixFlags holds the flags of `fix`, which reports what remains as `check` does.
type fixFlags struct {
	checkFlags
	diff, unsafe bool
	rules        []string
}

func (a *app) fixCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fix [PATH...]",
		Short: "Apply the fixes that findings offer",
		Long: `Apply the safe fixes to the root module in PATH, by default the working directory, and report what remains.

A fix is safe if it keeps the meaning for every value of every input, and drops no order that you wrote.
Before it is written, every root in the repository that reaches an edited file is checked with it. Every
file is written or none, and never a downloaded module or a read-only file.

Exit status: 0 if nothing at or above --fail-on remains, 1 if something does, 2 if it could not run.
With --diff nothing is mended, so the status is that of check.`,
		Example: `  firstapply fix
  firstapply fix envs/prod --unsafe --diff
  firstapply fix --recursive --rule missing-dependency`,
		Args: noEmptyArgument,
	}
	options, flags := a.addAnalysisFlags(cmd), cmd.Flags()
	own := &fixFlags{checkFlags: checkFlags{format: report.Text, failOn: finding.Warning}}
	flags.BoolVar(&own.diff, "diff", false, "print a patch for \"git apply\", and change nothing")
	flags.BoolVar(&own.unsafe, "unsafe", false, "also apply the fixes that change addresses, drop an order, guess a name or hold only for some values")
	flags.BoolVarP(&own.recursive, "recursive", "r", false, "mend every root in and below each PATH")
	flags.Func("rule", "apply only the fixes of the rule with this `name` (repeatable)", own.addRule)
	// This fails only for a flag that does not exist, or that already has a completion.
	_ = cmd.RegisterFlagCompletionFunc("rule", cobra.FixedCompletions(check.RuleNames(), cobra.ShellCompDirectiveNoFileComp))
	addChoice(cmd, flags, &own.format, "format", "the `format` of the report on what remains", report.Formats()...)
	addChoice(cmd, flags, &own.failOn, "fail-on", "the lowest `severity` that gives status 1", finding.Error, finding.Warning, finding.Note)
	flags.BoolVar(&own.strict, "strict", false, "give status 2 if any part is unchecked")
	flags.Func("baseline", "leave alone the findings that this `file` holds", fileFlag(func(name string) { own.baseline = name }))
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.fix(args, *options, own) }
	return cmd
}

func (a *app) fix(args []string, options check.Options, flags *fixFlags) error {
	if flags.diff && flags.format != report.Text {
		return errors.New("`--diff` prints a patch, so it takes no `--format`; `check --format json` lists the edits of each fix")
	}
	accepted, err := openBaseline(a, flags.baselineFlags, baseline.Open)
	if err != nil {
		return err
	}
	wanted := fix.Options{Unsafe: flags.unsafe, Rules: flags.rules, Filter: without(accepted)}
	if !flags.diff {
		wanted.ReadOnly = fix.ReadOnly
	}
	mend := a.mendOne
	if flags.recursive {
		mend = a.mendAll
	}
	done, err := mend(args, options, wanted)
	if err != nil {
		return err
	}
	if flags.diff {
		return a.showFixes(done, flags)
	}
	return a.writeFixes(done, flags)
}

func (f *fixFlags) addRule(name string) error {
	f.rules = append(f.rules, name)
	return choice[string]{new(string), check.RuleNames()}.Set(name)
}

func without(accepted *baseline.Baseline) func(*check.Result) {
	if accepted == nil {
		return nil
	}
	return func(result *check.Result) { accepted.Apply([]*check.Result{result}) }
}

func (a *app) writeFixes(outcome *mended, flags *fixFlags) error {
	ctx, stop := holdSignals()
	err := fix.Write(ctx, outcome.Changes)
	stop()
	if err != nil {
		return err
	}
	a.tellFixes(outcome, "fixed", "changed")
	if err := a.report(outcome.after, flags.format, false); err != nil {
		return err
	}
	return a.verdict(outcome.after, &flags.checkFlags)
}

func (a *app) showFixes(outcome *mended, flags *fixFlags) error {
	base, here := fix.PatchBase(a.fsys, outcome.before[0].Path, outcome.Changes), paths.Real(a.fsys, ".")
	patch, err := fix.Patch(outcome.Changes, base)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(a.stdout, patch); err != nil {
		return err
	}
	a.tellFixes(outcome, "would fix", "would change")
	left := 0
	for _, result := range outcome.after {
		left += len(result.Findings)
		a.printErrors(result.Err)
	}
	if left > 0 {
		a.say("%s would remain; `firstapply check` shows every finding, and which have an unsafe fix", prose.Count(left, "finding"))
	}
	// In a subdirectory, Git skips the files outside it without a word.
	outside := func(change fix.Change) bool { return !paths.Within(here, change.Path) }
	if slices.ContainsFunc(outcome.Changes, outside) {
		a.say("run `git apply` in `%s`, since the patch changes files outside the working directory", paths.Relative(here, base))
	}
	return a.verdict(outcome.before, &flags.checkFlags)
}

// tellFixes prints what became of each fix to standard error.
func (a *app) tellFixes(outcome *mended, fixed, changed string) {
	describe := func(attempt fix.Attempt) string {
		at, title := attempt.Finding.Location, attempt.Fix.Title
		if !attempt.Fix.Safe {
			title += " (unsafe)"
		}
		return fmt.Sprintf("%s:%d [%s]: %s", paths.Short(at.File), at.Line, attempt.Finding.Rule, title)
	}
	for _, attempt := range outcome.Applied {
		a.say("%s %s", fixed, describe(attempt))
	}
	for _, attempt := range outcome.Dropped {
		a.say("dropped %s", describe(attempt))
		a.say("  %s", attempt.Objection)
	}
	for _, suggestion := range outcome.Suggested {
		a.say("for the author of a downloaded module, %s", describe(suggestion.Attempt))
		a.quoteChanges(suggestion.Changes)
	}
	for _, root := range outcome.Unchecked {
		a.say("`%s` uses an edited file too, but does not load, so the fixes were not tried on it", root)
	}
	if outcome.Capped {
		a.say("stopped after %d rounds; run `fix` again for the rest", fix.MaxRounds)
	}
	files := "no file"
	if len(outcome.Changes) > 0 {
		files = prose.Count(len(outcome.Changes), "file")
	}
	a.say("%s %s", changed, files)
}

func (a *app) quoteChanges(changes []fix.Change) {
	for _, change := range changes {
		diff, err := change.Diff(change.Name, change.Name)
		if err != nil {
			diff = err.Error()
		}
		for line := range strings.Lines(diff) {
			a.say("%s", strings.TrimRight("  "+line, " \r\n"))
		}
	}
}
