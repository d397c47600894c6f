package config

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"firstapply/internal/engine"
)

// nearestPin looks for a version manager's file from the root up to the top of its repository. kind
// may be empty. The result's version is empty for a pin such as "latest".
func (ld *load) nearestPin(kind engine.Kind) engine.Engine {
	dir, err := ld.fs.Resolve(cmp.Or(ld.options.Launcher.Dir, ld.dir))
	for err == nil {
		pins := ld.pinsIn(dir)
		if i := slices.IndexFunc(pins, func(pin engine.Engine) bool { return kind == "" || pin.Kind == kind }); i >= 0 {
			return pins[i]
		}
		if _, err := ld.fs.Stat(path.Join(dir, ".git")); err == nil || path.Dir(dir) == dir ||
			!strings.Contains(dir, "/") {
			break
		}
		dir = path.Dir(dir)
	}
	return engine.Engine{}
}

// pinsIn returns the engines that the files of one directory name, OpenTofu first: a team that has
// pinned both is moving to it.
func (ld *load) pinsIn(dir string) []engine.Engine {
	var pins []engine.Engine
	read := func(name string) string {
		text, _ := ld.fs.ReadFile(path.Join(dir, name))
		return string(text)
	}
	add := func(tool, version string) {
		if kind, found := toolKind(tool); found {
			line, _ := engine.ParseVersion(version)
			pins = append(pins, engine.Engine{Kind: kind, Version: line})
		}
	}
	for _, tool := range []string{"opentofu", "terraform"} {
		if words := strings.Fields(read("." + tool + "-version")); len(words) > 0 {
			add(tool, words[0])
		}
	}
	for _, name := range []string{"mise.toml", ".mise.toml", ".config/mise.toml"} {
		miseTools(read(name), add)
	}
	for line := range strings.Lines(read(".tool-versions")) {
		if words := strings.Fields(line); len(words) >= 2 {
			add(words[0], words[1])
		}
	}
	slices.SortStableFunc(pins, func(a, b engine.Engine) int { return cmp.Compare(b.Kind, a.Kind) })
	return pins
}

// toolKind recognises a tool's name, also behind a backend as in "aqua:hashicorp/terraform".
func toolKind(tool string) (engine.Kind, bool) {
	switch tool[strings.LastIndexAny(tool, ":/")+1:] {
	case "terraform":
		return engine.Terraform, true
	case "opentofu", "tofu":
		return engine.OpenTofu, true
	}
	return "", false
}

// miseTools visits the entries of a [tools] table. A version may stand alone, first in a list, or in
// an inline table.
func miseTools(text string, visit func(tool, version string)) {
	inTools := false
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "[") {
			inTools = line == "[tools]"
		} else if tool, value, found := strings.Cut(line, "="); found && inTools {
			if _, after, found := strings.Cut(value, "version"); found {
				value = after
			}
			value, _, _ = strings.Cut(value, ",")
			visit(strings.Trim(tool, "\"' \t"), strings.Trim(value, "\"' \t=[]}"))
		}
	}
}
