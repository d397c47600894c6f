package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/paths"
	"firstapply/internal/prose"
	"firstapply/internal/report"
	"firstapply/internal/why"
)

// The limits keep a hover quick, and on the screen.
const (
	mostCalls   = 24
	mostAnswers = 3
	mostSteps   = 12
)

// explanation is what `why` says about a reference, in each of the places that reach its module.
type explanation struct {
	places []string
	absent bool
	// summary starts with the headline. The trace is that of the first thing that is not known.
	summary, trace []string
}

// hover explains the reference under the cursor. It shows no value and no source line, so no secret.
func (s *server) hover(params documentParams) *hover {
	d := s.document(params.TextDocument.URI)
	if d == nil {
		return nil
	}
	var (
		explanations []explanation
		at           span
		calls        int
		// references saves parsing the file again for each call of its module.
		references = map[string]hcl.Traversal{}
	)
	for _, r := range s.current(d) {
		cfg := r.sound.Analysis.Config
		for _, module := range cfg.Modules {
			file := r.sound.fileIn(module, d)
			if file == nil {
				continue
			}
			if calls++; calls > mostCalls {
				continue
			}
			if references[file.Name] == nil {
				references[file.Name] = referenceAt(file, d.text.offset(params.Position))
			}
			reference := references[file.Name]
			if reference == nil {
				return nil
			}
			at = d.text.span(reference.SourceRange().Start.Byte, reference.SourceRange().End.Byte)
			if answer := why.Reference(r.sound.Analysis, module, reference); answer != nil {
				explanations = merge(explanations, explain(r, module, answer))
			}
		}
	}
	if len(explanations) == 0 {
		return nil
	}
	style := plainText
	if slices.Contains(s.client.TextDocument.Hover.ContentFormat, markdown.kind) {
		style = markdown
	}
	return &hover{markup{style.kind, style.write(explanations, calls)}, at}
}

// fileIn returns the module's file in native syntax that a document shows, or nil.
func (s *snapshot) fileIn(module *config.Module, d *document) *config.File {
	for _, name := range module.FileNames {
		file, read := s.Analysis.Config.Files[name], s.files.file(name)
		if read != nil && read.resolved == d.resolved && !file.JSON && string(file.Bytes) == d.text.content {
			return file
		}
	}
	return nil
}

func explain(r *root, module *config.Module, answer *why.Answer) explanation {
	e := explanation{places: []string{callName(r, module)}, absent: answer.State == why.Absent, summary: answer.Summary()}
	steps := answer.FirstTrace()
	for _, step := range steps[:min(len(steps), mostSteps)] {
		e.trace = append(e.trace, placeOf(r, step.Location)+step.Message)
	}
	if rest := len(steps) - mostSteps; rest > 0 {
		e.trace = append(e.trace, fmt.Sprintf("and %d more, which `firstapply why` lists", rest))
	}
	return e
}

func callName(r *root, module *config.Module) string {
	switch {
	case module.Path == "":
		return "root `" + r.name + "`"
	case r.name == ".":
		return "`" + module.Path + "`"
	}
	return "`" + module.Path + "` of root `" + r.name + "`"
}

func placeOf(r *root, at finding.Location) string {
	if at.Line == 0 {
		return ""
	}
	name := paths.Relative(r.dir, at.File)
	if file := check.SourceOf(r.sound.Analysis.Config, at.File); file.Downloaded {
		name = file.Name
	}
	return fmt.Sprintf("`%s:%d` ", name, at.Line)
}

// merge adds an explanation, or only its place if another says the same. Calls without a value come last.
func merge(all []explanation, e explanation) []explanation {
	if i := slices.IndexFunc(all, func(other explanation) bool { return slices.Equal(other.summary, e.summary) }); i >= 0 {
		all[i].places = append(all[i].places, e.places...)
		return all
	}
	if i := slices.IndexFunc(all, func(other explanation) bool { return other.absent }); i >= 0 && !e.absent {
		return slices.Insert(all, i, e)
	}
	return append(all, e)
}

// style is a kind of markup, with the function that keeps the configuration's text from being markup.
type style struct {
	kind   string
	escape func(string) string
}

var (
	markdown  = style{"markdown", prose.Markdown}
	plainText = style{"plaintext", report.Printable}
)

func (s style) write(explanations []explanation, calls int) string {
	var paragraphs []string
	list := func(lines []string, bullet func(int) string) {
		var items []string
		for i, line := range lines {
			items = append(items, bullet(i)+s.escape(line))
		}
		if len(items) > 0 {
			paragraphs = append(paragraphs, strings.Join(items, "\n"))
		}
	}
	shown := 0
	for _, e := range explanations[:min(len(explanations), mostAnswers)] {
		headline := e.summary[0]
		if shown += len(e.places); len(e.places) < calls {
			headline = "in " + e.where() + ", " + headline
		}
		paragraphs = append(paragraphs, s.escape(headline))
		list(e.summary[1:], func(int) string { return "- " })
		list(e.trace, func(i int) string { return fmt.Sprintf("%d. ", i+1) })
	}
	if shown < calls {
		paragraphs = append(paragraphs, fmt.Sprintf("this covers %d of the module's %d calls; `firstapply why` answers for any one", shown, calls))
	}
	return strings.Join(paragraphs, "\n\n")
}

func (e explanation) where() string {
	if len(e.places) == 1 {
		return e.places[0]
	}
	return fmt.Sprintf("%s and %d more", e.places[0], len(e.places)-1)
}
