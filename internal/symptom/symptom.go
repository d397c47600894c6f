// Package symptom leads from the errors that an engine has printed to the rules and the findings that predict them.
package symptom

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"firstapply/internal/finding"
)

// Error is one error of an engine. Its text may hold secrets: only Phrase and the place are for printing.
type Error struct {
	// Rules lists the rules that predict such errors, the likeliest first, and Phrase is what gave them away.
	Rules  []string
	Phrase string
	// File is as the engine names it, from its root. It is empty where the error has no place.
	File string
	Line int

	// text is in lower case, with single spaces.
	text string
}

var (
	// noise matches colours, the frame around a diagnostic, and a line break in JSON.
	noise = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]|[│╷╵]|\\n`) })
	start = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|\s|")(Error|Warning): `) })
	place = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\bon (\S+) line (\d{1,9})|"filename":"([^"]+)","start":\{"line":(\d{1,9})`)
	})
)

// Read returns the errors in a log, as text or as JSON lines. A text without the word "Error:" is one error.
func Read(log string) (errors []Error) {
	var texts []string
	var current *strings.Builder
	finish := func() {
		if current != nil {
			texts, current = append(texts, current.String()), nil
		}
	}
	for line := range strings.Lines(log) {
		ends := strings.Contains(line, "╵") || strings.HasPrefix(line, "{")
		line = strings.ReplaceAll(noise().ReplaceAllString(line, " "), `\"`, `"`)
		opening := start().FindStringSubmatch(line)
		if opening != nil || ends {
			finish()
		}
		if opening != nil && opening[2] == "Error" {
			current = &strings.Builder{}
		}
		if current != nil {
			current.WriteString(line)
		}
	}
	if finish(); len(texts) == 0 && strings.TrimSpace(log) != "" {
		texts = []string{noise().ReplaceAllString(log, " ")}
	}
	for _, text := range texts {
		errors = append(errors, errorOf(strings.Join(strings.Fields(text), " ")))
	}
	return errors
}

func errorOf(text string) Error {
	e := Error{text: strings.ToLower(text)}
	if at := place().FindStringSubmatch(text); at != nil {
		e.File = strings.ReplaceAll(at[1]+at[3], `\`, "/")
		e.Line, _ = strconv.Atoi(at[2] + at[4]) // The pattern matched a few digits.
	}
	for _, s := range signs() {
		if strings.Contains(e.text, s.phrase) {
			e.Rules, e.Phrase = s.rules, s.phrase
			break
		}
	}
	return e
}

// Predicts reports whether a finding of the root in a directory is about the error. One that has a place, or
// that names blocks, must name the finding's.
func (e Error) Predicts(f finding.Finding, dir string) bool {
	isAt := func(at finding.Location) bool {
		return e.File != "" && path.Clean(at.File) == path.Join(dir, e.File) && at.Line <= e.Line &&
			e.Line <= at.EndLine
	}
	addresses := e.addresses()
	isNamed := func(address string) bool {
		return address != "" &&
			slices.ContainsFunc(addresses, func(named string) bool { return named == strings.ToLower(address) })
	}
	involves := isAt(f.Location) || isNamed(f.Address) ||
		slices.ContainsFunc(
			f.Trace,
			func(step finding.Step) bool { return isAt(step.Location) || isNamed(step.Address) },
		)
	if !slices.Contains(e.Rules, f.Rule) {
		return e.isQuotedBy(f) && (involves || e.File == "")
	}
	// Every block of a provider fails with it, and a finding names only some.
	return involves || e.File == "" && len(addresses) == 0 || f.Traits.MendedBySplit
}

var (
	key     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[("[^"]*"|\d+)\]`) })
	address = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(module\.[\w-]+\.)*(data\.)?([a-z0-9]+_\w+|local|var|module)\.[\w-]+`)
	})
	quoted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?:fails?|failing) with `([^`]{6,})`") })
)

// addresses returns the blocks that the error names, without instance keys.
func (e Error) addresses() []string {
	return address().FindAllString(key().ReplaceAllString(e.text, ""), -1)
}

// isQuotedBy reports whether a finding foretells this error in the provider's own words.
func (e Error) isQuotedBy(f finding.Finding) bool {
	said := f.Message
	for _, step := range f.Trace {
		said += "\n" + step.Message
	}
	return slices.ContainsFunc(quoted().FindAllStringSubmatch(said, -1), func(match []string) bool {
		code, _, _ := strings.Cut(strings.ToLower(match[1]), ":")
		return len(code) > len("error") && strings.Contains(e.text, code)
	})
}
