//go:build devtools

package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/tools/difftest/generate"
)

// tree is a root's files, by slash-separated name. It is never changed in place.
type tree map[string]string

// position is a line of a tree. That of a cycle is empty.
type position struct {
	File string
	Line int
}

func (p position) String() string {
	if p.File == "" {
		return "no line"
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

func readTree(dir string) (tree, error) {
	t, fsys := tree{}, os.DirFS(dir)
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(fsys, name)
		t[name] = string(text)
		return err
	})
	return t, err
}

func (t tree) write(dir string) error {
	for name, text := range t {
		name = filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (t tree) names() []string { return slices.Sorted(maps.Keys(t)) }

func (t tree) with(name, text string) tree {
	changed := maps.Clone(t)
	changed[name] = text
	return changed
}

// String prints the files that differ from root to root, without states and the generator's comments.
func (t tree) String() string {
	var text strings.Builder
	for _, name := range t.names() {
		if generate.Fixtures()[name] == t[name] || name == rawStateFile || name == shownStateFile || name == baseFile || strings.TrimSpace(t[name]) == "" {
			continue
		}
		text.WriteString("    -- " + name + " --\n")
		for line := range strings.SplitSeq(t[name], "\n") {
			if line, _, _ = strings.Cut(line, generate.StandInMark); line != "" {
				text.WriteString("    " + strings.TrimSuffix(line, generate.LateMark) + "\n")
			}
		}
	}
	return text.String()
}

// body parses a configuration file. Any other file, and one with a syntax error, is empty.
func (t tree) body(name string) *hclsyntax.Body {
	if path.Ext(name) == ".tf" {
		if file, diagnostics := hclsyntax.ParseConfig([]byte(t[name]), name, hcl.InitialPos); !diagnostics.HasErrors() {
			return file.Body.(*hclsyntax.Body)
		}
	}
	return &hclsyntax.Body{}
}

// installedModule is an entry of the manifest that `init` writes.
type installedModule struct{ Key, Source, Dir string }

// modules lists the root module and every call of a local module below it.
func (t tree) modules() []installedModule {
	const deepest = 20 // a module that calls itself is the engine's to report
	modules := []installedModule{{Dir: "."}}
	for i := 0; i < len(modules); i++ {
		parent := modules[i]
		for _, name := range t.names() {
			if path.Dir(name) != parent.Dir || strings.Count(parent.Key, ".") > deepest {
				continue
			}
			for _, block := range t.body(name).Blocks {
				if source := sourceOf(block); source != "" {
					key := strings.TrimPrefix(parent.Key+"."+block.Labels[0], ".")
					modules = append(modules, installedModule{key, source, path.Join(parent.Dir, source)})
				}
			}
		}
	}
	return modules
}

func sourceOf(block *hclsyntax.Block) string {
	source := block.Body.Attributes["source"]
	if block.Type != "module" || len(block.Labels) != 1 || source == nil {
		return ""
	}
	if value, _ := source.Expr.Value(nil); value.Type() == cty.String && value.IsKnown() && !value.IsNull() {
		return value.AsString()
	}
	return ""
}

// initialised adds what `init` would, which saves a run of the engine.
func (t tree) initialised() (tree, error) {
	manifest, err := json.Marshal(struct{ Modules []installedModule }{t.modules()})
	return t.with(".terraform/modules/modules.json", string(manifest)), err
}
