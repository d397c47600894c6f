//go:build devtools

package main

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"

	"firstapply/internal/check"
	"firstapply/tools/difftest/generate"
)

// baseFile holds the files that were applied, as one JSON object. firstapply reads it in place of the state.
const baseFile = "base.json"

// deployAsBase applies the first side of a change. It returns the second, with the state for the
// engine and the files that were applied for firstapply.
func (r *runner) deployAsBase(change generate.Change) (tree, error) {
	type question struct{ Base tree }
	left, err := ask(r, question{change.Before}, func(dir string) (tree, error) {
		applied, err := r.grow(dir, change.Before)
		if err != nil {
			return nil, err
		}
		files, err := json.Marshal(applied)
		if err != nil {
			return nil, err
		}
		raw, err := os.ReadFile(filepath.Join(dir, rawStateFile))
		return tree{rawStateFile: string(raw), baseFile: string(files)}, err
	})
	if err != nil {
		return nil, err
	}
	maps.Copy(left, change.After)
	return left, nil
}

// baseOptions returns what --base would say about a root.
func baseOptions(root tree) (check.Options, error) {
	var applied tree
	err := json.Unmarshal([]byte(root[baseFile]), &applied)
	return check.Options{Base: &check.Base{Name: "the first step", FS: applied.visible()}}, err
}
