package cli

import (
	"errors"
	"slices"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/fix"
)

// mended is what fixing some roots comes to, with their findings before and after.
type mended struct {
	*fix.Outcome
	before, after []*check.Result
}

func (a *app) mendOne(args []string, options check.Options, wanted fix.Options) (*mended, error) {
	if len(args) > 1 {
		return nil, errors.New("`fix` takes one directory, or several with `--recursive`")
	}
	dir, err := a.onlyDirectory(args)
	if err != nil {
		return nil, err
	}
	wanted.Others = fix.NewRepository(a.fsys, check.New(a.fsys, forOtherRoots(options))).Besides(dir)
	checker := fix.RootIn(check.New(a.fsys, options), dir).Check
	if options.Snapshot != nil && wanted.Unsafe {
		options.Snapshot, options.Replace = nil, nil
		checker = fix.WithRekeying(checker, fix.RootIn(check.New(a.fsys, options), dir).Check)
	}
	outcome, err := fix.Mend(a.fsys, checker, wanted)
	if err != nil {
		return nil, err
	}
	return &mended{outcome, []*check.Result{outcome.Before}, []*check.Result{outcome.After}}, nil
}

// forOtherRoots keeps the options that are not about one root.
func forOtherRoots(options check.Options) check.Options {
	load := options.Load
	return check.Options{
		Load:    config.Options{Engine: load.Engine, EngineVersion: load.EngineVersion, Environment: load.Environment},
		Schemas: options.Schemas,
	}
}

func (a *app) mendAll(args []string, options check.Options, wanted fix.Options) (*mended, error) {
	dirs, files := a.splitPaths(args)
	switch {
	case len(files) > 0:
		_, err := a.onlyDirectory(files)
		return nil, err
	case options.ForOneRoot():
		return nil, errors.New("`--state`, `--plan` and `--replace` describe one root, so leave out `--recursive`")
	}
	options.Searched, options.Load.SharedVariables = dirs, true
	checker, series := check.New(a.fsys, options), fix.NewSeries(a.fsys)
	roots, err := a.findRoots(checker, dirs, nil, true)
	if err != nil {
		return nil, err
	}
	checkAll := func() []*check.Result {
		results := checker.WithFS(series.Files()).Roots(roots, a.progress(len(roots)))
		for _, result := range results {
			if series.Withdraw(result); wanted.Filter != nil {
				wanted.Filter(result)
			}
		}
		return results
	}
	before := checkAll()
	if err := undeclaredVariable(before); err != nil {
		return nil, err
	}
	repository := fix.NewRepository(a.fsys, check.New(a.fsys, forOtherRoots(options)))
	for _, result := range before {
		if slices.ContainsFunc(result.Findings, func(f finding.Finding) bool { return len(f.Fixes) > 0 }) {
			wanted.Others = repository.Besides(result.Path)
			if err := series.Mend(fix.RootIn(checker, result.Path).Check, wanted); err != nil {
				return nil, err
			}
		}
	}
	after := checkAll()
	check.SortByRunOrder(after)
	return &mended{&series.Outcome, before, after}, nil
}
