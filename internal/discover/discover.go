// Package discover finds root modules: those below a directory, and those that some files affect.
package discover

import (
	"path"
	"slices"

	"firstapply/internal/config"
	"firstapply/internal/paths"
	"firstapply/internal/settings"
	"firstapply/internal/terragrunt"
)

// Finder finds roots. It returns their directories in name order.
type Finder struct {
	FS config.FileSystem
	// Settings returns the settings that apply in a directory. Its errors are left for the check to report.
	Settings func(dir string) (*settings.Settings, error)
	// Units may be nil. Sharing it with the check spares reading each unit twice.
	Units *terragrunt.Reader
}

// Below returns the roots in and below some directories. It includes the directories that it could not
// read, so that checking them says so.
func (f *Finder) Below(dirs ...string) []string {
	s := f.newSurvey()
	for _, dir := range dirs {
		s.search(dir)
	}
	return sorted(append(namesOf(s.roots()), s.unreadable...))
}

// Affected returns the roots that a change to some files can affect. It looks for them in each file's
// repository, or else in the working directory.
func (f *Finder) Affected(files ...string) []string {
	var scopes []string
	for _, file := range files {
		scopes = append(scopes, f.scopeOf(file))
	}
	return f.Map(sorted(scopes)...).Affected(files...)
}

// Map is the modules in and below some directories, read once for any number of questions.
type Map struct{ survey *survey }

// Map searches some directories.
func (f *Finder) Map(scopes ...string) *Map {
	s := f.newSurvey()
	for _, scope := range scopes {
		s.search(scope)
	}
	return &Map{s}
}

// Affected returns the roots on the map that a change to some files can affect.
func (m *Map) Affected(files ...string) []string {
	s := m.survey
	var changes []change
	for _, file := range files {
		if c := s.changeTo(file); !s.excluded(c.file) {
			changes = append(changes, c)
		}
	}
	return sorted(namesOf(slices.DeleteFunc(s.roots(), func(root *module) bool {
		reached := map[*module]bool{}
		root.reach(reached)
		borrowed := s.variableFiles(root)
		for module := range reached {
			borrowed = append(borrowed, module.linked...)
		}
		return !slices.ContainsFunc(changes, func(c change) bool {
			return reached[c.owner] || slices.Contains(borrowed, c.file) ||
				path.Base(c.file) == settings.FileName && paths.Within(path.Dir(c.file), root.resolved)
		})
	})))
}

// change is a file, by its real name, with the module that it belongs to or nil.
type change struct {
	file  string
	owner *module
}

// changeTo gives a template or the like to the nearest module above it.
func (s *survey) changeTo(file string) change {
	dir := paths.Real(s.FS, path.Dir(file))
	c := change{file: path.Join(dir, path.Base(file))}
	if (config.IsConfigFile(file) || terragrunt.IsUnitFile(file)) && s.byResolved[dir] == nil && !s.excluded(c.file) {
		if entries, _ := s.FS.ReadDir(dir); !slices.ContainsFunc(entries, isMember) {
			// It was deleted with all of its module, which nothing calls any more.
			return c
		}
		// The walk passed it over, as hidden or ignored by Git, but it was asked for by name.
		m := s.module(dir)
		m.name, s.found = path.Dir(file), append(s.found, m)
	}
	for above := range paths.Upward(dir) {
		if c.owner = s.byResolved[above]; c.owner != nil {
			break
		}
	}
	return c
}

func (f *Finder) scopeOf(file string) string {
	dir := path.Dir(file)
	if top, ok := paths.Repository(f.FS, dir); ok {
		return paths.Short(top)
	}
	if paths.Within(paths.Real(f.FS, "."), paths.Real(f.FS, dir)) {
		return "."
	}
	return dir
}

func (f *Finder) excluded(resolved string) bool {
	team, err := f.Settings(path.Dir(resolved))
	return err == nil && team.Excludes(resolved)
}

func (f *Finder) variableFiles(root *module) []string {
	team, err := f.Settings(root.resolved)
	if err != nil {
		return nil
	}
	var names []string
	own := team.Root(root.resolved)
	files := slices.Clone(own.VarFiles)
	for _, environment := range own.Environments {
		files = append(files, environment.VarFiles...)
	}
	for _, file := range files {
		names = append(names, paths.Join(root.resolved, file.Name))
	}
	return names
}

func namesOf(modules []*module) []string {
	names := make([]string, len(modules))
	for i, m := range modules {
		names[i] = m.name
	}
	return names
}

func sorted(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}
