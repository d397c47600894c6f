package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/engine"
	"firstapply/internal/finding"
)

// Problem is one reason why a configuration cannot be loaded.
type Problem struct {
	Summary, Detail string
	// Location has no line for a whole file or directory, and no file for a flag or the environment.
	Location finding.Location
	// Source is the text of the file, or nil where it is unreadable or may hold secrets.
	Source []byte
}

func (p Problem) Error() string {
	text := p.Summary
	if p.Detail != "" {
		text += ": " + p.Detail
	}
	switch at := p.Location; {
	case at.Line > 0:
		return fmt.Sprintf("%s:%d:%d: %s", at.File, at.Line, at.Column, text)
	case at.File != "":
		return at.File + ": " + text
	}
	return text
}

// Problems is the error that Load returns: every problem, in the order of the source text.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, problem := range ps {
		lines[i] = problem.Error()
	}
	return strings.Join(lines, "\n")
}

// sorted orders the problems and drops the repeats that two calls of one directory give.
func (ps Problems) sorted() Problems {
	compare := func(a, b Problem) int {
		return cmp.Or(a.Location.Compare(b.Location), cmp.Compare(a.Summary, b.Summary), cmp.Compare(a.Detail, b.Detail))
	}
	slices.SortStableFunc(ps, compare)
	return slices.CompactFunc(ps, func(a, b Problem) bool { return compare(a, b) == 0 })
}

// remarks collects what one step of loading could not accept or had to skip.
type remarks struct {
	problems  Problems
	unchecked []finding.Unchecked
	// lacking lists the features that the text uses and the engine does not have.
	lacking []engine.Feature
}

func (r *remarks) fail(at hcl.Range, summary, detail string) {
	r.problems = append(r.problems, Problem{Summary: summary, Detail: detail, Location: finding.At(at)})
}

func (r *remarks) failFile(name, summary string, err error) {
	r.fail(hcl.Range{Filename: name}, summary, cause(err))
}

// diagnose records the errors among diagnostics, and reports whether there were any.
func (r *remarks) diagnose(diagnostics hcl.Diagnostics) bool {
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity != hcl.DiagError {
			continue
		}
		var at hcl.Range
		if diagnostic.Subject != nil {
			at = *diagnostic.Subject
		}
		r.fail(at, lowerFirst(diagnostic.Summary), lowerFirst(strings.TrimSuffix(diagnostic.Detail, ".")))
	}
	return diagnostics.HasErrors()
}

func (r *remarks) skip(at hcl.Range, reason, help string) {
	r.unchecked = append(r.unchecked, finding.Unchecked{Reason: reason, Help: help, Location: finding.At(at)})
}

// skipFor is skip for a cause that reports sum up.
func (r *remarks) skipFor(cause finding.UncheckedCause, subject string, at hcl.Range, reason, help string) {
	r.unchecked = append(r.unchecked, finding.Unchecked{
		Cause: cause, Subject: subject, Reason: reason, Help: help, Location: finding.At(at),
	})
}

func (r *remarks) include(other remarks) {
	r.problems = append(r.problems, other.problems...)
	r.unchecked = append(r.unchecked, other.unchecked...)
	r.lacking = append(r.lacking, other.lacking...)
}

// cause returns an error's text without the file name, which the location already has.
func cause(err error) string {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err.Error()
	}
	return err.Error()
}

// lowerFirst puts a sentence's first letter in lower case, unless it starts a word such as JSON.
func lowerFirst(text string) string {
	if len(text) < 2 || text[0] < 'A' || text[0] > 'Z' || text[1] >= 'A' && text[1] <= 'Z' {
		return text
	}
	return strings.ToLower(text[:1]) + text[1:]
}

func place(r hcl.Range) string { return fmt.Sprintf("%s:%d", r.Filename, r.Start.Line) }
