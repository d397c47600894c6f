package config

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// VariableFile is a variable file that the run was not given, and that another run of the root may be.
type VariableFile struct {
	Name string
	// Inputs holds the values that it gives the root's variables.
	Inputs map[string]Input
}

const (
	// variableFileDepth is how many directories down a search goes, which is enough for envs/prod/eu.
	variableFileDepth = 3
	// maxVariableDirectories caps the directories of one search.
	maxVariableDirectories = 400
)

// OtherVariableFiles finds the variable files in the root, in directories below it that hold no module,
// and in a directory beside it with a name like `envs`. It leaves out those that the run reads anyway, and
// those that are plainly meant for something else or that the engine would refuse.
func (c *Config) OtherVariableFiles() []VariableFile {
	if len(c.Root.Variables.All()) == 0 {
		return nil
	}
	search := variableSearch{config: c}
	entries, _ := c.FS.ReadDir(c.Root.Dir)
	automatic := automaticFiles(entries)
	entries = slices.DeleteFunc(slices.Clone(entries), func(entry fs.DirEntry) bool {
		return slices.Contains(automatic, entry.Name())
	})
	search.visit(c.Root.Dir, entries, variableFileDepth)
	if _, err := c.FS.Stat(path.Join(c.Root.Dir, ".git")); err != nil {
		search.beside = true
		for _, name := range []string{"config", "env", "environments", "envs", "tfvars", "variables", "vars"} {
			search.enter(path.Join(c.Root.Dir, "..", name), variableFileDepth-1)
		}
	}
	return search.files
}

type variableSearch struct {
	config *Config
	// beside is true outside the root, where files may belong to other roots.
	beside  bool
	entered int
	files   []VariableFile
}

func (s *variableSearch) enter(dir string, depth int) {
	if s.entered++; depth < 0 || s.entered > maxVariableDirectories {
		return
	}
	if entries, _ := s.config.FS.ReadDir(dir); !slices.ContainsFunc(entries, marksOwnRoot) {
		s.visit(dir, entries, depth)
	}
}

// marksOwnRoot reports whether a file makes its directory a module or a Terragrunt unit, with values of its own.
func marksOwnRoot(entry fs.DirEntry) bool {
	name := strings.TrimSuffix(entry.Name(), ".json")
	return !entry.IsDir() && (path.Ext(name) == ".tf" || path.Ext(name) == ".tofu" || name == "terragrunt.hcl")
}

func (s *variableSearch) visit(dir string, entries []fs.DirEntry, depth int) {
	for _, entry := range entries {
		switch name := path.Join(dir, entry.Name()); {
		case strings.HasPrefix(entry.Name(), "."), entry.Name() == "node_modules":
		case entry.IsDir():
			s.enter(name, depth-1)
		case path.Ext(strings.TrimSuffix(name, ".json")) == ".tfvars" && !s.isPassed(name):
			s.read(name)
		}
	}
}

func (s *variableSearch) isPassed(name string) bool {
	return slices.ContainsFunc(s.config.PassedFiles, func(passed string) bool {
		one, _ := s.config.FS.Resolve(passed)
		other, _ := s.config.FS.Resolve(name)
		return one == other
	})
}

func (s *variableSearch) read(name string) {
	ld := &load{Loader: &Loader{fs: s.config.FS}, config: &Config{Inputs: map[string]Input{}}}
	given := map[string]assignment{}
	ld.readVariableFile(name, given)
	ld.setInputs(&s.config.Root.Variables, given)
	// A backend's settings share a name or two with the root, such as `region`.
	declared := len(ld.config.Inputs)
	belongs := declared > 0 && (declared == len(given) || !s.beside && declared*2 > len(given))
	if belongs && len(ld.problems)+len(ld.unchecked) == 0 {
		s.files = append(s.files, VariableFile{name, ld.config.Inputs})
	}
}
