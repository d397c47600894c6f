package catalog

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// Template is literal text with holes, such as "projects/{project}/topics/{name}". A hole takes text
// without a slash or a colon, and one that is written "{name...}" takes any. "{*}" takes any text
// and has no name.
type Template string

// UnmarshalText refuses a template whose braces do not pair up.
func (t *Template) UnmarshalText(text []byte) error {
	*t = Template(text)
	if holes := len(t.Holes()); bytes.Count(text, []byte("{")) != holes || bytes.Count(text, []byte("}")) != holes {
		return fmt.Errorf("%q has a brace that is no part of a hole like {name}", text)
	}
	return nil
}

// cut returns the text before the first hole, that hole as it is written or "", and the rest.
func (t Template) cut() (literal, hole string, rest Template) {
	literal, opened, _ := strings.Cut(string(t), "{")
	hole, after, _ := strings.Cut(opened, "}")
	return literal, hole, Template(after)
}

// Holes returns the names of the holes, with "*" for one that has none.
func (t Template) Holes() (holes []string) {
	for _, hole, rest := t.cut(); hole != ""; _, hole, rest = rest.cut() {
		holes = append(holes, strings.TrimSuffix(hole, "..."))
	}
	return holes
}

// Start returns the name of the hole that the template starts with, or "".
func (t Template) Start() string {
	if literal, hole, _ := t.cut(); literal == "" {
		return strings.TrimSuffix(hole, "...")
	}
	return ""
}

// longestName bounds the search of Match. No service takes a longer path, URL or ARN.
const longestName = 2048

// Match reports whether the whole of a text has the template's form, and returns what fills each hole.
func (t Template) Match(text string, ignoreCase bool) (map[string]string, bool) {
	literal, hole, rest := t.cut()
	start := text[:min(len(literal), len(text))]
	if len(text) > longestName || start != literal && (!ignoreCase || !strings.EqualFold(start, literal)) {
		return nil, false
	}
	if text = text[len(start):]; hole == "" && text == "" {
		return map[string]string{}, true
	}
	name, wide := strings.CutSuffix(hole, "...")
	for end := 1; hole != "" && end <= len(text); end++ {
		if !wide && name != "*" && (text[end-1] == '/' || text[end-1] == ':') {
			break
		}
		if holes, ok := rest.Match(text[end:], ignoreCase); ok {
			holes[name] = text[:end]
			return holes, true
		}
	}
	return nil, false
}

// Glob reports whether a text matches a pattern in which a star stands for any text.
func Glob(pattern, text string) bool {
	first, pattern, starred := strings.Cut(pattern, "*")
	if !starred {
		return first == text
	}
	text, ok := strings.CutPrefix(text, first)
	for ok {
		var piece string
		if piece, pattern, starred = strings.Cut(pattern, "*"); !starred {
			return strings.HasSuffix(text, piece)
		}
		_, text, ok = strings.Cut(text, piece)
	}
	return false
}

// GlobAny reports whether a text matches one of the patterns.
func GlobAny(patterns []string, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return Glob(pattern, text) })
}
