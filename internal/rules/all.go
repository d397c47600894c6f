// Package rules lists the rules, and runs them. Each family of rules has a package below this one.
package rules

import (
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/finding"
	"firstapply/internal/project"
	"firstapply/internal/rule"
	"firstapply/internal/rules/cycle"
	"firstapply/internal/rules/deferred"
	"firstapply/internal/rules/output"
	"firstapply/internal/rules/owners"
	"firstapply/internal/rules/provider"
	"firstapply/internal/rules/race"
	"firstapply/internal/rules/replacement"
	"firstapply/internal/rules/unknown"
)

// All returns the rules, in the order in which the engine would run into their failures.
func All() []rule.Rule {
	return []rule.Rule{
		cycle.Rule,
		output.Undeclared,
		unknown.Count,
		unknown.ForEach,
		unknown.Argument,
		provider.UnknownConfig,
		provider.Orphaned,
		race.PrematureRead,
		race.MissingDependency,
		race.ConcurrentChange,
		race.DestroyOrder,
		replacement.Unsafe,
		owners.Conflicting,
		deferred.Read,
	}
}

// Named returns the rule of a name. For any other name, the rule has that name and no functions.
func Named(name string) rule.Rule {
	all := append(All(), rule.Rule{Name: name})
	return all[slices.IndexFunc(all, func(r rule.Rule) bool { return r.Name == name })]
}

// Run applies every rule to one root. The result is sorted, and lists all that could not be analysed.
func Run(a *analysis.Analysis) rule.Result {
	all := collect(func(r rule.Rule) rule.Result { return r.InRoot(a) })
	offerSteps(a, all.Findings)
	all.Unchecked = slices.Concat(all.Unchecked, a.Config.Unchecked, lackingSchemas(a), limitsReached(a))
	all.Unchecked = finding.SortUnchecked(all.Unchecked)
	finding.Sort(all.Findings)
	return all
}

// RunBetween applies every rule to what a root takes from other roots.
func RunBetween(p *project.Project, root project.Root) rule.Result {
	return collect(func(r rule.Rule) rule.Result {
		if r.BetweenRoots == nil {
			return rule.Result{}
		}
		return r.BetweenRoots(p, root)
	})
}

func collect(run func(rule.Rule) rule.Result) (all rule.Result) {
	for _, r := range All() {
		result := run(r)
		for _, found := range result.Findings {
			all.Findings = append(all.Findings, r.Claim(found))
		}
		all.Unchecked = append(all.Unchecked, result.Unchecked...)
	}
	return all
}
