package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"firstapply/internal/baseline"
	"firstapply/internal/config"
)

// baselineFlags holds the files that --baseline and --write-baseline name.
type baselineFlags struct{ baseline, writeBaseline string }

func (b *baselineFlags) add(cmd *cobra.Command, compareUsage, writeUsage string) {
	cmd.Flags().Func("baseline", compareUsage, fileFlag(func(name string) { b.baseline = name }))
	cmd.Flags().Func("write-baseline", writeUsage, fileFlag(func(name string) { b.writeBaseline = name }))
}

// openBaseline reads a baseline before the work, so that a wrong name fails at once. It returns nil for none.
func openBaseline[T any](
	a *app, flags baselineFlags, open func(config.FileSystem, string, baseline.Mode) (*T, error),
) (*T, error) {
	switch {
	case flags.writeBaseline != "" && flags.baseline != "" && flags.baseline != flags.writeBaseline:
		return nil, errors.New("`--baseline` and `--write-baseline` name different files; pass only one of them")
	case flags.writeBaseline != "":
		return open(a.fsys, flags.writeBaseline, baseline.Update)
	case flags.baseline != "":
		return open(a.fsys, flags.baseline, baseline.Compare)
	}
	return nil, nil
}
