// Package settings reads `.firstapply.hcl`, in which a team says how its roots are checked.
package settings

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/catalog"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/paths"
)

// FileName is the name of a settings file.
const FileName = ".firstapply.hcl"

// Off is the severity that drops a rule's findings.
const Off finding.Severity = "off"

// Settings is one settings file. The zero value changes nothing.
type Settings struct {
	// Dir is the real name of the directory that holds the file.
	Dir string
	// Schemas lists provider schema files.
	Schemas []File
	// Names lists the team's own rows for the table of names.
	Names []Name
	// Severities holds the severity to report in place of a rule's own, or Off.
	Severities map[string]finding.Severity

	everyRoot Root
	roots     []rootBlock
	exclude   []string
}

// File is a file that the settings name, with the place that names it.
type File struct {
	Name  string
	Range hcl.Range
}

// Root is what the settings say about one root. Empty fields are not set.
type Root struct {
	Engine  engine.Kind
	Version engine.Version
	Values
	// Environments is in the order in which they are first named.
	Environments []Environment
}

// Values is what a run of a root is given. Its files are relative to the root.
type Values struct {
	VarFiles, BackendFiles []File
	Workspace              string
}

// Environment is one of several ways in which a root is run.
type Environment struct {
	Name string
	Values
}

// add lays more values over some, with the name of the root's folder in the place of `{root}`.
func (v *Values) add(more Values, folder string) {
	filled := func(files []File) (named []File) {
		for _, file := range files {
			named = append(named, File{strings.ReplaceAll(file.Name, "{root}", folder), file.Range})
		}
		return named
	}
	v.VarFiles = slices.Concat(v.VarFiles, filled(more.VarFiles))
	v.BackendFiles = slices.Concat(v.BackendFiles, filled(more.BackendFiles))
	v.Workspace = cmp.Or(strings.ReplaceAll(more.Workspace, "{root}", folder), v.Workspace)
}

// EnvironmentNames returns the names of the root's environments.
func (r Root) EnvironmentNames() (names []string) {
	for _, environment := range r.Environments {
		names = append(names, environment.Name)
	}
	return names
}

// In returns the values of a run in an environment. Those of a name that the root lacks are its own.
func (r Root) In(environment string) Values {
	values := r.Values
	if i := slices.Index(r.EnvironmentNames(), environment); i >= 0 {
		values.add(r.Environments[i].Values, "{root}")
	}
	return values
}

type rootBlock struct {
	pattern string
	Root
}

// Name is a row for the table of names, with the block that holds it.
type Name struct {
	catalog.NameRow
	Range hcl.Range
}

// Root returns the settings of the root with a real name. Of the blocks that match, later ones win,
// and variable files add up.
func (s *Settings) Root(dir string) Root {
	root := s.everyRoot
	for _, block := range s.roots {
		if !doublestar.MatchUnvalidated(block.pattern, paths.Relative(s.Dir, dir)) {
			continue
		}
		if block.Engine != "" && block.Engine != root.Engine {
			root.Engine, root.Version = block.Engine, engine.Version{}
		}
		if block.Version != (engine.Version{}) {
			root.Version = block.Version
		}
		root.add(block.Values, path.Base(dir))
		for _, environment := range block.Environments {
			i := slices.Index(root.EnvironmentNames(), environment.Name)
			if i < 0 {
				i, root.Environments = len(root.Environments), append(root.Environments, Environment{Name: environment.Name})
			}
			root.Environments[i].add(environment.Values, path.Base(dir))
		}
	}
	return root
}

// Excludes reports whether a real name, or a directory above it, matches an excluded pattern.
func (s *Settings) Excludes(name string) bool {
	if len(s.exclude) == 0 || !paths.Within(s.Dir, name) {
		return false
	}
	for relative := paths.Relative(s.Dir, name); relative != "."; relative = path.Dir(relative) {
		for _, pattern := range s.exclude {
			if doublestar.MatchUnvalidated(pattern, relative) {
				return true
			}
		}
	}
	return false
}
