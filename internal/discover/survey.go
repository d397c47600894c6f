package discover

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"firstapply/internal/config"
	"firstapply/internal/paths"
	"firstapply/internal/terragrunt"
)

// module is a directory with configuration files.
type module struct {
	// name is how reports show it, and resolved is its real name.
	name, resolved string
	keepsState     bool
	// configuresProvider is a hint: it looks only at how lines start.
	configuresProvider bool
	calls              []*module
	// linked holds the real names of the files that it has through symbolic links, or that it reads as a unit.
	linked []string
	// unit is nil unless it is a Terragrunt unit, and runByUnit means that it is the source of one.
	unit                 *terragrunt.Unit
	hasConfig, runByUnit bool
	// stack is the one that declares it, or nil.
	stack *module
	// onlyOverrides means that its files are meant to be copied over another module.
	onlyOverrides bool
}

// survey is the modules in and below some directories, and all that they call.
type survey struct {
	*Finder
	byResolved map[string]*module
	// found lists the modules that the walk met, as opposed to those only called.
	found []*module
	// unreadable lists the directories that the walk could not enter.
	unreadable []string
	units      *terragrunt.Reader
	// included holds the real names of the files that units include.
	included map[string]bool
	// members holds the real names of the directories that stacks generate, and catalogued those that they copy.
	members, catalogued map[string]bool
	realDirs            map[string]string
}

func (f *Finder) newSurvey() *survey {
	return &survey{
		Finder: f, byResolved: map[string]*module{}, included: map[string]bool{}, realDirs: map[string]string{},
		members: map[string]bool{}, catalogued: map[string]bool{},
		units: cmp.Or(f.Units, terragrunt.NewReader(f.FS, nil)),
	}
}

func (s *survey) search(dir string) {
	resolved := paths.Real(s.FS, dir)
	s.walk(dir, resolved, inheritedRules(s.FS, resolved))
}

// walk does not follow links to directories, as Git does not, nor enter hidden ones such as .terraform.
func (s *survey) walk(dir, resolved string, rules ignoreRules) {
	entries, err := s.FS.ReadDir(dir)
	if err != nil {
		s.unreadable = append(s.unreadable, dir)
		return
	}
	if rules = rules.withFile(s.FS, resolved, ".gitignore"); path.Base(resolved) == terragrunt.StackDir {
		rules = nil
	}
	skipped := func(entry fs.DirEntry) bool {
		name := path.Join(resolved, entry.Name())
		if entry.Name() == terragrunt.StackDir {
			// It is hidden and as a rule ignored, but it may hold units whose source we cannot reach.
			return s.excluded(name)
		}
		return strings.HasPrefix(entry.Name(), ".") || rules.ignore(name, entry.IsDir()) || s.excluded(name)
	}
	for _, entry := range entries {
		if isMember(entry) && !skipped(entry) {
			m := s.module(resolved)
			m.name = dir
			s.found = append(s.found, m)
			s.addMembers(m)
			break
		}
	}
	for _, entry := range entries {
		if entry.IsDir() && !skipped(entry) {
			s.walk(path.Join(dir, entry.Name()), path.Join(resolved, entry.Name()), rules)
		}
	}
}

// isMember reports whether a file makes its directory something to check.
func isMember(entry fs.DirEntry) bool {
	return !entry.IsDir() && (config.IsConfigFile(entry.Name()) || terragrunt.IsUnitFile(entry.Name()))
}

// module reads a directory once, and then those that it calls. What is unreadable is left for the check to report.
func (s *survey) module(resolved string) *module {
	if m := s.byResolved[resolved]; m != nil {
		return m
	}
	m := &module{resolved: resolved}
	s.byResolved[resolved] = m
	var (
		found  clues
		isUnit bool
	)
	entries, _ := s.FS.ReadDir(resolved)
	m.onlyOverrides = config.OnlyOverrides(entries)
	for _, entry := range entries {
		name := path.Join(resolved, entry.Name())
		if entry.Type() == fs.ModeSymlink {
			m.linked = append(m.linked, paths.Real(s.FS, name))
		}
		isUnit = isUnit || terragrunt.IsUnitFile(name)
		if !entry.IsDir() && config.IsConfigFile(name) {
			m.hasConfig = true
			text, _ := s.FS.ReadFile(name)
			found.scan(entry.Name(), text)
			m.configuresProvider = m.configuresProvider || startsProviderBlock(text)
		}
	}
	base := resolved
	if isUnit || s.members[resolved] {
		if unit := s.units.Unit(resolved); unit != nil {
			base = s.readUnit(m, unit, &found)
		}
	}
	m.keepsState = found.keepsState
	for _, source := range found.sources {
		m.calls = append(m.calls, s.module(paths.Real(s.FS, path.Join(base, source))))
	}
	return m
}

// roots returns the found modules that are units, that keep state of their own, or that no other calls.
func (s *survey) roots() []*module {
	found := slices.DeleteFunc(slices.Clone(s.found), s.lendsOnly)
	called := map[*module]bool{}
	for _, m := range found {
		for _, callee := range m.calls {
			callee.reach(called)
		}
	}
	var roots []*module
	covered := map[*module]bool{}
	for _, m := range found {
		if m.unit != nil || m.keepsState && !m.runByUnit || !called[m] {
			roots = append(roots, m)
			m.reach(covered)
		}
	}
	// What is left is called only from a ring of modules. Checking one of the ring reports it.
	for _, m := range found {
		if !covered[m] && m.inRing() {
			roots = append(roots, m)
			m.reach(covered)
		}
	}
	return roots
}

// reach adds the module and all that it calls to a set.
func (m *module) reach(set map[*module]bool) {
	if !set[m] {
		set[m] = true
		for _, callee := range m.calls {
			callee.reach(set)
		}
	}
}

func (m *module) inRing() bool {
	below := map[*module]bool{}
	for _, callee := range m.calls {
		callee.reach(below)
	}
	return below[m]
}
