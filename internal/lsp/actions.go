package lsp

import (
	"bytes"
	"slices"
	"strings"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/fix"
)

// The kinds of code action.
const (
	quickFix = "quickfix"
	fixAll   = "source.fixAll." + source
)

// fixIndex names one fix of one finding in a snapshot.
type fixIndex struct{ finding, fix int }

func (s *server) codeActions(params documentParams) []codeAction {
	actions := []codeAction{}
	d, only := s.document(params.TextDocument.URI), params.Context.Only
	if d == nil {
		return actions
	}
	wanted := func(kind string) bool {
		return slices.ContainsFunc(only, func(family string) bool { return strings.HasPrefix(kind+".", family+".") })
	}
	for _, r := range s.current(d) {
		var offered []codeAction
		if len(only) == 0 || wanted(quickFix) {
			offered = s.quickFixes(r, d, params.Range)
		}
		// Editors ask for actions at every move of the cursor, and for this kind by name when saving.
		if wanted(fixAll) && !slices.ContainsFunc(actions, func(a codeAction) bool { return a.Kind == fixAll }) {
			offered = append(offered, s.fixAll(r, d)...)
		}
		for _, action := range offered {
			if !slices.ContainsFunc(actions, action.sameEdit) {
				actions = append(actions, action)
			}
		}
	}
	return actions
}

func (a codeAction) sameEdit(other codeAction) bool {
	return a.Kind == other.Kind && bytes.Equal(marshal(a.Edit), marshal(other.Edit))
}

// quickFixes returns the fixes that hold for the findings on some lines, the safe ones first.
func (s *server) quickFixes(r *root, d *document, lines span) []codeAction {
	var safe, unsafe []codeAction
	v := s.viewer(r.sound)
	for i, f := range r.sound.Findings {
		at, here := v.spanIn(d, f.Location)
		if !here || at.End.Line < lines.Start.Line || at.Start.Line > lines.End.Line {
			continue
		}
		shown, preferred := v.describe(r, f), true
		shown.Range = at
		for j, candidate := range f.Fixes {
			changes := s.try(r, fixIndex{i, j})
			if len(changes) == 0 {
				continue
			}
			action := codeAction{Title: printable(candidate.Title), Kind: quickFix, Diagnostics: []diagnostic{shown}, Edit: s.edit(v, changes)}
			if candidate.Safe {
				action.IsPreferred, preferred = preferred, false
				safe = append(safe, action)
			} else {
				action.Title += " (unsafe)"
				unsafe = append(unsafe, action)
			}
		}
	}
	return append(safe, unsafe...)
}

// spanIn returns where a location lies, if it is in a document.
func (v viewer) spanIn(d *document, at finding.Location) (span, bool) {
	for _, file := range v.views(at.File) {
		if file.uri == d.uri {
			return file.span(at), true
		}
	}
	return span{}, false
}

// try returns what one fix changes, or nothing if `fix` would not apply it.
func (s *server) try(r *root, index fixIndex) []fix.Change {
	changes, tried := r.sound.mended[index]
	if !tried {
		f := r.sound.Findings[index.finding]
		f.Fixes = f.Fixes[index.fix:][:1]
		changes = s.mend(r, fix.Options{Unsafe: true, Filter: func(result *check.Result) {
			if result.Findings = nil; result.Analysis == r.sound.Analysis {
				result.Findings = []finding.Finding{f}
			}
		}})
		r.sound.mended[index] = changes
	}
	return changes
}

// fixAll returns one action with the safe fixes for every finding in a document, if there are any.
func (s *server) fixAll(r *root, d *document) []codeAction {
	v := s.viewer(r.sound)
	changes := s.mend(r, fix.Options{Filter: func(result *check.Result) {
		result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
			_, here := v.spanIn(d, f.Location)
			return !here
		})
	}})
	if len(changes) == 0 {
		return nil
	}
	return []codeAction{{Title: "apply the safe fixes of " + source, Kind: fixAll, Edit: s.edit(v, changes)}}
}

func (s *server) mend(r *root, options fix.Options) []fix.Change {
	// As in the search for a document's roots, a stray file has only its own folder.
	if _, searchable := s.scopeOf(r.dir); searchable {
		options.Others = s.repository.Besides(r.dir)
	}
	outcome, err := fix.Mend(r.sound.files, func(files config.FileSystem) *check.Result {
		if _, unchanged := files.(*recorder); unchanged {
			return r.sound.Result
		}
		return s.checker.WithFS(files).Root(r.dir)
	}, options)
	// A file that Terragrunt generates is in no editor.
	isGenerated := func(change fix.Change) bool { return r.sound.files.file(change.Path) == nil }
	if err != nil || slices.ContainsFunc(outcome.Changes, isGenerated) {
		return nil
	}
	return outcome.Changes
}

func (s *server) edit(v viewer, changes []fix.Change) workspaceEdit {
	edit := workspaceEdit{Changes: map[string][]textEdit{}}
	for _, change := range changes {
		file, _ := v.view(change.Path)
		after := string(change.After)
		if file.version == nil {
			after = strings.TrimPrefix(after, byteOrderMark)
		}
		if edits := file.text.editsTo(after); s.client.Workspace.WorkspaceEdit.DocumentChanges {
			edit.DocumentChanges = append(edit.DocumentChanges, documentEdit{versionedDocument{file.uri, file.version}, edits})
		} else {
			edit.Changes[file.uri] = edits
		}
	}
	return edit
}
