package discover

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"firstapply/internal/config"
	"firstapply/internal/paths"
	"firstapply/internal/settings"
	"firstapply/internal/terragrunt"
)

// Changed returns those of some roots that a change to some files can affect. The files go by their
// real names, and may have been deleted.
func (f *Finder) Changed(roots, files []string) []string {
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return path.Ext(file) == ".md" })
	s := f.newSurvey()
	touched := map[*module]bool{}
	isTouched := func(m *module) bool {
		if _, known := touched[m]; !known {
			touched[m] = s.isTouched(m, files)
		}
		return touched[m]
	}
	return slices.DeleteFunc(slices.Clone(roots), func(dir string) bool {
		root, reached := s.module(paths.Real(f.FS, dir)), map[*module]bool{}
		root.reach(reached)
		for m := range reached {
			if isTouched(m) {
				return false
			}
		}
		variableFiles := s.variableFiles(root)
		return !slices.ContainsFunc(files, func(file string) bool {
			return slices.Contains(variableFiles, file) ||
				path.Base(file) == settings.FileName && paths.Within(path.Dir(file), root.resolved)
		})
	})
}

// isTouched reports whether a module has one of some files, or may read one.
func (s *survey) isTouched(m *module, files []string) bool {
	outside := sync.OnceValue(func() []string { return s.pathsOutside(m) })
	return slices.ContainsFunc(files, func(file string) bool {
		switch {
		case path.Dir(file) == m.resolved || slices.Contains(m.linked, file) || paths.Within(file, m.resolved):
			// The last is a link or a submodule on the way to the module.
			return true
		case config.IsConfigFile(file) || terragrunt.IsUnitFile(file):
			return false
		case paths.Within(m.resolved, file):
			return true
		}
		return slices.ContainsFunc(outside(), func(start string) bool { return strings.HasPrefix(file, start) })
	})
}

// upwardPath matches as much as is written out of a path that starts with `..`, and a `source =` before it.
var upwardPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(source"?\s*[=:]\s*)?"(?:\$\{path\.\w+\}/)?(\.\./[^"$*%]*)`)
})

// pathsOutside returns the start of each path by which a module may read a file outside its directory.
func (s *survey) pathsOutside(m *module) []string {
	var starts []string
	entries, _ := s.FS.ReadDir(m.resolved) // The root's own check reports what cannot be read.
	for _, entry := range entries {
		if !config.IsConfigFile(entry.Name()) {
			continue
		}
		text, _ := s.FS.ReadFile(path.Join(m.resolved, entry.Name()))
		for _, match := range upwardPath().FindAllSubmatch(text, -1) {
			if isModuleSource := len(match[1]) > 0; !isModuleSource {
				starts = append(starts, path.Join(m.resolved, string(match[2])))
			}
		}
	}
	return starts
}
