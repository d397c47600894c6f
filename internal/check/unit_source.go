package check

import (
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/terragrunt"
)

// completeUnitSources marks what Terragrunt has downloaded, and carries what is secret in a generated file
// over to the text that it comes from.
func (r *Result) completeUnitSources(unit *terragrunt.Unit, cfg *config.Config) {
	for name, source := range r.Sources {
		if isInCache(unit, name) {
			source.Downloaded, source.Call = true, finding.At(unit.Source)
			r.Sources[name], r.Sources[unit.Source.Filename] = source, SourceOf(cfg, unit.Source.Filename)
		} else if source.Downloaded && unit.GeneratedFile(source.Call.File) != nil {
			source.Call = unit.Origin(source.Call)
			r.Sources[name], r.Sources[source.Call.File] = source, SourceOf(cfg, source.Call.File)
		}
	}
	for _, g := range unit.Generated {
		for _, secret := range SourceOf(cfg, g.Name).Hidden {
			at := g.Origin(secret)
			if source, kept := r.Sources[at.File]; kept {
				source.Hidden = append(source.Hidden, at)
				r.Sources[at.File] = source
			}
		}
	}
}
