package check

import (
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/backend"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/project"
	"firstapply/internal/rule"
	"firstapply/internal/rules"
	"firstapply/internal/suppress"
)

// between runs the rules about what a root takes from others. It loads no other root unless this one is a
// Terragrunt unit or reads a state. It also returns the configuration that holds each file of a ring.
func (c *Checker) between(result *Result, a *analysis.Analysis) (rule.Result, map[string]*config.Config) {
	if c.AsModule() || c.units.Unit(result.Path) == nil && !backend.ReadsAny(a) {
		return rule.Result{}, nil
	}
	root := c.Canonical(project.Root{Dir: result.Path, Environment: result.Environment})
	c.project.Learn(root, a)
	found, holders := rules.RunBetween(c.project, root), map[string]*config.Config{}
	if len(c.project.Links(root)) == 0 || len(found.Findings) == 0 {
		return found, nil
	}
	if readsAsAtBase(a) {
		found.Findings = slices.DeleteFunc(found.Findings, func(f finding.Finding) bool {
			return f.Severity != finding.Error
		})
	}
	for _, need := range project.Loop(root, c.project.Needs) {
		for _, link := range c.project.Links(project.RootOf(need.Later)) {
			if a.Config.Files[link.At.Filename] == nil {
				holders[link.At.Filename] = link.Config
			}
		}
	}
	return found, holders
}

// readsAsAtBase reports whether the base revision reads the same states. The change then brings no warning about them.
func readsAsAtBase(a *analysis.Analysis) bool {
	base := a.Plan.Base()
	if base == nil {
		return false
	}
	former := backend.Reads(analysis.New(base.Config(), a.Catalog, nil))
	return slices.EqualFunc(former, backend.Reads(a), func(then, now backend.Read) bool {
		sameOutput := func(x, y backend.Use) bool { return x.Output == y.Output }
		return slices.Equal(then.Places, now.Places) && slices.EqualFunc(then.Uses, now.Uses, sameOutput)
	})
}

// heedOtherRoots applies the comments of the root in which a ring's finding stands, which count for the whole
// ring, and lets reports quote its files.
func heedOtherRoots(result *Result, holders map[string]*config.Config) {
	for name, cfg := range holders {
		result.Sources[name] = SourceOf(cfg, name)
		if file := cfg.Files[name]; file == nil || file.JSON {
			continue
		}
		for _, directive := range suppress.Parse(name, cfg.Files[name].Bytes) {
			if _, invalid := faultOf(directive); !invalid {
				before := len(result.Findings)
				result.Findings = slices.DeleteFunc(result.Findings, directive.Covers)
				result.Ignored += before - len(result.Findings)
			}
		}
	}
}
