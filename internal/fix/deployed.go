package fix

import (
	"slices"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/rules"
)

// WithRekeying adds to the findings of a deployed root a note for each for_each that only a first run
// would stop at. That is the time to change its keys: the state has all the old ones for moved blocks.
func WithRekeying(deployed, firstRun Checker) Checker {
	return func(fsys config.FileSystem) *check.Result {
		result := deployed(fsys)
		if result.Err != nil {
			return result
		}
		for _, f := range firstRun(fsys).Findings {
			reported := func(other finding.Finding) bool { return other.Rule == f.Rule && other.Address == f.Address }
			fixDeployed := rules.Named(f.Rule).FixDeployed
			if fixDeployed == nil || slices.ContainsFunc(result.Findings, reported) {
				continue
			}
			if f.Fixes = fixDeployed(result.Analysis, f); len(f.Fixes) > 0 {
				f.Severity, f.Message = finding.Note, "in a run from nothing, "+f.Message
				result.Findings = append(result.Findings, f)
			}
		}
		// The edits may reach files that the result did not mention.
		for _, f := range result.Findings {
			for _, at := range locationsOf(f) {
				result.Sources[at.File] = check.SourceOf(result.Analysis.Config, at.File)
			}
		}
		finding.Sort(result.Findings)
		return result
	}
}

func locationsOf(f finding.Finding) []finding.Location {
	locations := []finding.Location{f.Location}
	for _, step := range f.Trace {
		locations = append(locations, step.Location)
	}
	for _, fix := range f.Fixes {
		for _, edit := range fix.Edits {
			locations = append(locations, edit.Location)
		}
	}
	return locations
}
