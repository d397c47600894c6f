package terragrunt

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"firstapply/internal/config"
	"firstapply/internal/paths"
)

// WorkDir returns a file system in which the module's directory looks as it does when Terragrunt runs the
// engine: with the unit's files laid over it, and the generated files over those.
func (r *Reader) WorkDir(unit *Unit) config.FileSystem {
	r = r.viewFrom(unit.absolute)
	files := map[string][]byte{}
	for _, g := range unit.Generated {
		files[g.Name] = g.text
	}
	return workDir{FileSystem: config.Overlay{Base: r.fsys, Files: files}, reader: r, unit: unit}
}

type workDir struct {
	config.FileSystem
	reader *Reader
	unit   *Unit
}

// counterpart returns the name in the unit's directory that is copied to a name in the module's.
func (w workDir) counterpart(name string) (string, bool) {
	below := paths.Relative(w.reader.absolute(w.unit.Module), w.reader.absolute(name))
	first, _, _ := strings.Cut(below, "/")
	switch {
	case first == ".terraform" && w.unit.workDir != "":
		return path.Join(w.unit.workDir, below), true
	case w.unit.Module == w.unit.Dir || path.IsAbs(below) || !isCopied(first):
		return "", false
	}
	return path.Join(w.unit.Dir, below), true
}

func isCopied(name string) bool {
	return !strings.HasPrefix(name, ".") || name == "." || name == ".terraform.lock.hcl" || name == nullsFile
}

// Origin implements config.Assembled. A directory that both places have is the module's.
func (w workDir) Origin(name string) string {
	other, found := w.counterpart(name)
	if !found {
		return name
	}
	info, err := w.FileSystem.Stat(other)
	if err != nil || info.IsDir() && w.reader.isDir(name) && !strings.Contains(other, "/.terraform") {
		return name
	}
	if w.unit.Home != w.unit.Dir && w.unit.GeneratedFile(other) == nil {
		return w.reader.shown(w.reader.absolute(other))
	}
	return other
}

func (w workDir) ReadFile(name string) ([]byte, error) { return w.FileSystem.ReadFile(w.Origin(name)) }

func (w workDir) Stat(name string) (fs.FileInfo, error) { return w.FileSystem.Stat(w.Origin(name)) }

func (w workDir) Resolve(name string) (string, error) { return w.FileSystem.Resolve(w.Origin(name)) }

func (w workDir) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := w.FileSystem.ReadDir(name)
	other, found := w.counterpart(name)
	if !found {
		return entries, err
	}
	added, missing := w.FileSystem.ReadDir(other)
	if missing != nil {
		return entries, err
	}
	added = slices.DeleteFunc(added, func(entry fs.DirEntry) bool { return !isCopied(entry.Name()) })
	entries = append(added, entries...)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}
