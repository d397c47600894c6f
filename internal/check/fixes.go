package check

import (
	"slices"
	"strings"
	"sync"

	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/paths"
)

// distrustLinks takes the word safe from a fix that changes a value in a file which is linked into another
// directory. Among the other files there, the same text may mean something else.
func (r *Result) distrustLinks(cfg *config.Config) {
	linked := sync.OnceValue(func() map[string]bool {
		targets := map[string]bool{}
		for name := range cfg.Files {
			if target, elsewhere := paths.LinkTarget(cfg.FS, name); elsewhere {
				targets[target] = true
			}
		}
		return targets
	})
	inLinked := func(edit finding.Edit) bool {
		return len(linked()) > 0 && linked()[paths.Real(cfg.FS, edit.Location.File)]
	}
	for _, f := range r.Findings {
		for i, fix := range f.Fixes {
			f.Fixes[i].Safe = fix.Safe && (fix.OnlyOrders || !slices.ContainsFunc(fix.Edits, inLinked))
		}
	}
}

// dropRevealingFixes drops the fixes that rewrite hidden text, since reports print what a fix writes.
func (r *Result) dropRevealingFixes() {
	reveals := func(edit finding.Edit) bool {
		source := r.Source(edit.Location.File)
		return slices.ContainsFunc(source.Hidden, func(at finding.Location) bool {
			overlaps := at.Byte < edit.Location.EndByte && edit.Location.Byte < at.EndByte
			return overlaps && strings.TrimSpace(edit.Text) != ""
		})
	}
	for i, f := range r.Findings {
		r.Findings[i].Fixes = slices.DeleteFunc(f.Fixes, func(fix finding.Fix) bool {
			return slices.ContainsFunc(fix.Edits, reveals)
		})
	}
}
