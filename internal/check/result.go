package check

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/paths"
	"firstapply/internal/rule"
)

// Result is what a check says about one root, after settings and ignore comments.
type Result struct {
	// Path is the root's directory as it was given.
	Path string
	// Environment is empty for a root without any. OtherEnvironments means that the run leaves out the rest.
	Environment       string
	OtherEnvironments bool
	Engine            engine.Engine
	// Twin is the other engine that the root was checked for, if it is written for both.
	Twin engine.Engine
	// Deployed is true where the run starts from a base, a state, a saved plan or `--replace`, and not from nothing.
	Deployed bool
	// Order is nil unless the root is a Terragrunt unit.
	Order *Order
	// Err says why the root could not be checked. Problems takes it apart.
	Err       error
	Findings  []finding.Finding
	Unchecked []finding.Unchecked
	// WithoutOrderFacts lists the providers among whose resources we could not see a race.
	WithoutOrderFacts []config.ProviderSource
	// LacksModules means that a module is not installed, so that findings may be out of sight.
	LacksModules bool
	// Ignored counts the findings that comments and excluded paths hide, and Baselined those that a baseline does.
	Ignored, Baselined int
	// Inherited counts the warnings and notes that are left out because the base revision has them too.
	Inherited int
	// Analysis is nil after an error, and in the results of Checker.Roots, which lets it go to save memory.
	Analysis *analysis.Analysis
	// Sources describes the files that the result mentions, by name.
	Sources map[string]Source

	// needed lists the ignore comments that this root needs, or may need.
	needed []finding.Location
	// undeclared lists the names that `--var` sets and that this root lacks.
	undeclared []string
}

// Fails reports whether a finding is at least as grave as threshold.
func (r *Result) Fails(threshold finding.Severity) bool {
	return slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Severity.AtLeast(threshold) })
}

// Drop takes out and counts the findings that are covered. Each of those that share a finding counts by itself.
func (r *Result) Drop(covered func(finding.Finding) bool) (dropped int) {
	if r.Findings, dropped = rule.Without(r.Findings, covered); dropped > 0 {
		finding.Sort(r.Findings)
	}
	return dropped
}

// EachFinding returns the findings, with the members in place of one that several share.
func (r *Result) EachFinding() (each []finding.Finding) {
	for _, f := range r.Findings {
		each = append(each, f.Each()...)
	}
	return each
}

// EditableFixes returns the fixes of a finding that touch only the user's own files.
func (r *Result) EditableFixes(f finding.Finding) []finding.Fix {
	return slices.DeleteFunc(slices.Clone(f.Fixes), func(fix finding.Fix) bool {
		return len(fix.Edits) == 0 ||
			slices.ContainsFunc(fix.Edits, func(edit finding.Edit) bool { return r.Source(edit.Location.File).Downloaded })
	})
}

// Problem is one reason why a root could not be checked. Its location may be empty, or only a file.
type Problem struct {
	Message  string
	Location finding.Location
}

// Problems takes apart an error of this package. It returns nothing only for nil.
func Problems(err error) []Problem {
	var (
		loading     config.Problems
		diagnostics hcl.Diagnostics
		pathError   *fs.PathError
		problems    []Problem
	)
	switch {
	case errors.As(err, &loading):
		for _, p := range loading {
			p.Location.File = paths.Short(p.Location.File)
			problems = append(problems, Problem{sentence(p.Summary, p.Detail), p.Location})
		}
	case errors.As(err, &diagnostics):
		for _, d := range diagnostics {
			problems = append(problems, problemOf(d))
		}
	case errors.As(err, &pathError) && err.Error() == pathError.Error():
		problems = append(problems, Problem{pathError.Err.Error(), finding.Location{File: paths.Short(pathError.Path)}})
	case err != nil:
		problems = append(problems, Problem{Message: err.Error()})
	}
	return problems
}

func problemOf(d *hcl.Diagnostic) Problem {
	problem := Problem{Message: sentence(d.Summary, strings.TrimSuffix(d.Detail, "."))}
	if d.Subject != nil {
		problem.Location = finding.At(*d.Subject)
	}
	return problem
}

func sentence(summary, detail string) string {
	if detail == "" {
		return summary
	}
	return summary + ": " + detail
}

// problemAt returns an error that stands on a line of the settings.
func problemAt(at hcl.Range, err error) error {
	return hcl.Diagnostics{{Severity: hcl.DiagError, Summary: err.Error(), Subject: &at}}
}
