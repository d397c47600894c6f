package cli

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"slices"

	"firstapply/internal/check"
	"firstapply/internal/discover"
	"firstapply/internal/paths"
	"firstapply/internal/prose"
)

// splitPaths tells files from directories. What does not exist counts as a directory, whose check says so.
func (a *app) splitPaths(args []string) (dirs, files []string) {
	if len(args) == 0 {
		return []string{"."}, nil
	}
	for _, arg := range args {
		name := paths.Short(arg)
		if info, err := a.fsys.Stat(name); err == nil && !info.IsDir() {
			files = append(files, name)
		} else {
			dirs = append(dirs, name)
		}
	}
	return dirs, files
}

// onlyDirectory returns the directory of a command that takes at most one.
func (a *app) onlyDirectory(args []string) (string, error) {
	dirs, files := a.splitPaths(args)
	if len(files) > 0 {
		return "", fmt.Errorf("`%s` is a file; pass the directory of the module, `%s`", files[0], path.Dir(files[0]))
	}
	return dirs[0], nil
}

// findRoots returns the roots to check, each once.
func (a *app) findRoots(checker *check.Checker, dirs, files []string, recursive bool) ([]string, error) {
	finder := &discover.Finder{FS: a.fsys, Settings: checker.Settings, Units: checker.Units()}
	var roots []string
	for _, dir := range dirs {
		roots = append(roots, checker.Units().UnitsOf(dir)...)
	}
	if recursive && len(dirs) > 0 {
		below := finder.Below
		if checker.AsModule() {
			below = finder.ModulesBelow
		}
		if roots = below(dirs...); len(roots) == 0 {
			return nil, fmt.Errorf("no configuration in or below %s, apart from what is hidden, excluded or ignored by Git", prose.Codes(dirs))
		}
	}
	if len(files) > 0 {
		// This reads every unit of the repository, and most of them will not be checked.
		finder.Units = finder.Units.WithDownload(nil)
		if roots = append(roots, finder.Affected(files...)...); len(roots) == 0 {
			a.say("nothing to check: these files belong to no root, or are excluded")
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(roots, func(root string) bool {
		resolved := paths.Real(a.fsys, root)
		repeated := seen[resolved]
		seen[resolved] = true
		return repeated
	}), nil
}

// inRepository returns a function that names a file from the top of its repository. The working
// directory's repository comes first, so that a file in a submodule keeps the submodule's path.
func (a *app) inRepository() func(string) string {
	top, found := paths.Repository(a.fsys, ".")
	if !found {
		// A CI job may have the files without .git.
		top = paths.Real(a.fsys, cmp.Or(os.Getenv("GITHUB_WORKSPACE"), os.Getenv("CI_PROJECT_DIR"), "."))
	}
	return func(file string) string {
		resolved := paths.Real(a.fsys, file)
		if !found || !paths.Within(top, resolved) {
			if own, ok := paths.Repository(a.fsys, path.Dir(resolved)); ok {
				return paths.Relative(own, resolved)
			}
		}
		return paths.Relative(top, resolved)
	}
}
