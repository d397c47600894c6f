// Package rule says what a rule is. The rules are in the packages below `rules`, which lists them.
package rule

import (
	"firstapply/internal/analysis"
	"firstapply/internal/finding"
	"firstapply/internal/project"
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
	// BetweenRoots, if set, looks at what the root in a directory takes from other roots.
	BetweenRoots func(p *project.Project, dir string) Result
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
