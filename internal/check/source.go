package check

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/paths"
	"firstapply/internal/sensitive"
	"firstapply/internal/terragrunt"
)

// Source is what a report may show of a file.
type Source struct {
	// Name is the path, or for a downloaded module a short form such as "(eks) node_groups.tf".
	Name string
	// Text is nil for a file that must not be shown, such as a variable file.
	Text []byte
	// Hidden lists the ranges in Text that must not be shown: the values that are marked as sensitive.
	Hidden []finding.Location
	// Downloaded is true for someone else's file, and Call is then the user's module block that leads to it.
	Downloaded bool
	Call       finding.Location
}

// Mask is shown in place of hidden text.
const Mask = "(sensitive)"

// HiddenUntil returns the end of the hidden range that holds an offset, if one does.
func (s Source) HiddenUntil(offset int) (end int, hidden bool) {
	for _, at := range s.Hidden {
		if at.Byte <= offset && offset < at.EndByte {
			return at.EndByte, true
		}
	}
	return 0, false
}

// LineAround returns the bounds of the line that holds an offset, without a byte order mark or line ending.
func (s Source) LineAround(offset int) (start, end int) {
	start = bytes.LastIndexByte(s.Text[:min(offset, len(s.Text))], '\n') + 1
	if start == 0 {
		start = len(s.Text) - len(bytes.TrimPrefix(s.Text, []byte("\ufeff")))
	}
	line, _, _ := bytes.Cut(s.Text[start:], []byte("\n"))
	return start, start + len(bytes.TrimSuffix(line, []byte("\r")))
}

// Source describes a file that the result mentions.
func (r *Result) Source(file string) Source {
	if source, ok := r.Sources[file]; ok {
		return source
	}
	return Source{Name: file}
}

// keepSources describes every file that the result mentions, so that it does not need its analysis.
func (r *Result) keepSources(cfg *config.Config) {
	r.Sources = map[string]Source{}
	keep := func(at finding.Location) {
		if _, kept := r.Sources[at.File]; !kept {
			r.Sources[at.File] = SourceOf(cfg, at.File)
		}
	}
	for _, f := range slices.Concat(r.Findings, r.EachFinding()) {
		keep(f.Location)
		for _, step := range f.Trace {
			keep(step.Location)
		}
		for _, fix := range f.Fixes {
			for _, edit := range fix.Edits {
				keep(edit.Location)
			}
		}
	}
	for _, entry := range r.Unchecked {
		keep(entry.Location)
	}
	for _, source := range r.Sources {
		if source.Downloaded {
			keep(source.Call)
		}
	}
}

// SourceOf describes any file of a configuration. Only the files of modules and units have their text shown.
func SourceOf(cfg *config.Config, name string) Source {
	source := Source{Name: paths.Short(name)}
	file, module := cfg.Files[name], cfg.ModuleOf(name)
	if file != nil {
		source.Text, source.Hidden = file.Bytes, sensitive.InFile(cfg, name)
	}
	if file == nil || module == nil {
		return source
	}
	if _, cached, found := strings.Cut(name, terragrunt.CacheDir+"/"); found && !module.Downloaded {
		// Two levels of hashes come before the module's own path.
		parts := strings.SplitN(cached, "/", 3)
		source.Name = "(source) " + parts[len(parts)-1]
	}
	if module.Downloaded {
		for module.Parent.Downloaded && hasLocalSource(cfg, module.Call) {
			module = module.Parent
		}
		source.Name = fmt.Sprintf("(%s) %s", module.Call.Name, paths.Relative(path.Clean(module.Dir), name))
		for module.Parent.Downloaded {
			module = module.Parent
		}
		source.Downloaded, source.Call = true, finding.At(module.Call.Header)
	}
	return source
}

func hasLocalSource(cfg *config.Config, call *config.Call) bool {
	return strings.HasPrefix(cfg.Text(call.Source.Expr.Range()), `".`)
}
