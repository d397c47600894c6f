package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"firstapply/internal/baseline"
	"firstapply/internal/check"
	"firstapply/internal/finding"
	"firstapply/internal/report"
)

// checkFlags holds the flags that only `check` has.
type checkFlags struct {
	format            report.Format
	failOn            finding.Severity
	recursive, strict bool
	listUnchecked     bool
	baselineFlags
}

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report what would stop or race on the first apply",
		Long: `Report what would stop or race on the first apply, and which line to change. With --base,
--state, --plan or --replace, report that for the next run of a deployed root.

A PATH is a root module's directory, by default the working directory, or a file, which stands for
every root that it affects. With --base, only the roots that the change affects are checked.

Exit status: 0 for nothing at or above --fail-on, 1 for findings, 2 if a root could not be checked.`,
		Example: `  firstapply check
  firstapply check envs/prod --var-file prod.tfvars
  firstapply check --recursive --get --format github
  firstapply check --as-module modules/network
  firstapply check --base origin/main
  terraform state pull | firstapply check --state -`,
		Args: noEmptyArgument,
	}
	options, own, flags := a.addAnalysisFlags(cmd), &checkFlags{format: report.Text, failOn: finding.Warning}, cmd.Flags()
	addChoice(cmd, flags, &own.format, "format", "the report's `format`", report.Formats()...)
	addChoice(cmd, flags, &own.failOn, "fail-on", "the lowest `severity` that gives status 1", finding.Error, finding.Warning, finding.Note)
	flags.BoolVarP(&own.recursive, "recursive", "r", false, "check every root in and below each PATH")
	flags.BoolVar(&own.strict, "strict", false, "give status 2 if any part is unchecked")
	flags.BoolVar(&own.listUnchecked, "list-unchecked", false,
		"list every unchecked part, and not just a line for each cause")
	flags.BoolVar(&options.Load.AsModule, "as-module", false, "check each PATH as a module, as its callers might use it")
	own.add(cmd, "report only the findings that this `file` lacks", "accept today's findings by recording them in a `file`")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.check(args, *options, own) }
	return cmd
}

func (a *app) check(args []string, options check.Options, flags *checkFlags) error {
	accepted, err := openBaseline(a, flags.baselineFlags, baseline.Open)
	if err != nil {
		return err
	}
	if options.Load.AsModule && (options.ForOneRoot() || options.Base != nil) {
		return errors.New("`--as-module` makes up the module's callers, and they have deployed nothing; leave out one or the other")
	}
	dirs, files := a.splitPaths(args)
	dirs, deleted := a.separateDeleted(dirs, options.Base)
	files = append(files, deleted...)
	if flags.recursive = flags.recursive || a.searchesForChange(args, dirs, options); flags.recursive {
		options.Searched = dirs
	}
	options.Load.SharedVariables = flags.recursive || len(dirs) > 1 || len(files) > 0
	checker := check.New(a.fsys, options)
	roots, err := a.findRoots(checker, dirs, files, flags.recursive)
	if err != nil {
		return err
	}
	if options.Base != nil {
		roots = a.changedRoots(checker, roots, options)
	}
	// A hook passes the same flags whichever files have changed, so there the environment may be another root's.
	mayLackEnvironment := (len(files) > 0 || options.Base != nil) && !options.ForOneRoot()
	if err := requireRoots(checker, options, roots); err != nil && !mayLackEnvironment {
		return err
	}
	results := checker.Roots(roots, a.progress(len(checker.Expand(roots))))
	// A hook passes the same flags whichever files have changed, so there the name may be right.
	if err := undeclaredVariable(results); err != nil && len(files) == 0 {
		return err
	}
	check.SortByRunOrder(results)
	if err := a.applyBaseline(accepted, results, flags); err != nil {
		return err
	}
	if err := a.report(results, flags.format, flags.listUnchecked || flags.strict); err != nil {
		return err
	}
	return a.verdict(results, flags)
}

func undeclaredVariable(results []*check.Result) error {
	if names := check.Undeclared(results); len(names) > 0 {
		return fmt.Errorf("`--var` sets `%s`, which none of the roots declares: correct the name, or add a `variable` block", names[0])
	}
	return nil
}

func (a *app) report(results []*check.Result, format report.Format, listUnchecked bool) error {
	r := &report.Report{Roots: results, Version: version(), Colour: a.coloured(a.stdout), InRepository: a.inRepository()}
	r.ListUnchecked = listUnchecked
	if err := r.Write(a.stdout, format); err != nil {
		return err
	}
	r.WriteUnchecked(a.stderr, format)
	var failures []error
	for _, result := range results {
		failures = append(failures, result.Err)
	}
	a.printErrors(failures...)
	return nil
}

func (a *app) verdict(results []*check.Result, flags *checkFlags) error {
	some := func(test func(*check.Result) bool) bool { return slices.ContainsFunc(results, test) }
	switch {
	case some(func(r *check.Result) bool { return r.Err != nil }):
		return statusFailure
	case flags.strict && some(func(r *check.Result) bool { return len(r.Unchecked) > 0 }):
		return errors.New("some parts are unchecked, which `--strict` does not allow")
	case some(func(r *check.Result) bool { return r.Fails(flags.failOn) }):
		return statusFindings
	}
	return nil
}

func (a *app) applyBaseline(accepted *baseline.Baseline, results []*check.Result, flags *checkFlags) error {
	if accepted == nil {
		return nil
	}
	if flags.writeBaseline != "" {
		accepted.Record(results)
		if err := accepted.Write(); err != nil {
			return err
		}
		a.say("wrote `%s`; pass it to `--baseline` to fail only on new findings", flags.writeBaseline)
	}
	if stale := accepted.Apply(results); stale > 0 {
		a.say("`%s` holds findings that are gone (%d); `--write-baseline` drops them", flags.baseline, stale)
	}
	return nil
}
