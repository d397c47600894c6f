package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/spf13/cobra"

	"firstapply/internal/check"
	"firstapply/internal/diagram"
	"firstapply/internal/paths"
	"firstapply/internal/report"
	"firstapply/internal/why"
)

// graphFlags holds the flags that only `graph` has.
type graphFlags struct {
	format    diagram.Format
	focus     string
	depth     int
	recursive bool
}

func (a *app) graphCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "graph [PATH]",
		Short: "Draw who waits for whom, with the findings marked",
		Long: `Print the dependency graph of the root module in PATH, with each finding's loop, trace or missing
edge marked. An arrow means "waits for". A root with a cycle is drawn like any other.

With --recursive, print the roots in and below PATH, and the links between them.

The html format is one page that works offline. It opens on the findings, and quotes the source
line behind each edge.

Exit status: 0 if the graph was printed, whatever it shows, and 2 if not.`,
		Example: `  firstapply graph --format html > graph.html
  firstapply graph envs/prod --depth 0 | dot -Tsvg > graph.svg
  firstapply graph --focus aws_eks_cluster.main --format mermaid
  firstapply graph --recursive --format mermaid`,
		Args:              takes(0, 1, "one directory, and an address only after `--focus`"),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	options, own, flags := a.addAnalysisFlags(cmd), &graphFlags{format: diagram.DOT}, cmd.Flags()
	addChoice(cmd, flags, &own.format, "format", "the graph's `format`", diagram.Formats()...)
	flags.StringVar(&own.focus, "focus", "", "show only this `address`, what it waits for and what waits for it")
	flags.IntVar(&own.depth, "depth", 0, "in dot and mermaid, open this many `levels` of modules and fold the rest (default all)")
	flags.BoolVarP(&own.recursive, "recursive", "r", false, "draw every root in and below PATH, and the links between them")
	// This fails only for a flag that does not exist, or that already has a completion.
	_ = cmd.RegisterFlagCompletionFunc("focus", func(_ *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
		return a.completeAddress(*options, cmp.Or(strings.Join(args, ""), "."), prefix)
	})
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case own.recursive && (flags.Changed("depth") || flags.Changed("focus")):
			return errors.New("`--focus` and `--depth` look inside one root; leave them out, or `--recursive`")
		case own.recursive:
			return a.graphOfRoots(args, *options, own.format)
		case !flags.Changed("depth"):
			own.depth = diagram.Unfolded
		case own.depth < 0:
			return errors.New("`--depth` cannot be negative; 0 folds every module")
		case own.format == diagram.JSON || own.format == diagram.HTML:
			return fmt.Errorf("`--depth` is for dot and mermaid; %s always holds every module", own.format)
		}
		return a.graph(args, *options, own)
	}
	return cmd
}

func (a *app) graph(args []string, options check.Options, flags *graphFlags) error {
	dir, err := a.onlyDirectory(args)
	if err != nil {
		return err
	}
	result := check.New(a.fsys, options).Root(dir)
	if result.Err != nil {
		return result.Err
	}
	view := diagram.Options{Title: path.Base(paths.Real(a.fsys, dir)), FocusName: flags.focus, Depth: flags.depth}
	if flags.focus != "" {
		address, err := why.Lookup(result.Analysis, flags.focus)
		if err != nil {
			return err
		}
		view.Focus = address.Nodes(result.Analysis.Graph)
	}
	drawn := diagram.New(result, view)
	if err := drawn.Write(a.stdout, flags.format); err != nil {
		return err
	}
	if flags.format == diagram.DOT || flags.format == diagram.Mermaid {
		a.tellWhatIsNotDrawn(drawn, result, flags.format)
	}
	return nil
}

func (a *app) graphOfRoots(args []string, options check.Options, format diagram.Format) error {
	dir, err := a.onlyDirectory(args)
	if err != nil {
		return err
	}
	estate, err := a.loadEstate(args, options, true)
	if err != nil {
		return err
	}
	if format == diagram.DOT || format == diagram.Mermaid {
		report.WriteRemarks(a.stderr, nil, estate.Notes, a.coloured(a.stderr))
	}
	return diagram.NewEstate(estate, path.Base(paths.Real(a.fsys, dir))).Write(a.stdout, format)
}

// tellWhatIsNotDrawn is for the formats that have no place to say it themselves.
func (a *app) tellWhatIsNotDrawn(drawn *diagram.Diagram, result *check.Result, format diagram.Format) {
	(&report.Report{Roots: []*check.Result{result}, Colour: a.coloured(a.stderr)}).WriteUnchecked(a.stderr, report.Compact)
	if hidden := drawn.OutOfFocus(); hidden > 0 {
		a.say("findings outside the focus are not drawn (%d); `firstapply check` lists them", hidden)
	}
	if format != diagram.Mermaid {
		return
	}
	if excess := drawn.MermaidExcess(); excess != "" {
		a.say("%s; narrow it with `--focus` or `--depth`", excess)
	}
}
