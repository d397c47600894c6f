package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"firstapply/internal/baseline"
	"firstapply/internal/caller"
	"firstapply/internal/check"
	"firstapply/internal/inputs"
	"firstapply/internal/paths"
	"firstapply/internal/report"
	"firstapply/internal/why"
)

func (a *app) inputsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inputs [MODULE]",
		Short: "Say which inputs of a module must be known during the plan",
		Long: `Say which inputs of a module a caller must pass as values that the plan knows: which part of each,
under what condition, and at which count or for_each the plan would stop.

MODULE is a directory, by default the working directory, or module.NAME for one that the root in the
working directory calls.

Exit status: 0 for any answer, 1 if it has a need that --baseline lacks, 2 if there is none.`,
		Example: `  firstapply inputs
  firstapply inputs modules/network --format markdown
  firstapply inputs module.eks
  firstapply inputs --baseline inputs-baseline.json`,
		Args: takes(0, 1, "one module"),
	}
	options, reply := a.addAnalysisFlags(cmd), report.Reply{Format: report.Text}
	addChoice(cmd, cmd.Flags(), &reply.Format, "format", "the answer's `format`", report.Text, report.JSON, report.Markdown)
	cmd.Flags().BoolVar(&reply.All, "all", false, "list every condition and every place")
	var files baselineFlags
	files.add(cmd, "fail if the plan must know anything that this `file` lacks", "record in a `file` what the plan must know today")
	refuseFlags(cmd, "`inputs` makes up the module's callers itself", "var", "var-file", "state", "plan", "base", "replace")
	cmd.ValidArgsFunction = func(_ *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
		if !strings.HasPrefix(prefix, "module.") {
			return nil, cobra.ShellCompDirectiveFilterDirs
		}
		addresses, directive := a.completeAddress(*options, ".", prefix)
		return slices.DeleteFunc(addresses, func(address string) bool {
			names := strings.Split(address, ".")
			return names[len(names)-2] != "module"
		}), directive
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return a.inputs(cmp.Or(strings.Join(args, ""), "."), *options, reply, files)
	}
	return cmd
}

func (a *app) inputs(module string, options check.Options, reply report.Reply, files baselineFlags) error {
	accepted, err := openBaseline(a, files, baseline.OpenInputs)
	if err != nil {
		return err
	}
	dir, err := a.moduleDirectory(module, &options)
	if err != nil {
		return err
	}
	fsys, data := caller.AsRoot(a.fsys, dir, ".", cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform"))
	options.Load.DataDir = data
	analysis, err := check.New(fsys, options).Analyze(dir)
	if err != nil {
		return err
	}
	answer, err := inputs.Of(analysis)
	if err != nil {
		return err
	}
	reply.Config, reply.Colour = analysis.Config, a.coloured(a.stdout)
	added := 0
	switch {
	case files.writeBaseline != "":
		if err := accepted.Record(dir, answer); err != nil {
			return err
		}
		a.say("wrote `%s`; pass it to `--baseline` to fail when more must be known", files.writeBaseline)
	case accepted != nil:
		var stale int
		if added, stale = accepted.Apply(dir, answer); stale > 0 {
			a.say("`%s` holds needs that are gone (%d); `--write-baseline` drops them", files.baseline, stale)
		}
		reply.OnlyNew = true
	}
	if err := reply.Inputs(a.stdout, answer); err != nil || added == 0 {
		return err
	}
	return statusFindings
}

// moduleDirectory finds the directory that an argument names. A called module takes its root's engine.
func (a *app) moduleDirectory(module string, options *check.Options) (string, error) {
	if info, err := a.fsys.Stat(module); err == nil && info.IsDir() || !strings.HasPrefix(module, "module.") {
		return a.onlyDirectory([]string{module})
	}
	root, err := check.New(a.fsys, *options).Analyze(".")
	if err != nil {
		return "", err
	}
	address, err := why.Lookup(root, module)
	switch {
	case err != nil:
		return "", err
	case address.Node.Call() == nil:
		return "", fmt.Errorf("`%s` is not a module; the one that holds it is `%s`", module, address.Node.Module.Path)
	case address.Node.Callee() == nil:
		return "", fmt.Errorf("`%s` is not installed\nrun `%s get`, or add `--get`", module, root.Config.Engine.Kind)
	}
	options.Load.Engine, options.Load.EngineVersion = root.Config.Engine.Kind, root.Config.Engine.Version
	return paths.Short(address.Node.Callee().Dir), nil
}
