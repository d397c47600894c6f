package discover

import (
	"path"

	"firstapply/internal/config"
	"firstapply/internal/paths"
	"firstapply/internal/terragrunt"
)

// readUnit makes a module of a Terragrunt unit: it calls the module that it runs. It returns the directory
// from which the sources in the unit's own files, and in those that it generates, start.
func (s *survey) readUnit(m *module, unit *terragrunt.Unit, found *clues) string {
	m.unit = unit
	for _, name := range unit.Includes {
		s.included[s.real(name)] = true
	}
	reads := [][]string{unit.Reads}
	for _, need := range unit.Needs {
		reads = append(reads, s.outputFiles(s.units.Unit(need.Earlier.Root)))
	}
	for _, names := range reads {
		for _, name := range names {
			m.linked = append(m.linked, s.real(name))
		}
	}
	for _, g := range unit.Generated {
		if config.IsConfigFile(g.Name) {
			found.scan(g.Name, g.Text())
		}
	}
	if unit.Module == "" || unit.Downloaded || unit.Module == unit.Dir {
		return m.resolved
	}
	source := s.module(paths.Real(s.FS, unit.Module))
	source.runByUnit, m.calls = true, append(m.calls, source)
	return source.resolved
}

// addMembers finds the units and stacks of a stack, whose directories need not exist.
func (s *survey) addMembers(stack *module) {
	if stack.unit == nil {
		return
	}
	for _, dir := range stack.unit.Members {
		below := paths.Relative(stack.unit.Dir, dir)
		resolved := path.Join(stack.resolved, below)
		if s.members[resolved] || s.excluded(resolved) {
			continue
		}
		s.members[resolved] = true
		m := s.module(resolved)
		m.name, m.stack, s.found = path.Join(stack.name, below), stack, append(s.found, m)
		if m.unit != nil && m.unit.Home != m.unit.Dir {
			s.catalogued[paths.Real(s.FS, m.unit.Home)] = true
		}
		s.addMembers(m)
	}
}

// outputFiles lists the files that decide which outputs a unit has.
func (s *survey) outputFiles(unit *terragrunt.Unit) []string {
	if unit == nil {
		return nil
	}
	names := append([]string{unit.File}, unit.Includes...)
	for _, dir := range []string{unit.Home, unit.Module} {
		entries, _ := s.FS.ReadDir(dir) // The unit's own check reports what cannot be read.
		for _, entry := range entries {
			if config.IsConfigFile(entry.Name()) {
				names = append(names, path.Join(dir, entry.Name()))
			}
		}
	}
	return names
}

// real names a file as a change does. Units share most of their directories, so each is resolved once.
func (s *survey) real(name string) string {
	dir := path.Dir(name)
	if s.realDirs[dir] == "" {
		s.realDirs[dir] = paths.Real(s.FS, dir)
	}
	return path.Join(s.realDirs[dir], path.Base(name))
}

// lendsOnly reports whether a directory's files are there for others to copy, include or read.
func (s *survey) lendsOnly(m *module) bool {
	if m.unit == nil {
		return m.onlyOverrides
	}
	return m.unit.Bare || s.isCatalogued(m) || !m.hasConfig && s.included[s.real(m.unit.File)]
}

// isCatalogued reports whether a stack copies the unit, or a stack around it. It is then checked as that copy.
func (s *survey) isCatalogued(m *module) bool {
	return m != nil && (s.catalogued[m.resolved] || s.isCatalogued(m.stack))
}
