package lsp

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/discover"
	"firstapply/internal/fix"
	"firstapply/internal/paths"
)

// mostRoots bounds the roots that one document keeps in memory, and has checked after each edit.
const mostRoots = 16

// root is a root module that an open document is part of.
type root struct {
	// dir is its real name, and name is the way to it from the top of its repository or folder.
	dir, name string
	// stale is true until the first check, and after a change to what the latest one read.
	stale bool
	// latest is the latest check, and sound the latest that did not fail. Either may be nil.
	latest, sound *snapshot
	// failing means that the user has been told of a failure that has not ended.
	failing bool
}

// snapshot is one check of a root, with the files as it saw them.
type snapshot struct {
	*check.Result
	files *recorder
	// mended remembers what each fix comes to.
	mended map[fixIndex][]fix.Change
}

func (w *workspace) check(r *root) {
	files := newRecorder(w.disk, w.buffers())
	before := r.sound
	r.latest, r.stale = &snapshot{w.checker.WithFS(files).Root(r.dir), files, map[fixIndex][]fix.Change{}}, false
	if r.latest.Err != nil {
		return
	}
	r.sound, r.failing = r.latest, false
	// A call that comes or goes can end a directory's life as a root, or start it.
	if before != nil && !slices.Equal(before.directories(), r.sound.directories()) {
		w.unsurveyed = true
	}
}

func (s *snapshot) directories() []string {
	var dirs []string
	for _, module := range s.Analysis.Config.Modules {
		dirs = append(dirs, module.Dir)
	}
	return dirs
}

// current brings a document's roots up to date, and returns those that can be analysed.
func (s *server) current(d *document) []*root {
	if !d.surveyed {
		s.survey()
	}
	s.compareWithDisk()
	var sound []*root
	for _, r := range d.roots {
		if r.stale {
			s.check(r)
			s.outdated = true
		}
		if r.latest == r.sound {
			sound = append(sound, r)
		}
	}
	return sound
}

func (w *workspace) needsSurvey() bool {
	return w.unsurveyed || slices.ContainsFunc(w.documents, func(d *document) bool { return !d.surveyed })
}

// survey finds the roots of each document, and forgets those that no document is part of.
func (w *workspace) survey() {
	// These come first, so that a panic is not repeated for ever.
	w.unsurveyed = false
	for _, d := range w.documents {
		d.surveyed = true
	}
	files := newRecorder(w.disk, w.buffers())
	files.skipsText = true
	w.searched, w.repository = files, fix.NewRepository(files.Overlay, w.checker)
	checker := w.checker.WithFS(files)
	finder := &discover.Finder{FS: files, Settings: checker.Settings, Units: checker.Units()}
	scopes, roots := map[string]*discover.Map{}, map[string]*root{}
	for _, d := range w.documents {
		// The directory is resolved and the file is not: a link to a file makes it part of the link's module.
		dir := paths.Real(w.disk, path.Dir(d.name))
		scope, searchable := w.scopeOf(dir)
		dirs := w.installersOf(dir)
		if len(dirs) == 0 {
			if scopes[scope] == nil && searchable {
				scopes[scope] = finder.Map(scope)
			} else if scopes[scope] == nil {
				scopes[scope] = finder.Map() // A file that is asked about brings in its own directory.
			}
			dirs = scopes[scope].Affected(path.Join(dir, path.Base(d.name)))
		}
		distance := func(to string) int { return strings.Count(paths.Relative(dir, to), "/") }
		slices.SortStableFunc(dirs, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
		d.roots, d.moreRoots = nil, max(0, len(dirs)-mostRoots)
		for _, found := range dirs[:len(dirs)-d.moreRoots] {
			roots[found] = cmp.Or(roots[found], w.roots[found], &root{dir: found, name: paths.Relative(scope, found), stale: true})
			d.roots = append(d.roots, roots[found])
		}
	}
	w.roots = roots
	w.checker.Forget(func(file string) bool {
		for _, r := range roots {
			if r.latest != nil && r.latest.files.visited(file) {
				return true
			}
		}
		return false
	})
}

// installersOf returns the roots that downloaded a directory. It is no root itself, and not the user's to mend.
func (w *workspace) installersOf(dir string) []string {
	var dirs []string
	isDownload := func(m *config.Module) bool { return m.Downloaded && paths.Real(w.disk, m.Dir) == dir }
	for _, name := range slices.Sorted(maps.Keys(w.roots)) {
		if sound := w.roots[name].sound; sound != nil && slices.ContainsFunc(sound.Analysis.Config.Modules, isDownload) {
			dirs = append(dirs, name)
		}
	}
	if installer, _, usual := strings.Cut(dir, "/.terraform/modules/"); usual && len(dirs) == 0 {
		return []string{installer}
	}
	return dirs
}

// scopeOf says where to look for the roots that call a directory: in its repository, or else in the
// editor's folder. Outside both there is nowhere to search, as the directory may be the user's home, or `/`.
func (w *workspace) scopeOf(dir string) (scope string, searchable bool) {
	if top, ok := paths.Repository(w.disk, dir); ok {
		return top, true
	}
	scope = dir
	for _, folder := range w.folders {
		if paths.Within(folder, scope) {
			scope, searchable = folder, true
		}
	}
	return scope, searchable
}
