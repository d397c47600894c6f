package check

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"

	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/paths"
	"firstapply/internal/suppress"
	"firstapply/internal/terragrunt"
)

// checkUnit moves what was found in a unit's module to lines that the user can edit.
func (c *Checker) checkUnit(result *Result, unit *terragrunt.Unit, cfg *config.Config) {
	// A comment in generated text may serve other units, which get the same text.
	result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
		return f.Traits.MayServeOthers && (unit.GeneratedFile(f.Location.File) != nil || isInCache(unit, f.Location.File))
	})
	for i, f := range result.Findings {
		result.Findings[i] = relocate(f, unit, cfg)
	}
	for i, entry := range result.Unchecked {
		entry.Location, entry.Reason = unit.Origin(entry.Location), withoutGeneratedLines(entry.Reason, unit)
		if reason := terragrunt.WithoutPlaceholders(entry.Reason); reason != entry.Reason {
			entry.Reason, entry.Help = reason, "" // The help would be to set a variable that does not exist.
		}
		result.Unchecked[i] = entry
	}
	for _, need := range c.project.StatedLoop(unit.Dir) {
		addDocuments(cfg, c.units.Unit(need.Later.Root))
	}
	result.Unchecked = finding.SortUnchecked(result.Unchecked)
	c.applyUnitIgnores(result, unit, cfg)
}

// applyUnitIgnores heeds the comments in the unit's HCL. A loop stands in one of its units, whose comment
// counts for all of them.
func (c *Checker) applyUnitIgnores(result *Result, unit *terragrunt.Unit, cfg *config.Config) {
	files := slices.Clone(unit.Documents)
	for _, f := range result.Findings {
		if file := cfg.Files[f.Location.File]; file != nil && !inModule(cfg, file.Name) && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	var directives []*suppress.Directive
	for i, file := range files {
		if file.JSON {
			continue
		}
		for _, directive := range suppress.Parse(file.Name, file.Bytes) {
			if i < len(unit.Documents) || slices.ContainsFunc(result.Findings, directive.Covers) {
				directives = append(directives, directive)
			}
		}
	}
	// What a comment is about may be out of sight.
	c.applyDirectives(result, directives, result.LacksModules || len(unit.Unchecked) > 0)
}

func relocate(f finding.Finding, unit *terragrunt.Unit, cfg *config.Config) finding.Finding {
	f.Fixes = slices.DeleteFunc(slices.Clone(f.Fixes), func(fix finding.Fix) bool {
		return slices.ContainsFunc(fix.Edits, func(edit finding.Edit) bool {
			return unit.GeneratedFile(edit.Location.File) != nil || isInCache(unit, edit.Location.File)
		})
	})
	f.Trace, f.Links = slices.Clone(f.Trace), slices.Clone(f.Links)
	if isInCache(unit, f.Location.File) {
		f.Trace = slices.Insert(f.Trace, 0, finding.Step{Message: cmp.Or(f.Label, "it fails here"), Address: f.Address, Location: f.Location})
		f.Location, f.Label = finding.At(unit.Source), "in this module"
		f.Help += "\nthe module is downloaded, so change the unit's inputs, or the module where it comes from"
	}
	if g := unit.GeneratedFile(f.Location.File); g != nil && cfg.Files[g.Name] != nil {
		f.Help += "\nthis text becomes `" + path.Base(g.Name) + "` in the unit's module"
	}
	f.Location, f.Members = unit.Origin(f.Location), slices.Clone(f.Members)
	for i := range f.Members {
		f.Members[i] = relocate(f.Members[i], unit, cfg)
	}
	for i := range f.Trace {
		f.Trace[i].Location = unit.Origin(f.Trace[i].Location)
	}
	for i := range f.Links {
		f.Links[i].Location = unit.Origin(f.Links[i].Location)
	}
	return f
}

func isInCache(unit *terragrunt.Unit, name string) bool {
	return unit.Downloaded && paths.Within(unit.Package, name)
}

// withoutGeneratedLines rewrites the places in a sentence that name a line of a file which does not exist.
func withoutGeneratedLines(text string, unit *terragrunt.Unit) string {
	for _, g := range unit.Generated {
		place := regexp.MustCompile(regexp.QuoteMeta(g.Name) + `:\d+`)
		text = place.ReplaceAllStringFunc(text, func(found string) string {
			line, _ := strconv.Atoi(found[len(g.Name)+1:]) // The pattern matched digits.
			at := g.OriginOfLine(line)
			return fmt.Sprintf("%s:%d", at.File, at.Line)
		})
	}
	return text
}

func inModule(cfg *config.Config, name string) bool {
	return slices.ContainsFunc(cfg.Modules, func(m *config.Module) bool { return slices.Contains(m.FileNames, name) })
}
