package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"firstapply/internal/check"
	"firstapply/internal/report"
	"firstapply/internal/split"
)

func (a *app) splitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "split [PATH] --out DIR",
		Short: "Write a root as stages that each apply in one go",
		Long: `Write a root as ordered stages, so that no provider is configured from something that its own stage
creates. DIR also gets scripts that apply the stages, destroy them, and divide a deployed root's state.
The root is left as it is, and no script is run. With --state, the migration names each instance.

Exit status: 0 if the stages were written or there is nothing to split, 2 if nothing could be written.`,
		Example: `  firstapply split --out stages
  firstapply split envs/prod --out envs/prod-stages --wiring remote-state
  terraform state pull | firstapply split --out stages --state -`,
		Args: takes(0, 1, "one directory, and a second only after `--out`"),
	}
	analysis, options := a.addAnalysisFlags(cmd), split.Options{Wiring: split.Variables}
	cmd.Flags().StringVar(&options.Out, "out", "", "the new or empty `directory` to write to")
	addChoice(cmd, cmd.Flags(), &options.Wiring, "wiring", "the `way` that values cross between stages", split.Variables, split.RemoteState, split.Terragrunt)
	refuseFlags(cmd, "the cut does not depend on what a run replaces", "replace")
	refuseFlags(cmd, "a migration needs the real state", "base")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.split(args, *analysis, options) }
	return cmd
}

func (a *app) split(args []string, analysis check.Options, options split.Options) error {
	if options.Out == "" {
		return errors.New("`split` needs `--out DIR`, a new or empty directory for the stages")
	}
	dir, err := a.onlyDirectory(args)
	if err != nil {
		return err
	}
	options.Out = filepath.ToSlash(filepath.Clean(options.Out))
	if err := split.CheckOut(options.Out); err != nil {
		return err
	}
	checker := check.New(a.fsys, analysis)
	if checker.Units().Unit(dir) != nil {
		return fmt.Errorf("`%s` is a Terragrunt unit, and `split` takes only a plain root\n"+
			"split its module with `--wiring terragrunt`, then give each stage the unit's includes and inputs", dir)
	}
	analysed, err := checker.Analyze(dir)
	if err != nil {
		return err
	}
	result, err := split.Build(analysed, options)
	if err != nil {
		return err
	}
	if len(result.Files) > 0 {
		ctx, stop := holdSignals()
		defer stop()
		if err := result.Write(ctx); err != nil {
			return err
		}
	}
	for _, line := range result.Summary(options.Out) {
		if _, err := a.stdout.Write([]byte(report.Printable(line) + "\n")); err != nil {
			return err
		}
	}
	return nil
}
