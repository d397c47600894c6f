package check

import (
	"fmt"
	"maps"
	"slices"

	"firstapply/internal/engine"
	"firstapply/internal/finding"
)

// checkTwin checks a root that is written for both engines under the other one too, and adds what only that finds.
func (c *Checker) checkTwin(result *Result, kind engine.Kind) {
	other := *c
	other.options.Load.Engine, other.options.Load.EngineVersion = kind, engine.Version{}
	twin := other.Root(result.Path)
	if twin.Err != nil {
		first := Problems(twin.Err)[0]
		result.Unchecked = append(result.Unchecked, finding.Unchecked{
			Reason: fmt.Sprintf("the root is not checked for %s, under which it does not load: %s", kind.Title(),
				first.Message),
			Help:     fmt.Sprintf("pass `--engine %s` if only that runs it", result.Engine.Kind),
			Location: first.Location,
		})
		return
	}
	result.Twin, result.needed = twin.Engine, append(result.needed, twin.needed...)
	own := result.Findings
	for _, f := range twin.Findings {
		// Twin files declare the same blocks, so an address is the same block in either.
		isShared := slices.ContainsFunc(own, func(seen finding.Finding) bool {
			sameBlock := f.Address != "" && seen.Address == f.Address || seen.Location == f.Location
			return seen.Rule == f.Rule && sameBlock && seen.Severity.AtLeast(f.Severity)
		})
		if !isShared {
			// Its fixes were worked out on files that the first engine does not read.
			f.Fixes = nil
			f.Append(finding.Words(" (only under %s)", twin.Engine))
			result.Findings = append(result.Findings, f)
		}
	}
	result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
		return f.Traits.MayServeOthers && slices.Contains(result.needed, c.realLocation(f.Location))
	})
	finding.Sort(result.Findings)
	listed := result.Unchecked
	for _, entry := range twin.Unchecked {
		if !slices.ContainsFunc(listed, func(seen finding.Unchecked) bool { return seen.Location == entry.Location }) {
			result.Unchecked = append(result.Unchecked, entry)
		}
	}
	result.Unchecked = finding.SortUnchecked(result.Unchecked)
	maps.Copy(twin.Sources, result.Sources)
	result.Sources = twin.Sources
}
