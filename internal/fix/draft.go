package fix

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/paths"
)

// Change is the old and the new text of one file.
type Change struct {
	// Path is absolute, with symbolic links followed. Name is what a report calls the file.
	Path, Name    string
	Before, After []byte
	// HoldsSecret is true where a sensitive variable has its default in the file.
	HoldsSecret bool
}

// A draft is the root with some files changed in memory, and what a check says about it.
type draft struct {
	fsys     config.FileSystem
	checker  Checker
	others   *otherRoots
	readOnly func(path string) bool
	// changed is keyed by Change.Path, since links can give one file several names.
	changed map[string]Change
	result  *check.Result
}

// try returns the draft with some more fixes, or says why they do not hold.
func (d *draft) try(attempts ...Attempt) (next *draft, objection string) {
	next = &draft{fsys: d.fsys, checker: d.checker, others: d.others, readOnly: d.readOnly, changed: map[string]Change{}}
	maps.Copy(next.changed, d.changed)
	edits := d.editsByPath(attempts...)
	edited := slices.Sorted(maps.Keys(edits))
	for _, path := range edited {
		change, ok := d.edit(path, edits[path])
		if !ok {
			return nil, "its edits do not fit the text"
		}
		if d.readOnly != nil && d.editable(attempts[0].Fix) && d.readOnly(path) {
			return nil, fmt.Sprintf("`%s` is read-only, so it is left alone", change.Name)
		}
		next.changed[path] = change
	}
	files := overlay(d.fsys, next.changed)
	next.result = d.checker(files)
	if objection = objectionTo(attempts, d.result, next.result); objection == "" && d.editable(attempts[0].Fix) {
		objection = d.others.objection(attempts, edited, files)
	}
	return next, objection
}

func overlay(base config.FileSystem, changed map[string]Change) config.Overlay {
	files := map[string][]byte{}
	for path, change := range changed {
		files[path] = change.After
	}
	return config.Overlay{Base: base, Files: files}
}

func (d *draft) edit(path string, edits []finding.Edit) (Change, bool) {
	cfg, name := d.result.Analysis.Config, edits[0].Location.File
	file := cfg.Files[name]
	if file == nil {
		return Change{}, false
	}
	change, known := d.changed[path]
	if !known {
		source := d.result.Source(name)
		change = Change{Path: path, Name: source.Name, Before: file.Bytes, HoldsSecret: len(source.Hidden) > 0}
	}
	var ok bool
	if change.After, ok = applyEdits(file.Bytes, edits); ok && !file.JSON {
		change.After = keepFormat(file.Bytes, change.After)
	}
	return change, ok
}

func (d *draft) editsByPath(attempts ...Attempt) map[string][]finding.Edit {
	edits := map[string][]finding.Edit{}
	for _, attempt := range attempts {
		for _, edit := range attempt.Fix.Edits {
			path := paths.Real(d.fsys, edit.Location.File)
			edits[path] = append(edits[path], edit)
		}
	}
	return edits
}

// editable reports whether a fix changes only the user's own files.
func (d *draft) editable(fix finding.Fix) bool {
	return len(fix.Edits) > 0 && !slices.ContainsFunc(fix.Edits, func(edit finding.Edit) bool {
		// A link, or a local source, can lead among the downloads too.
		name := edit.Location.File
		return d.result.Source(name).Downloaded || strings.Contains(paths.Real(d.fsys, name), "/.terraform/modules/")
	})
}

func (d *draft) changes() []Change { return d.changesSince(&draft{}) }

// changesSince returns what differs from an earlier draft, sorted by path.
func (d *draft) changesSince(earlier *draft) []Change {
	var changes []Change
	for _, path := range slices.Sorted(maps.Keys(d.changed)) {
		change := d.changed[path]
		if previous, ok := earlier.changed[path]; ok {
			change.Before = previous.After
		}
		if !bytes.Equal(change.Before, change.After) {
			changes = append(changes, change)
		}
	}
	return changes
}
