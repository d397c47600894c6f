package check

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/paths"
	"firstapply/internal/prose"
	"firstapply/internal/terragrunt"
)

// Units returns the reader of Terragrunt units, so that finding them and checking them share its work.
func (c *Checker) Units() *terragrunt.Reader { return c.units }

// loadUnit loads the module that a unit runs. Where that is out of reach the configuration is empty, since
// the unit's dependencies can still be checked.
func (c *Checker) loadUnit(unit *terragrunt.Unit, options config.Options) (*config.Config, error) {
	if unit.Err != nil {
		return nil, unit.Err
	}
	if unit.Bare && unit.IsStack() {
		return nil, config.Problems{{
			Summary: "this is a Terragrunt stack", Location: finding.Location{File: unit.Dir},
			Detail: strings.TrimSuffix("name one of its units: "+prose.Codes(unit.Members), ": "),
		}}
	}
	if unit.Bare {
		return nil, config.Problems{{
			Summary: "no configuration in this directory", Location: finding.Location{File: unit.Dir},
			Detail: "`" + path.Base(unit.File) + "` names no `source`; name a unit, or pass `--recursive` to look below it",
		}}
	}
	options.Engine = cmp.Or(options.Engine, unit.Engine)
	unchecked := slices.Clip(unit.Unchecked)
	cfg, err := c.loadUnitModule(unit, options)
	if problems, ok := errors.AsType[config.Problems](err); ok {
		var doubtful bool
		if problems, doubtful = relocateProblems(unit, problems); !doubtful {
			return nil, problems
		}
		cfg, err, unchecked = nil, nil, append(unchecked, finding.Unchecked{
			Reason:   "the unit's module is not checked, since it does not load without what is not known of its generated files",
			Help:     "the first error was: " + problems[0].Summary,
			Location: problems[0].Location,
		})
	}
	if cfg == nil && err == nil {
		cfg, err = c.loadNothing(unit, options)
	}
	if err != nil {
		return nil, err
	}
	cfg.Unchecked = slices.Concat(cfg.Unchecked, unchecked)
	for _, g := range unit.Generated {
		if file := cfg.Files[g.Name]; file != nil {
			cfg.Files[g.Name] = &config.File{Name: file.Name, Bytes: g.Masked(), JSON: file.JSON}
		}
	}
	addDocuments(cfg, unit)
	return cfg, nil
}

// loadUnitModule returns nothing for a unit without a module. It loads twice, since the variables' types
// decide what becomes of the inputs, and the inputs may decide a module's source.
func (c *Checker) loadUnitModule(unit *terragrunt.Unit, options config.Options) (*config.Config, error) {
	if unit.Module == "" {
		return nil, nil
	}
	loader := c.loader.WithFS(c.units.WorkDir(unit))
	options = unit.Options(options)
	cfg, err := loader.Load(unit.Module, options)
	if err != nil {
		return nil, err
	}
	if options.Inputs, err = unit.Inputs(cfg.Root); err != nil {
		return nil, err
	}
	return c.loadWith(loader, unit.Module, options)
}

// noModule is the name of a directory that exists only to be empty.
const noModule = ".no-module"

func (c *Checker) loadNothing(unit *terragrunt.Unit, options config.Options) (*config.Config, error) {
	dir := path.Join(unit.Dir, noModule)
	options = unit.Options(options)
	options.Variables, options.Environment = nil, nil
	return c.loader.WithFS(config.Overlay{Base: c.fsys, Files: map[string][]byte{path.Join(dir, "main.tf"): {}}}).Load(dir, options)
}

// withoutModule explains to a command that needs the module why a unit has none, or returns nil.
func withoutModule(cfg *config.Config) error {
	if path.Base(cfg.Root.Dir) != noModule {
		return nil
	}
	var reasons []string
	for _, entry := range cfg.Unchecked {
		reasons = append(reasons, strings.TrimSuffix(fmt.Sprintf("%s:%d: %s; %s", entry.Location.File, entry.Location.Line, entry.Reason, entry.Help), "; "))
	}
	return fmt.Errorf("the module of the Terragrunt unit `%s` cannot be read\n%s", path.Dir(cfg.Root.Dir), strings.Join(reasons, "\n"))
}

// relocateProblems moves problems out of generated files, and says whether they may be of our own making.
func relocateProblems(unit *terragrunt.Unit, problems config.Problems) (moved config.Problems, doubtful bool) {
	moved, doubtful = slices.Clone(problems), !unit.Complete()
	for i, problem := range moved {
		moved[i].Detail = withoutGeneratedLines(problem.Detail, unit)
		if g := unit.GeneratedFile(problem.Location.File); g != nil {
			moved[i].Location, moved[i].Source = g.Origin(problem.Location), nil
			moved[i].Summary = "in the generated `" + path.Base(g.Name) + "`, " + problem.Summary
			doubtful = doubtful || g.Guessed()
		}
	}
	return moved, doubtful
}

// addDocuments lets reports quote a unit's own HCL, and fixes edit it.
func addDocuments(cfg *config.Config, unit *terragrunt.Unit) {
	for _, file := range unit.Documents {
		cfg.Files[file.Name] = file
	}
}

// unitRoot returns the root module of the unit in a directory, or nil unless all of it can be read.
func (c *Checker) unitRoot(dir string) *config.Module {
	unit := c.units.Unit(dir)
	team, err := c.Settings(dir)
	if unit == nil || unit.Err != nil || !unit.Complete() || err != nil {
		return nil
	}
	options, err := c.loadOptions(dir, team.Root(paths.Real(c.fsys, dir)))
	if err != nil {
		return nil
	}
	// What the command line sets is meant for the unit that is being checked.
	options = unit.Options(options)
	options.SharedVariables = true
	options.Variables, options.Engine = nil, cmp.Or(options.Engine, unit.Engine)
	cfg, err := c.loader.WithFS(c.units.WorkDir(unit)).Load(unit.Module, options)
	if err != nil {
		return nil
	}
	root := *cfg.Root
	root.Downloaded = unit.Downloaded
	return &root
}
