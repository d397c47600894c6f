package rules

import (
	"fmt"

	"firstapply/internal/analysis"
	"firstapply/internal/finding"
)

// lackingSchemas lists each provider that the catalog lacks, and each type that it lacks of the others.
func lackingSchemas(a *analysis.Analysis) []finding.Unchecked {
	var entries []finding.Unchecked
	listed := map[string]bool{}
	help := fmt.Sprintf("pass `--get`, or the output of `%s providers schema -json` with `--schema FILE`",
		a.Config.Engine.Kind)
	for _, node := range a.Graph.Resources() {
		resource := node.Resource
		source := resource.Provider.Source
		subject := fmt.Sprintf("the provider `%s`, so its blocks are", source)
		cause, missing := finding.ProviderUnknown, string(source)
		if a.Catalog.Knows(source) {
			if a.Catalog.Resource(source, resource.Mode, resource.Type) != nil {
				continue
			}
			subject = fmt.Sprintf("the %s type `%s`, so its blocks are", resource.Mode, resource.Type)
			cause, missing = finding.TypeUnknown, resource.Type
		}
		if !listed[subject] {
			listed[subject] = true
			entries = append(entries, finding.Unchecked{
				Reason: "the catalog lacks " + subject + " checked only for cycles and for what they are given",
				Help:   help, Location: finding.At(node.Range), Cause: cause, Subject: missing,
			})
		}
	}
	return entries
}

func limitsReached(a *analysis.Analysis) []finding.Unchecked {
	var entries []finding.Unchecked
	for _, step := range a.Plan.LimitsReached() {
		entries = append(entries, finding.Unchecked{
			Reason: "not evaluated: " + step.Name, Location: finding.At(step.Range),
		})
	}
	return entries
}
