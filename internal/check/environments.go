package check

import (
	"fmt"
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/project"
	"firstapply/internal/prose"
	"firstapply/internal/suggest"
)

// in returns a Checker for one environment, which shares all else with this one.
func (c *Checker) in(environment string) *Checker {
	other := *c
	other.options.Environment = environment
	return &other
}

// Expand returns each directory in each of its environments, or only in the one that the options name.
// A root without environments serves them all, so it stays.
func (c *Checker) Expand(dirs []string) (roots []project.Root) {
	for _, dir := range dirs {
		names := c.rootSettings(dir).EnvironmentNames()
		if len(names) == 0 || c.AsModule() {
			roots = append(roots, project.Root{Dir: dir})
			continue
		}
		for _, name := range names {
			if c.options.Environment == "" || c.options.Environment == name {
				roots = append(roots, project.Root{Dir: dir, Environment: name})
			}
		}
	}
	return roots
}

// RequireEnvironment returns an error if the options name an environment that none of some roots has.
func (c *Checker) RequireEnvironment(dirs ...string) error {
	var names []string
	for _, dir := range dirs {
		if _, err := c.Settings(dir); err != nil {
			return nil //nolint:nilerr // Checking that root reports it.
		}
		names = append(names, c.rootSettings(dir).EnvironmentNames()...)
	}
	slices.Sort(names)
	switch wanted := c.options.Environment; {
	case wanted == "" || len(dirs) == 0 || slices.Contains(names, wanted):
		return nil
	case len(names) == 0:
		return fmt.Errorf("there is no environment `%s`: declare it in a `root` block of `.firstapply.hcl`", wanted)
	default:
		return fmt.Errorf("there is no environment `%s`; the nearest is `%s`\nthe settings declare %s",
			wanted, suggest.Nearest(wanted, names), prose.JoinCodes(slices.Compact(names), "and"))
	}
}

// Load is Analyze for a root of a project. A unit whose module is out of reach has an empty configuration.
func (c *Checker) Load(root project.Root) (a *analysis.Analysis, err error) {
	err = Guard(func() (err error) {
		a, err = c.in(root.Environment).analyze(root.Dir)
		return err
	})
	return a, inRoot(root.Dir, err)
}

// Canonical returns a root under the name that its project knows it by.
func (c *Checker) Canonical(root project.Root) project.Root {
	return project.Root{Dir: c.nameOf(root.Dir), Environment: root.Environment}
}

// SetVariables returns the names that `--var` sets and that a root declares.
func (c *Checker) SetVariables(a *analysis.Analysis) (names []string) {
	for _, flag := range c.options.Load.Variables {
		if isAssignment(flag) && !lacks(a.Config, flag) && !slices.Contains(names, variableName(flag)) {
			names = append(names, variableName(flag))
		}
	}
	return names
}
