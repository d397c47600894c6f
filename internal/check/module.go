package check

import (
	"path"
	"slices"

	"firstapply/internal/caller"
	"firstapply/internal/config"
	"firstapply/internal/rules"
	"firstapply/internal/scenario"
	"firstapply/internal/suppress"
)

// loadModule loads a directory as someone's module. What it calls may be installed for a root above it.
func (c *Checker) loadModule(dir string, options config.Options) (*config.Config, error) {
	fsys, data := caller.AsRoot(c.fsys, dir, ".", ".terraform")
	if data == "" {
		return c.loadWith(c.loader, dir, options)
	}
	options.DataDir = data
	return c.loadWith(c.loader.WithFS(fsys), dir, options)
}

// servesModuleCheck reports whether an ignore comment covers a finding that only --as-module gives.
func (c *Checker) servesModuleCheck(comment *suppress.Directive) bool {
	covers := func(asModule bool) bool {
		other := *c
		other.options = Options{Load: c.options.Load, Schemas: c.options.Schemas}
		other.options.Load.AsModule, other.options.Load.Variables = asModule, nil
		a, err := other.analyze(path.Dir(comment.Location.File))
		return err == nil && slices.ContainsFunc(scenario.Extend(a, rules.Run(a)).Findings, comment.Concerns)
	}
	return covers(true) && !covers(false)
}

// AsModule reports whether the Checker takes each directory for someone's module.
func (c *Checker) AsModule() bool { return c.options.Load.AsModule }
