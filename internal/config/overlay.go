package config

import (
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Overlay is a file system in which Files replace, or add to, those of Base. Their names may be
// relative or absolute, and their directories need not exist. With a nil Base there is nothing else.
// Neither Files nor its bytes may change during a load, and a Loader keeps the bytes.
type Overlay struct {
	Base  FileSystem
	Files map[string][]byte
}

// ReadFile returns the overlaid text, or else that of Base.
func (o Overlay) ReadFile(name string) ([]byte, error) {
	text, found := o.lookup(name)
	switch {
	case found && len(text) > MaxFileSize:
		return nil, tooLarge(name, MaxFileSize)
	case found:
		return text, nil
	case o.Base == nil:
		return nil, notFound(name)
	}
	return o.Base.ReadFile(name)
}

// ReadDir lists the entries of both layers in name order.
func (o Overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	entries := o.entries(name)
	var base []fs.DirEntry
	err := notFound(name)
	if o.Base != nil {
		base, err = o.Base.ReadDir(name)
	}
	if len(entries) == 0 {
		return base, err
	}
	for _, entry := range base {
		if entries[entry.Name()] == nil {
			entries[entry.Name()] = entry
		}
	}
	return slices.SortedFunc(maps.Values(entries), func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }), nil
}

// Stat describes a file or directory of either layer.
func (o Overlay) Stat(name string) (fs.FileInfo, error) {
	if text, found := o.lookup(name); found {
		return overlaid{name: path.Base(name), size: len(text)}, nil
	}
	var info fs.FileInfo
	err := notFound(name)
	if o.Base != nil {
		info, err = o.Base.Stat(name)
	}
	if err != nil && len(o.entries(name)) > 0 {
		return overlaid{name: path.Base(name), dir: true}, nil
	}
	return info, err
}

// Resolve returns the absolute name with the symbolic links of Base followed.
func (o Overlay) Resolve(name string) (string, error) {
	if _, err := o.Stat(name); err != nil {
		return "", err
	}
	return o.canonical(name), nil
}

// canonical resolves as much of a name as exists in Base.
func (o Overlay) canonical(name string) string {
	name = path.Clean(filepath.ToSlash(name))
	if o.Base == nil {
		if absolute, err := filepath.Abs(name); err == nil {
			return filepath.ToSlash(absolute)
		}
		return name
	}
	if resolved, err := o.Base.Resolve(name); err == nil {
		return resolved
	}
	if parent := path.Dir(name); parent != name {
		return path.Join(o.canonical(parent), path.Base(name))
	}
	return name
}

func (o Overlay) lookup(name string) ([]byte, bool) {
	if text, found := o.Files[name]; found || len(o.Files) == 0 {
		return text, found
	}
	wanted := o.canonical(name)
	for _, other := range slices.Sorted(maps.Keys(o.Files)) {
		// Comparing the last elements first spares most names a trip to the disk.
		base := filepath.Base(other)
		if (base == path.Base(name) || base == path.Base(wanted)) && o.canonical(other) == wanted {
			return o.Files[other], true
		}
	}
	return nil, false
}

// entries returns what Files adds directly inside a directory.
func (o Overlay) entries(dir string) map[string]fs.DirEntry {
	entries := map[string]fs.DirEntry{}
	prefix := strings.TrimSuffix(o.canonical(dir), "/") + "/"
	for name, text := range o.Files {
		full := path.Join(o.canonical(filepath.Dir(name)), filepath.Base(name))
		if below, inside := strings.CutPrefix(full, prefix); inside {
			first, _, deeper := strings.Cut(below, "/")
			entries[first] = fs.FileInfoToDirEntry(overlaid{name: first, size: len(text), dir: deeper})
		}
	}
	return entries
}

func notFound(name string) error { return &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist} }

// overlaid describes a file or directory that only an Overlay has.
type overlaid struct {
	name string
	size int
	dir  bool
}

func (o overlaid) Name() string       { return o.name }
func (o overlaid) Size() int64        { return int64(o.size) }
func (o overlaid) ModTime() time.Time { return time.Time{} }
func (o overlaid) IsDir() bool        { return o.dir }
func (o overlaid) Sys() any           { return nil }

func (o overlaid) Mode() fs.FileMode {
	if o.dir {
		return fs.ModeDir | 0o555
	}
	return 0o444
}
