package eval

import (
	"strings"
	"unicode"

	"github.com/zclconf/go-cty/cty"
)

// A Pattern is a text that can be compared across plans: Wildcard stands for each part that we do not know.
// It may be sensitive: never print it.
type Pattern string

// Wildcard is the pattern that says nothing.
const Wildcard Pattern = "\x00"

// PatternOf returns the pattern of a result of Text.
func (p *Plan) PatternOf(text string) Pattern {
	var pattern Pattern
	for {
		before, _, after, found := p.sampler.cutToken(text)
		if pattern += Pattern(before); !found {
			return pattern
		}
		pattern, text = pattern+Wildcard, after
	}
}

// Pattern returns the pattern of a string, a number or a bool. That of null is empty.
func (p *Plan) Pattern(value cty.Value) Pattern {
	if text, ok := p.Text(value); ok {
		return p.PatternOf(text)
	}
	if value == cty.NilVal || value.IsNull() {
		return ""
	}
	return Wildcard
}

// Known reports whether the pattern is a plain text.
func (p Pattern) Known() bool { return !strings.Contains(string(p), string(Wildcard)) }

// Words returns the runs of letters and digits that are known.
func (p Pattern) Words() []string {
	return strings.FieldsFunc(string(p), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// MayEqual reports whether one of two patterns covers the other.
func (p Pattern) MayEqual(other Pattern) bool { return p.covers(other) || other.covers(p) }

func (p Pattern) covers(other Pattern) bool {
	pieces := strings.Split(string(p), string(Wildcard))
	rest, starts := strings.CutPrefix(string(other), pieces[0])
	if !starts || len(pieces) == 1 {
		return p == other
	}
	for _, piece := range pieces[1 : len(pieces)-1] {
		var found bool
		if _, rest, found = strings.Cut(rest, piece); !found {
			return false
		}
	}
	return strings.HasSuffix(rest, pieces[len(pieces)-1])
}
