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
		for info := (formerInfo{name, file}); file != nil && info.name != r.Top; info = (formerInfo{name: path.Dir(info.name)}) {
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
func (f *files) locate(name string) (real string, file *formerFile, err error) {
	if real, err = f.follow(name, 0); err != nil {
		return "", nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	file, differs := f.former[real]
	switch {
	case !differs || file != nil || f.entries[real] != nil:
		return real, file, nil
	case isVariableFile(real) && f.renamed[real] != "":
		// Flags and settings name a variable file as it is called today.
		return real, f.former[f.renamed[real]], nil
	case isVariableFile(real):
		// Its values had to come from somewhere before, and we take them to have been the same.
		return real, nil, nil
	}
	return "", nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// follow makes a name absolute, and follows the symbolic links that the revision has on the way.
func (f *files) follow(name string, hops int) (string, error) {
	const mostHops = 40
	if name = filepath.ToSlash(name); !filepath.IsAbs(name) {
		name = f.workingDir + "/" + name
	}
	if real, ok := f.resolved.Load(name); ok {
		return real.(string), nil
	}
	dir, last := path.Split(strings.TrimRight(name, "/"))
	if dir == "" {
		return name, nil
	}
	dir, err := f.follow(dir, hops)
	if err != nil {
		return "", err
	}
	real := path.Join(dir, last)
	target, err := f.linkTarget(real)
	switch {
	case err != nil || target == "":
	case hops == mostHops:
		err = errors.New("too many symbolic links")
	case filepath.IsAbs(target):
		real, err = f.follow(target, hops+1)
	default:
		real, err = f.follow(dir+"/"+target, hops+1)
	}
	if err == nil {
		f.resolved.Store(name, real)
	}
	return real, err
}

// linkTarget returns "" for what is no symbolic link in the revision.
func (f *files) linkTarget(real string) (string, error) {
	switch file, differs := f.former[real]; {
	case !differs:
		target, _ := os.Readlink(real) // It fails for all but a link.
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
	real, file, err := f.locate(name)
	switch {
	case err != nil:
		return nil, err
	case file == nil:
		return config.Disk{}.ReadFile(real)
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
	real, _, err := f.locate(name)
	if err != nil {
		return nil, err
	}
	onDisk, err := os.ReadDir(real)
	if err != nil && f.entries[real] == nil {
		return nil, err
	}
	entries := map[string]fs.DirEntry{}
	for _, entry := range onDisk {
		if _, differs := f.former[path.Join(real, entry.Name())]; !differs {
			entries[entry.Name()] = entry
		}
	}
	maps.Copy(entries, f.entries[real])
	byName := func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }
	return slices.SortedFunc(maps.Values(entries), byName), nil
}

func (f *files) Stat(name string) (fs.FileInfo, error) {
	real, file, err := f.locate(name)
	switch {
	case err != nil:
		return nil, err
	case file != nil || f.entries[real] != nil:
		return formerInfo{real, file}, nil
	}
	return os.Stat(real)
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
