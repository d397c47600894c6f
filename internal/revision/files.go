package revision

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"firstapply/internal/config"
	"firstapply/internal/paths"
)

// files is the disk as it would be if the revision were checked out.
type files struct {
	*Revision
	workingDir string
	// entries holds, for each directory, the files that come from Git and the directories that lead to them.
	entries  map[string]map[string]fs.DirEntry
	resolved sync.Map
}

// Files returns the file system of the revision.
func (r *Revision) Files() config.FileSystem {
	f := &files{Revision: r, workingDir: paths.Real(config.Disk{}, "."), entries: map[string]map[string]fs.DirEntry{}}
	for name, file := range r.former {
		for info := (formerInfo{name, file}); file != nil &&
			info.name != r.Top; info = (formerInfo{name: path.Dir(info.name)}) {
			dir := path.Dir(info.name)
			if f.entries[dir] == nil {
				f.entries[dir] = map[string]fs.DirEntry{}
			}
			f.entries[dir][info.Name()] = fs.FileInfoToDirEntry(info)
		}
	}
	return f
}

var errSubmodule = errors.New("it lies in a submodule that the change moves to another commit")

// locate returns the real name of a file, and its version in the revision unless the disk has that.
func (f *files) locate(name string) (resolved string, file *formerFile, err error) {
	if resolved, err = f.follow(name, 0); err != nil {
		return "", nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	file, differs := f.former[resolved]
	switch {
	case !differs || file != nil || f.entries[resolved] != nil:
		return resolved, file, nil
	case isVariableFile(resolved) && f.renamed[resolved] != "":
		// Flags and settings name a variable file as it is called today.
		return resolved, f.former[f.renamed[resolved]], nil
	case isVariableFile(resolved):
		// Its values had to come from somewhere before, and we take them to have been the same.
		return resolved, nil, nil
	}
	return "", nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// follow makes a name absolute, and follows the symbolic links that the revision has on the way.
func (f *files) follow(name string, hops int) (string, error) {
	const mostHops = 40
	if name = filepath.ToSlash(name); !filepath.IsAbs(name) {
		name = f.workingDir + "/" + name
	}
	if resolved, ok := f.resolved.Load(name); ok {
		return resolved.(string), nil
	}
	dir, last := path.Split(strings.TrimRight(name, "/"))
	if dir == "" {
		return name, nil
	}
	dir, err := f.follow(dir, hops)
	if err != nil {
		return "", err
	}
	resolved := path.Join(dir, last)
	target, err := f.linkTarget(resolved)
	switch {
	case err != nil || target == "":
	case hops == mostHops:
		err = errors.New("too many symbolic links")
	case filepath.IsAbs(target):
		resolved, err = f.follow(target, hops+1)
	default:
		resolved, err = f.follow(dir+"/"+target, hops+1)
	}
	if err == nil {
		f.resolved.Store(name, resolved)
	}
	return resolved, err
}

// linkTarget returns "" for what is no symbolic link in the revision.
func (f *files) linkTarget(resolved string) (string, error) {
	switch file, differs := f.former[resolved]; {
	case !differs:
		target, _ := os.Readlink(resolved) // It fails for all but a link.
		return target, nil
	case file != nil && file.mode == submodule:
		return "", errSubmodule
	case file != nil && file.mode == symlink:
		target, err := file.text()
		return string(target), err
	}
	return "", nil
}

func (f *files) ReadFile(name string) ([]byte, error) {
	resolved, file, err := f.locate(name)
	switch {
	case err != nil:
		return nil, err
	case file == nil:
		return config.Disk{}.ReadFile(resolved)
	}
	text, err := file.text()
	if err == nil && len(text) > config.MaxFileSize {
		err = fmt.Errorf("it is larger than the limit of %d MiB", config.MaxFileSize>>20)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return text, nil
}

func (f *files) ReadDir(name string) ([]fs.DirEntry, error) {
	resolved, _, err := f.locate(name)
	if err != nil {
		return nil, err
	}
	onDisk, err := os.ReadDir(resolved)
	if err != nil && f.entries[resolved] == nil {
		return nil, err
	}
	entries := map[string]fs.DirEntry{}
	for _, entry := range onDisk {
		if _, differs := f.former[path.Join(resolved, entry.Name())]; !differs {
			entries[entry.Name()] = entry
		}
	}
	maps.Copy(entries, f.entries[resolved])
	byName := func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }
	return slices.SortedFunc(maps.Values(entries), byName), nil
}

func (f *files) Stat(name string) (fs.FileInfo, error) {
	resolved, file, err := f.locate(name)
	switch {
	case err != nil:
		return nil, err
	case file != nil || f.entries[resolved] != nil:
		return formerInfo{resolved, file}, nil
	}
	return os.Stat(resolved)
}

func (f *files) Resolve(name string) (string, error) {
	if _, err := f.Stat(name); err != nil {
		return "", err
	}
	return f.follow(name, 0)
}

// formerInfo describes a file that comes from Git, or else a directory above one.
type formerInfo struct {
	name string
	file *formerFile
}

func (i formerInfo) Name() string       { return path.Base(i.name) }
func (i formerInfo) ModTime() time.Time { return time.Time{} }
func (i formerInfo) IsDir() bool        { return i.Mode().IsDir() }
func (i formerInfo) Sys() any           { return nil }

func (i formerInfo) Size() int64 {
	if !i.Mode().IsRegular() {
		return 0
	}
	text, _ := i.file.text() // ReadFile reports the failure.
	return int64(len(text))
}

func (i formerInfo) Mode() fs.FileMode {
	switch {
	case i.file == nil || i.file.mode == submodule:
		return fs.ModeDir | 0o555
	case i.file.mode == symlink:
		return fs.ModeSymlink | 0o444
	}
	return 0o444
}
