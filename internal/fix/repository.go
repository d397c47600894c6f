package fix

import (
	"path"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/discover"
	"firstapply/internal/paths"
)

// Repository finds the roots that reach a file. It searches each repository once.
type Repository struct {
	fsys    config.FileSystem
	checker *check.Checker
	maps    map[string]*discover.Map
}

// NewRepository returns a Repository whose roots are checked by checker.
func NewRepository(fsys config.FileSystem, checker *check.Checker) *Repository {
	return &Repository{fsys, checker.WithFS(fsys), map[string]*discover.Map{}}
}

// RootIn returns the root in a directory.
func RootIn(checker *check.Checker, dir string) Root {
	return Root{paths.Short(dir), func(fsys config.FileSystem) *check.Result { return checker.WithFS(fsys).Root(dir) }}
}

// Besides returns the Options.Others of the root in a directory.
func (r *Repository) Besides(dir string) func(file string) []Root {
	own := paths.Real(r.fsys, dir)
	return func(file string) (roots []Root) {
		scope := r.scopeOf(own, file)
		if r.maps[scope] == nil {
			finder := &discover.Finder{FS: r.fsys, Settings: r.checker.Settings, Units: r.checker.Units()}
			r.maps[scope] = finder.Map(scope)
		}
		for _, other := range r.maps[scope].Affected(file) {
			if paths.Real(r.fsys, other) != own {
				roots = append(roots, RootIn(r.checker, other))
			}
		}
		return roots
	}
}

// scopeOf returns the file's repository. Without one, it is the nearest directory that holds the file and the root.
func (r *Repository) scopeOf(root, file string) string {
	if top, found := paths.Repository(r.fsys, path.Dir(file)); found {
		// The file may lie in a submodule of the root's repository.
		if outer, found := paths.Repository(r.fsys, root); found && paths.Within(outer, top) {
			return outer
		}
		return top
	}
	for above := range paths.Upward(root) {
		if paths.Within(above, file) && path.Dir(above) != above {
			return above
		}
	}
	return path.Dir(file)
}
