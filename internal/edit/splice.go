// Package edit changes HCL text and keeps its layout. A change is a Splice of bytes. An Editor turns
// splices into the edits of a fix, and a Draft applies them to a copy of a whole file.
package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A Splice replaces the bytes from start to end of a file. Its text ends lines with "\n".
type Splice struct {
	file       string
	start, end int
	text       string
	// wholeLines marks a removal around which a Draft tidies blank lines.
	wholeLines bool
}

// Between returns the splice that puts text in the place of the bytes from start to end.
func Between(file string, start, end int, text string) Splice {
	return Splice{file: file, start: start, end: end, text: text}
}

// Replace returns the splice that puts text in the place of a range, such as an expression's.
func Replace(r hcl.Range, text string) Splice {
	return Between(r.Filename, r.Start.Byte, r.End.Byte, text)
}

// TextWith returns the text of a range with the splices that lie in it.
func (e *Editor) TextWith(at hcl.Range, splices ...Splice) string {
	var text strings.Builder
	source, copied := e.Source(at.Filename), at.Start.Byte
	for _, s := range inOrder(splices) {
		if s.file == at.Filename && s.start >= copied && s.end <= at.End.Byte {
			text.Write(source[copied:s.start])
			text.WriteString(s.text)
			copied = s.end
		}
	}
	text.Write(source[copied:at.End.Byte])
	return text.String()
}

// InsertBefore returns the splice that puts text before a range.
func InsertBefore(at hcl.Range, text string) Splice {
	return Between(at.Filename, at.Start.Byte, at.Start.Byte, text)
}

// InsertAfter returns the splice that puts text after a range.
func InsertAfter(at hcl.Range, text string) Splice {
	return Between(at.Filename, at.End.Byte, at.End.Byte, text)
}

// LosesComment reports whether a splice would remove a comment.
func (e *Editor) LosesComment(splices []Splice) bool {
	return slices.ContainsFunc(splices, func(s Splice) bool {
		return slices.ContainsFunc(Lex(e.Source(s.file), s.start, s.end), func(token hclsyntax.Token) bool {
			return token.Type == hclsyntax.TokenComment && !strings.Contains(s.text, strings.TrimSpace(string(token.Bytes)))
		})
	})
}

func inOrder(splices []Splice) []Splice {
	return slices.SortedStableFunc(slices.Values(splices), func(a, b Splice) int {
		return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
	})
}
