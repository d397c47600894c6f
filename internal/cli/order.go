package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"firstapply/internal/check"
	"firstapply/internal/report"
	"firstapply/internal/sequence"
)

// orderFlags holds the flags that only `order` has.
type orderFlags struct {
	format             report.Format
	recursive, destroy bool
}

func (a *app) orderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "order [PATH...]",
		Short: "Print the steps that bring roots up from nothing",
		Long: `Print the fewest runs of the engine that bring the roots up from nothing, in waves, each with its
reason. The steps of one wave can run side by side. With --state or --base, print the steps for that
change. It applies nothing itself.

The sh format is a script that stops at the first failure, and can be run again.

Exit status: 0 if there is a sequence, 1 if there is none, 2 if a root could not be read.`,
		Example: `  firstapply order
  firstapply order --recursive --environment prod
  firstapply order --recursive --format sh > up.sh
  firstapply order --recursive --destroy`,
		Args: noEmptyArgument,
	}
	options, own, flags := a.addAnalysisFlags(cmd), &orderFlags{format: report.Text}, cmd.Flags()
	addChoice(cmd, flags, &own.format, "format", "the sequence's `format`", report.Text, report.JSON, report.Shell)
	flags.BoolVarP(&own.recursive, "recursive", "r", false, "take every root in and below each PATH")
	flags.BoolVar(&own.destroy, "destroy", false, "print the steps that take the roots down")
	refuseFlags(cmd, "a saved plan applies in one step", "plan")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.order(args, *options, own) }
	return cmd
}

func (a *app) order(args []string, options check.Options, flags *orderFlags) error {
	estate, err := a.loadEstate(args, options, flags.recursive)
	if err != nil {
		return err
	}
	steps, err := sequence.Of(estate, flags.destroy)
	if err != nil {
		return a.failures(err)
	}
	// Half a script must not be run.
	if flags.format == report.Shell {
		if report.WriteRemarks(a.stderr, steps.Obstacles, steps.Notes, a.coloured(a.stderr)); len(steps.Obstacles) > 0 {
			return statusFindings
		}
	}
	if err := report.WriteSequence(
		a.stdout,
		steps,
		flags.format,
		a.coloured(a.stdout),
	); err != nil ||
		len(steps.Obstacles) == 0 {
		return err
	}
	return statusFindings
}

// loadEstate loads the roots that some arguments name, with the needs between them.
func (a *app) loadEstate(args []string, options check.Options, recursive bool) (*sequence.Estate, error) {
	dirs, files := a.splitPaths(args)
	if recursive {
		options.Searched = dirs
	}
	options.Load.SharedVariables = recursive || len(dirs) > 1 || len(files) > 0
	checker := check.New(a.fsys, options)
	roots, err := a.findRoots(checker, dirs, files, recursive)
	if err == nil {
		err = requireRoots(checker, options, roots)
	}
	if err != nil {
		return nil, err
	}
	if options.Base != nil {
		roots = a.changedRoots(checker, roots, options)
	}
	estate, err := sequence.Load(checker, roots, recursive)
	return estate, a.failures(err)
}

// requireRoots returns an error if the options do not suit the roots that were found.
func requireRoots(checker *check.Checker, options check.Options, roots []string) error {
	if err := checker.RequireEnvironment(roots...); err != nil {
		return err
	}
	switch {
	case !options.ForOneRoot():
	case len(roots) > 1:
		return fmt.Errorf(
			"`--state`, `--plan` and `--replace` describe one root, and %d were found; name just that one",
			len(roots),
		)
	case len(checker.Expand(roots)) > 1:
		return errors.New("`--state`, `--plan` and `--replace` describe one environment; name it with `--environment`")
	}
	return nil
}

// failures prints the error of each root, where there are several.
func (a *app) failures(err error) error {
	if each, ok := errors.AsType[sequence.Failures](err); ok {
		a.printErrors(each...)
		return statusFailure
	}
	return err
}
