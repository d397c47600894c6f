package lsp

import (
	"path"
	"runtime"
	"slices"
	"time"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/fix"
	"firstapply/internal/paths"
)

// workspace is the open documents and the roots that they belong to.
type workspace struct {
	disk     config.FileSystem
	checker  *check.Checker
	encoding encoding
	// folders holds the real names of the editor's folders.
	folders []string
	// documents is in the order of their latest change, the most recent last.
	documents []*document
	roots     map[string]*root
	// unsurveyed means that it is time to ask again which roots each document belongs to.
	unsurveyed bool
	// searched holds what the latest survey looked at, and nextSearch is the earliest time to look there again.
	searched   *recorder
	nextSearch time.Time
	// repository finds the other roots that a fix would reach.
	repository *fix.Repository
	// typing means that the text may be half-written.
	typing bool
}

// document is a file that the editor has open.
type document struct {
	uri string
	// name is the file as the editor calls it, and resolved is its real name.
	name, resolved string
	version        int
	text           *text
	// roots holds the nearest roots that the file is part of, and moreRoots counts the others.
	roots     []*root
	moreRoots int
	surveyed  bool
}

func newWorkspace(disk config.FileSystem, options check.Options) *workspace {
	return &workspace{disk: disk, checker: check.New(disk, options), roots: map[string]*root{}}
}

func (w *workspace) addFolder(uri string) {
	if name, ok := nameOf(uri, runtime.GOOS); ok {
		w.folders = append(w.folders, paths.Real(w.disk, name))
	}
}

// document returns the open document with a URI, or nil.
func (w *workspace) document(uri string) *document {
	if i := slices.IndexFunc(w.documents, func(d *document) bool { return d.uri == uri }); i >= 0 {
		return w.documents[i]
	}
	return nil
}

func (w *workspace) open(uri string, version int, content string) {
	name, ok := nameOf(uri, runtime.GOOS)
	if !ok {
		return
	}
	w.close(uri)
	w.touch(&document{uri: uri, name: name, resolved: paths.Real(w.disk, name), version: version, text: newText(content, w.encoding)})
}

func (w *workspace) close(uri string) {
	if d := w.document(uri); d != nil {
		w.touch(d)
		w.documents, w.unsurveyed = slices.Delete(w.documents, len(w.documents)-1, len(w.documents)), true
	}
}

// touch makes a document the most recent, and the roots that read it stale.
func (w *workspace) touch(d *document) {
	w.documents = append(slices.DeleteFunc(w.documents, func(other *document) bool { return other == d }), d)
	for _, r := range w.roots {
		r.stale = r.stale || slices.Contains(d.roots, r) || r.latest.files.dependsOn(d.resolved)
	}
}

// buffers returns the open files by real name. Of two documents for one file, the more recent counts.
func (w *workspace) buffers() map[string][]byte {
	buffers := map[string][]byte{}
	for _, d := range w.documents {
		buffers[d.resolved] = []byte(d.text.content)
	}
	return buffers
}

// compareWithDisk notices a checkout or an `init`. Editors do not all watch files, and least of all
// those in .terraform.
func (w *workspace) compareWithDisk() {
	for _, r := range w.roots {
		if !r.stale && r.latest.files.changedOnDisk() {
			r.stale, w.unsurveyed = true, true
		}
	}
}

// lookForNewRoots notices a root that has come or gone, or that has started to call an open file.
func (w *workspace) lookForNewRoots() {
	// This looks at the whole repository, so in a large one the timer does it less often.
	const restFactor = 100
	start := time.Now()
	w.unsurveyed = w.unsurveyed || w.searched != nil && w.searched.changedOnDisk()
	w.nextSearch = time.Now().Add(restFactor * time.Since(start))
}

// hasWork reports whether work would do anything.
func (w *workspace) hasWork() bool { return w.needsSurvey() || w.nextStale() != nil }

// work does one step, so that messages get their turn. It reports whether there is something to publish.
func (w *workspace) work() bool {
	if w.needsSurvey() {
		w.survey()
		return w.nextStale() == nil
	}
	w.check(w.nextStale())
	return true
}

// nextStale prefers the roots of the document that is being edited.
func (w *workspace) nextStale() *root {
	for _, d := range slices.Backward(w.documents) {
		if i := slices.IndexFunc(d.roots, func(r *root) bool { return r.stale }); i >= 0 {
			return d.roots[i]
		}
	}
	return nil
}

// documentsOf returns the open documents for a real name, the most recent last.
func (w *workspace) documentsOf(resolved string) []*document {
	return slices.DeleteFunc(slices.Clone(w.documents), func(d *document) bool { return d.resolved != resolved })
}

// uriOf names a file that is not open as the editor would. Where the editor came through a symbolic
// link, the real name would open a second buffer.
func (w *workspace) uriOf(resolved string) string {
	for _, d := range w.documents {
		way := paths.Relative(path.Dir(d.resolved), resolved)
		if name := paths.Join(path.Dir(d.name), way); d.name != d.resolved && paths.Real(w.disk, name) == resolved {
			return uriOf(name)
		}
	}
	return uriOf(resolved)
}
