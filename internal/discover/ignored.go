package discover

import (
	"path"

	"firstapply/internal/config"
	"firstapply/internal/paths"
)

// Ignores says which files the .gitignore files of their repository leave out.
type Ignores struct {
	fsys config.FileSystem
	// outside stands for the top of the repository where there is none.
	outside string
	dirs    map[string]ignoreState
}

type ignoreState struct {
	rules   ignoreRules
	ignored bool
}

// NewIgnores returns an Ignores. Outside a repository, the files in and below the real name dir count.
func NewIgnores(fsys config.FileSystem, dir string) *Ignores {
	return &Ignores{fsys, dir, map[string]ignoreState{}}
}

// Has reports whether Git ignores a file, or the one that it links to.
func (g *Ignores) Has(file string) bool {
	ignored := func(name string) bool {
		state := g.in(path.Dir(name))
		return state.ignored || state.rules.ignore(name, false)
	}
	return ignored(path.Join(paths.Real(g.fsys, path.Dir(file)), path.Base(file))) || ignored(paths.Real(g.fsys, file))
}

func (g *Ignores) in(dir string) ignoreState {
	state, known := g.dirs[dir]
	if known {
		return state
	}
	top, found := paths.Repository(g.fsys, dir)
	switch {
	case found && dir == top:
		state.rules = inheritedRules(g.fsys, dir)
	case found || dir != g.outside && paths.Within(g.outside, dir):
		state = g.in(path.Dir(dir))
		state.ignored = state.ignored || state.rules.ignore(dir, true)
	}
	state.rules = state.rules.withFile(g.fsys, dir, ".gitignore")
	g.dirs[dir] = state
	return state
}
