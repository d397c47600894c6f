package split

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"firstapply/internal/config"
	"firstapply/internal/paths"
)

const lockFile = ".terraform.lock.hcl"

// modeOf returns the permissions of a file's copy, which its owner can always edit.
func (b *builder) modeOf(name string) fs.FileMode {
	info, err := b.Config.FS.Stat(name)
	if err != nil {
		return 0o644
	}
	return info.Mode().Perm() | 0o600
}

// copyFile adds a file as it is, unless the result has one of that name.
func (b *builder) copyFile(from, to string, wanted bool) {
	b.taken[b.absolute(from)] = true
	if _, found := b.files[to]; wanted && !found {
		b.files[to] = File{From: from, Mode: b.modeOf(from), original: from}
	}
}

// isWorkFile is true for what an engine or a tool keeps beside the configuration. No stage gets a copy.
func isWorkFile(name string) bool {
	return slices.Contains([]string{".git", ".terraform", ".terragrunt-cache"}, name) || strings.Contains(name, ".tfstate")
}

func isVariableFile(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tfvars")
}

// copyTree adds a file, or a directory with all below it. Links are followed. above holds the real
// names of the directories on the way, so that a link to one of them ends the walk.
func (b *builder) copyTree(from, to string, above []string) {
	info, err := b.Config.FS.Stat(from)
	name, resolved := path.Base(from), paths.Real(b.Config.FS, from)
	switch {
	case err != nil || isWorkFile(name) || paths.Within(b.out, resolved) || slices.Contains(above, resolved):
	case info.Mode().IsRegular():
		// A copy of these would undo the cut.
		if !b.moduleDirs[path.Dir(to)] || !config.IsConfigFile(name) && !isVariableFile(name) && name != "terragrunt.hcl" {
			b.copyFile(from, to, true)
		}
	case info.IsDir():
		b.taken[from] = true
		for _, entry := range b.list(from) {
			b.copyTree(path.Join(from, entry.Name()), path.Join(to, entry.Name()), append(slices.Clip(above), resolved))
		}
	}
}

// copyLoose adds the entries of a directory that start with a prefix. Without one it leaves out hidden
// entries, other modules and the root's README, which describes no stage.
func (b *builder) copyLoose(from, to, prefix string) {
	for _, entry := range b.list(from) {
		name := path.Join(from, entry.Name())
		if prefix == "" && from == b.root && strings.HasPrefix(strings.ToUpper(entry.Name()), "README") {
			continue
		}
		if prefix == "" && !strings.HasPrefix(entry.Name(), ".") && !b.holdsConfiguration(name, 2) || prefix != "" && strings.HasPrefix(entry.Name(), prefix) {
			b.copyTree(name, path.Join(to, entry.Name()), []string{paths.Real(b.Config.FS, from)})
		}
	}
}

func (b *builder) list(dir string) []fs.DirEntry {
	entries, err := b.Config.FS.ReadDir(dir)
	if errors.Is(err, fs.ErrPermission) && b.err == nil {
		b.err = err
	}
	return entries
}

func (b *builder) holdsConfiguration(dir string, depth int) bool {
	entries, _ := b.Config.FS.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if entry.IsDir() {
			return depth > 1 && b.holdsConfiguration(path.Join(dir, entry.Name()), depth-1)
		}
		return config.IsConfigFile(entry.Name())
	})
}

// copyPins gives a stage the files that fix its providers' and its engine's versions.
func (b *builder) copyPins(stage int) {
	for _, name := range []string{lockFile, ".terraform-version", ".opentofu-version", ".tool-versions"} {
		b.copyTree(path.Join(b.root, name), path.Join(b.stageDir(stage), name), nil)
	}
}

// noteLeftBehind names what lies in the root and went to no stage.
func (b *builder) noteLeftBehind() {
	var left []string
	for _, entry := range b.list(b.root) {
		name := path.Join(b.root, entry.Name())
		used := paths.Within(name, b.out) || strings.HasPrefix(entry.Name(), ".") || isWorkFile(entry.Name())
		for taken := range b.taken {
			used = used || paths.Within(name, taken)
		}
		if !used {
			left = append(left, "`"+entry.Name()+"`")
		}
	}
	if len(left) > 0 {
		b.note("not copied, since no block names them: %s", strings.Join(left, ", "))
	}
}
