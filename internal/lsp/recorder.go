package lsp

import (
	"io/fs"
	"path"
	"strings"
	"sync"

	"firstapply/internal/config"
	"firstapply/internal/paths"
)

// recorder is the file system of one analysis. It remembers what was looked at, which tells the edits
// that matter, the files to watch on disk, and the text that each location refers to.
type recorder struct {
	config.Overlay
	mutex sync.Mutex
	// visits is keyed by the name that the analysis used.
	visits map[string]*visit
	// skipsText is for a search, which reads many files and needs none again.
	skipsText bool
}

// visit is a file or a directory, which need not exist.
type visit struct {
	resolved string
	onDisk   stamp
	text     []byte
	listed   bool
}

// stamp changes when a file or a directory does. It is zero for one that does not exist.
type stamp struct {
	mode           fs.FileMode
	size, modified int64
	// entries stands in for a directory's time, which an editor's every save would change.
	entries string
}

func newRecorder(disk config.FileSystem, buffers map[string][]byte) *recorder {
	return &recorder{Overlay: config.Overlay{Base: disk, Files: buffers}, visits: map[string]*visit{}}
}

func (r *recorder) stamp(name string, listed bool) stamp {
	info, err := r.Base.Stat(name)
	switch {
	case err != nil:
		return stamp{}
	case !info.IsDir():
		return stamp{mode: info.Mode(), size: info.Size(), modified: info.ModTime().UnixNano()}
	}
	var names strings.Builder
	if listed {
		entries, _ := r.Base.ReadDir(name) // The analysis reports the error.
		for _, entry := range entries {
			names.WriteString(entry.Name() + "/")
		}
	}
	return stamp{mode: info.Mode(), entries: names.String()}
}

// note must come before the read, so that a change in between is seen as one.
func (r *recorder) note(name string, update func(*visit)) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.visits[name] == nil {
		r.visits[name] = &visit{resolved: paths.Real(r.Base, name), onDisk: r.stamp(name, false)}
	}
	update(r.visits[name])
}

func (r *recorder) Stat(name string) (fs.FileInfo, error) {
	r.note(name, func(*visit) {})
	return r.Overlay.Stat(name)
}

func (r *recorder) ReadDir(name string) ([]fs.DirEntry, error) {
	r.note(name, func(v *visit) {
		if !v.listed {
			v.listed, v.onDisk = true, r.stamp(name, true)
		}
	})
	return r.Overlay.ReadDir(name)
}

func (r *recorder) ReadFile(name string) ([]byte, error) {
	r.note(name, func(*visit) {})
	text, err := r.Overlay.ReadFile(name)
	if !r.skipsText {
		r.note(name, func(v *visit) { v.text = text })
	}
	return text, err
}

func (r *recorder) visited(name string) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.visits[name] != nil
}

// dependsOn reports whether the analysis looked at a file, or listed its directory.
func (r *recorder) dependsOn(resolved string) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, v := range r.visits {
		if v.resolved == resolved || v.listed && v.resolved == path.Dir(resolved) {
			return true
		}
	}
	return false
}

// changedOnDisk passes over the open files, whose text comes from the editor.
func (r *recorder) changedOnDisk() bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for name, v := range r.visits {
		if _, open := r.Files[v.resolved]; !open && r.stamp(name, v.listed) != v.onDisk {
			return true
		}
	}
	return false
}

// file returns what was read under any name of a file, or nil.
func (r *recorder) file(name string) *visit {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if v := r.visits[name]; v != nil && v.text != nil {
		return v
	}
	resolved := paths.Real(r.Base, name)
	for _, v := range r.visits {
		if v.resolved == resolved && v.text != nil {
			return v
		}
	}
	return nil
}
