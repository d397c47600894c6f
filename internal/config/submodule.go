package config

import (
	"path"
	"strings"
)

// SubmoduleHelp says how to get a submodule that is missing.
const SubmoduleHelp = "run `git submodule update --init --recursive`"

// MissingSubmodule returns the path in .gitmodules of the Git submodule that holds an absolute name, if that
// submodule is not checked out.
func MissingSubmodule(fsys FileSystem, name string) (string, bool) {
	hasFiles := func(dir string) bool {
		entries, _ := fsys.ReadDir(dir)
		return len(entries) > 0
	}
	if hasFiles(name) {
		return "", false
	}
	for top := path.Dir(name); top != path.Dir(top); top = path.Dir(top) {
		text, _ := fsys.ReadFile(path.Join(top, ".gitmodules"))
		for line := range strings.Lines(string(text)) {
			key, value, _ := strings.Cut(line, "=")
			if !strings.EqualFold(strings.TrimSpace(key), "path") {
				continue
			}
			listed := strings.Trim(strings.TrimSpace(value), `"`)
			if dir := path.Join(top, listed); strings.HasPrefix(name+"/", dir+"/") && !hasFiles(dir) {
				return listed, true
			}
		}
	}
	return "", false
}
