package cli

import (
	"github.com/spf13/cobra"

	"firstapply/internal/analysis"
	"firstapply/internal/check"
	"firstapply/internal/paths"
	"firstapply/internal/report"
	"firstapply/internal/why"
)

func (a *app) whyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "why ADDRESS [OTHER]",
		Short: "Say why a value is unknown, or why one block waits for another",
		Long: `With one address, say leaf by leaf whether the plan knows the value, and trace each unknown leaf to
its source. For a data source, also say when it is read. No value is ever printed.

With two, print the shortest chain by which the first waits for the second.

Exit status: 0 for any answer, 2 if there is none.`,
		Example: `  firstapply why local.subnets
  firstapply why 'aws_subnet.private[0].id'
  firstapply why --root envs/prod module.eks.var.cluster_name
  firstapply why helm_release.app module.vpc`,
		Args: takes(1, 2, "one address or two, and a directory only after `--root`"),
	}
	options, root, reply := a.addAnalysisFlags(cmd), addRootFlag(cmd), report.Reply{Format: report.Text}
	addChoice(cmd, cmd.Flags(), &reply.Format, "format", "the answer's `format`", report.Text, report.JSON)
	cmd.Flags().BoolVar(&reply.All, "all", false, "list every part and every trace")
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
		if len(args) >= 2 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return a.completeAddress(*options, *root, prefix)
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		dir, err := a.onlyDirectory([]string{*root})
		if err != nil {
			return err
		}
		analysis, err := check.New(a.fsys, *options).Analyze(dir)
		if err != nil {
			return err
		}
		reply.Config, reply.Colour = analysis.Config, a.coloured(a.stdout)
		return a.why(analysis, args, reply)
	}
	return cmd
}

// addRootFlag is for a command whose arguments are not directories. It also takes the engines' name for it.
func addRootFlag(cmd *cobra.Command) *string {
	root := cmd.Flags().StringP("root", "C", ".", "the root module's `directory`")
	cmd.Flags().StringVar(root, "chdir", ".", "the same as --root")
	// These fail only for a flag that does not exist.
	_, _ = cmd.MarkFlagDirname("root"), cmd.Flags().MarkHidden("chdir")
	return root
}

func (a *app) why(analysis *analysis.Analysis, args []string, reply report.Reply) error {
	addresses := make([]*why.Address, len(args))
	for i, arg := range args {
		var err error
		if addresses[i], err = why.Lookup(analysis, arg); err != nil {
			return err
		}
	}
	if len(addresses) == 2 {
		return reply.Order(a.stdout, why.OrderOf(analysis, addresses[0], addresses[1]))
	}
	answer, err := why.Value(analysis, addresses[0])
	if err != nil {
		return err
	}
	return reply.Value(a.stdout, answer)
}

// completeAddress offers the addresses of a root to the shell. It downloads nothing, and is silent about errors.
func (a *app) completeAddress(options check.Options, root, prefix string) ([]string, cobra.ShellCompDirective) {
	a.setGet(&options, false)
	analysis, err := check.New(a.fsys, options).Analyze(paths.Short(root))
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var addresses []string
	for _, address := range why.Complete(analysis, prefix) {
		addresses = append(addresses, report.Printable(address))
	}
	// An address may go on, into a module or to an attribute.
	return addresses, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
