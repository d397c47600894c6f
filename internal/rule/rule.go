// Package rule says what a rule is. The rules are in the packages below `rules`, which lists them.
package rule

import (
	"firstapply/internal/analysis"
	"firstapply/internal/finding"
	"firstapply/internal/project"
	"firstapply/internal/stage"
)

// Rule is one kind of failure. It neither loads nor prints. Its page is docs/rules/NAME.md.
type Rule struct {
	Name    string
	Summary string
	// Severity is the gravest that the rule reports.
	Severity finding.Severity
	Traits   finding.Traits
	// InRoot looks inside one root.
	InRoot func(*analysis.Analysis) Result
	// BetweenRoots, if set, looks at what a root takes from other roots.
	BetweenRoots func(*project.Project, project.Root) Result
	// Stops, if set, lists those of the rule's failures that earlier, targeted runs may get past.
	Stops func(*analysis.Analysis) []stage.Stop
	// Removals, if set, lists what a destroy must remove in a run of its own.
	Removals func(*analysis.Analysis) []stage.Removal
	// FixDeployed, if set, takes a finding about a first run, and mends it in a root that is past that run.
	FixDeployed func(deployed *analysis.Analysis, f finding.Finding) []finding.Fix
}

// Result is what rules found, and what they could not decide.
type Result struct {
	Findings  []finding.Finding
	Unchecked []finding.Unchecked
}

// Claim marks a finding as this rule's.
func (r Rule) Claim(f finding.Finding) finding.Finding {
	f.Rule, f.Traits = r.Name, r.Traits
	return f
}
