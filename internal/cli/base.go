package cli

import (
	"fmt"
	"os"
	"path"
	"slices"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/discover"
	"firstapply/internal/install"
	"firstapply/internal/paths"
	"firstapply/internal/prose"
	"firstapply/internal/revision"
)

// openBase reads a revision of the repository that holds a command's arguments.
func (a *app) openBase(ref string, args []string, options *check.Options) error {
	dir := "."
	exists := func(name string) bool { _, err := os.Stat(name); return err == nil }
	if i := slices.IndexFunc(args, exists); i >= 0 {
		dir = args[i]
	} else if len(args) > 0 && exists(path.Dir(args[0])) {
		dir = args[0]
	}
	base, err := revision.Open(revision.NearestDirectory(paths.Short(dir)), ref)
	if err != nil {
		return err
	}
	options.Base = &check.Base{Name: ref, Top: base.Top, FS: base.Files(), Changed: base.Changed(),
		FormerDir: base.FormerDir}
	if options.Install != nil {
		options.Base.Install = (&install.Installer{Say: a.say}).GetForCopy
	}
	return nil
}

// wasDeleted reports whether a name that does not exist is that of a deleted file or directory, and no slip.
func (a *app) wasDeleted(name string, base *check.Base) bool {
	if base != nil {
		if _, err := base.FS.Stat(name); err == nil {
			return true
		}
	}
	return config.IsConfigFile(name) && check.HoldsRoot(a.fsys, path.Dir(name)) || revision.OnceTracked(name)
}

// separateDeleted takes what was deleted out of the directories, where splitPaths leaves all that does not exist.
func (a *app) separateDeleted(dirs []string, base *check.Base) (rest, deleted []string) {
	for _, name := range dirs {
		// Without a base, a deleted directory is more likely a root that a script still names.
		if _, err := a.fsys.Stat(name); os.IsNotExist(err) && (base != nil || path.Ext(name) != "") &&
			a.wasDeleted(name, base) {
			deleted = append(deleted, name)
		} else {
			rest = append(rest, name)
		}
	}
	return rest, deleted
}

// searchesForChange reports whether the roots of a change are to be looked for, since the PATHs name none.
func (a *app) searchesForChange(args, dirs []string, options check.Options) bool {
	namesNoRoot := func(dir string) bool { return !check.HoldsRoot(a.fsys, dir) }
	return options.Base != nil && !options.ForOneRoot() && (len(args) == 0 || slices.ContainsFunc(dirs, namesNoRoot))
}

// changedRoots keeps the roots that the change since the base affects, and those whose check will say
// that they are no roots.
func (a *app) changedRoots(checker *check.Checker, roots []string, options check.Options) []string {
	base := options.Base
	for _, variable := range options.Load.Variables {
		if variable.File != "" && slices.Contains(base.Changed, paths.Real(a.fsys, variable.File)) {
			return roots
		}
	}
	finder := &discover.Finder{FS: a.fsys, Settings: checker.Settings, Units: checker.Units()}
	changed := finder.Changed(roots, base.Changed)
	kept := slices.DeleteFunc(slices.Clone(roots), func(root string) bool {
		isComparable := check.HoldsRoot(a.fsys, root) && paths.Within(base.Top, paths.Real(a.fsys, root))
		return isComparable && !slices.Contains(changed, root) && len(options.Replace) == 0
	})
	if len(kept) == 0 && len(roots) > 0 {
		a.say("nothing to check: the change since `%s` %s", base.Name, affectsNone(roots))
	}
	return kept
}

func affectsNone(roots []string) string {
	if len(roots) == 1 {
		return fmt.Sprintf("does not affect `%s`", roots[0])
	}
	return "affects none of " + prose.Count(len(roots), "root")
}
