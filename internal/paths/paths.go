// Package paths relates file names to each other and to the repository that holds them.
// Names are the operating system's, with forward slashes.
package paths

import (
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"

	"firstapply/internal/config"
)

// Real returns the absolute name with symbolic links followed, as far as the name exists.
func Real(fsys config.FileSystem, name string) string {
	if resolved, err := fsys.Resolve(name); err == nil {
		return filepath.ToSlash(resolved)
	}
	if parent := path.Dir(name); parent != name {
		return path.Join(Real(fsys, parent), path.Base(name))
	}
	return name
}

// LinkTarget returns the real name of a file, and whether the file is a link to one in another directory.
func LinkTarget(fsys config.FileSystem, name string) (target string, elsewhere bool) {
	target = Real(fsys, name)
	return target, path.Dir(target) != Real(fsys, path.Dir(name))
}

// Relative returns the way from the directory base to name. Both are absolute, or both relative.
// Where there is no way, as between two drives, it returns name.
func Relative(base, name string) string {
	if relative, err := filepath.Rel(base, name); err == nil {
		return filepath.ToSlash(relative)
	}
	return name
}

// Within reports whether name is dir or lies below it. Both are absolute, or both relative.
func Within(dir, name string) bool {
	relative, err := filepath.Rel(dir, name)
	return err == nil && relative != ".." && !strings.HasPrefix(filepath.ToSlash(relative), "../")
}

// Join returns name as seen from outside dir. An absolute name stays as it is.
func Join(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.ToSlash(name)
	}
	return path.Join(dir, filepath.ToSlash(name))
}

// Short returns a name relative to the working directory, which is how reports show it.
func Short(name string) string {
	if name == "" {
		return ""
	}
	name = filepath.Clean(name)
	if !filepath.IsAbs(name) {
		return filepath.ToSlash(name)
	}
	logical, err := os.Getwd()
	if err != nil {
		return filepath.ToSlash(name)
	}
	if Within(logical, name) {
		return Relative(logical, name)
	}
	// The system follows `..` from where the working directory really is.
	physical, err := filepath.EvalSymlinks(logical)
	if err != nil {
		return filepath.ToSlash(name)
	}
	return Relative(physical, name)
}

// Upward yields an absolute directory, then each one above it.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for current := dir; yield(current); {
			parent := filepath.ToSlash(filepath.Dir(current))
			if parent == current {
				return
			}
			current = parent
		}
	}
}

// Repository returns the real name of the Git work tree that holds dir, if there is one.
func Repository(fsys config.FileSystem, dir string) (string, bool) {
	for above := range Upward(Real(fsys, dir)) {
		if _, err := fsys.Stat(path.Join(above, ".git")); err == nil {
			return above, true
		}
	}
	return "", false
}
