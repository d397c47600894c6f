package edit

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"firstapply/internal/config"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
)

// ByteOrderMark may open a file in UTF-8.
const ByteOrderMark = "\xef\xbb\xbf"

// File is a file in native syntax.
type File struct {
	Name string
	Text []byte
	Body *hclsyntax.Body
	// tokens tell its comments from its strings. The first Draft fills them in.
	tokens hclsyntax.Tokens
}

// Parse reads a file. Its error is an hcl.Diagnostics.
func Parse(name string, text []byte) (*File, error) {
	body, problems := config.ParseNative(text, name)
	if problems.HasErrors() {
		summary := "the file has a syntax error: " + problems[0].Summary
		return nil, hcl.Diagnostics{{Severity: hcl.DiagError, Summary: summary, Subject: problems[0].Subject}}
	}
	return &File{Name: name, Text: text, Body: body}, nil
}

// Slice returns the text of a range.
func (s *File) Slice(r hcl.Range) string { return string(r.SliceBytes(s.Text)) }

// WithLineEndings returns text with the file's line endings.
func (s *File) WithLineEndings(text string) string { return withEnding(text, lineEnding(s.Text, 0)) }

// tokenAt returns the index of the first token that starts at or after an offset.
func (s *File) tokenAt(offset int) int {
	i, _ := slices.BinarySearchFunc(s.tokens, offset, func(t hclsyntax.Token, offset int) int { return t.Range.Start.Byte - offset })
	return min(i, len(s.tokens)-1)
}

func (s *File) startsLine(i int) bool {
	return i == 0 || bytes.HasSuffix(s.tokens[i-1].Bytes, []byte("\n"))
}

// extent returns the lines of an item with the comments directly above and beside it, and any comma
// after it. If the item shares a line with other code, whole is false and only the comma is added.
func (s *File) extent(item hcl.Range) (start, end int, whole bool) {
	first, next := s.tokenAt(item.Start.Byte), s.tokenAt(item.End.Byte)
	end = item.End.Byte
	if s.tokens[next].Type == hclsyntax.TokenComma {
		end, next = s.tokens[next].Range.End.Byte, next+1
	}
	for s.tokens[next].Type == hclsyntax.TokenComment && !s.startsLine(next+1) {
		next++
	}
	endsLine := s.tokens[next].Type == hclsyntax.TokenEOF || s.startsLine(next+1)
	if !s.startsLine(first) || !endsLine {
		return item.Start.Byte, end, false
	}
	for first > 0 {
		above := first - 1
		if s.tokens[above].Type == hclsyntax.TokenNewline && above > 0 && !s.startsLine(above) {
			above-- // A comment in /* */ leaves its line break to a token of its own.
		}
		if s.tokens[above].Type != hclsyntax.TokenComment || !s.startsLine(above) {
			break
		}
		first = above
	}
	if first > 0 {
		start = s.tokens[first-1].Range.End.Byte
	}
	return start, s.tokens[next].Range.End.Byte, true
}

// SortedAttributes returns the arguments of a body in source order.
func SortedAttributes(body *hclsyntax.Body) []*hclsyntax.Attribute {
	return slices.SortedFunc(maps.Values(body.Attributes), func(a, b *hclsyntax.Attribute) int {
		return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte
	})
}

// Draft is a copy of a file with changes, which must not overlap. Unlike a fix, it takes the comments of
// what it removes along, and formats the whole file.
type Draft struct {
	*File
	splices []Splice
}

// Draft starts a copy of the file.
func (s *File) Draft() *Draft {
	if s.tokens == nil {
		s.tokens = Lex(s.Text, 0, len(s.Text))
	}
	return &Draft{File: s}
}

// Changed reports whether the draft has any change.
func (d *Draft) Changed() bool { return len(d.splices) > 0 }

// Replace puts text in the place of a range.
func (d *Draft) Replace(r hcl.Range, text string) { d.ReplaceBytes(r.Start.Byte, r.End.Byte, text) }

// ReplaceBytes puts text in the place of the bytes from start to end.
func (d *Draft) ReplaceBytes(start, end int, text string) {
	d.splices = append(d.splices, Between(d.Name, start, end, d.WithLineEndings(text)))
}

// Remove removes an argument, a nested block or an entry.
func (d *Draft) Remove(item hcl.Range) {
	start, end, whole := d.extent(item)
	d.splices = append(d.splices, Splice{file: d.Name, start: start, end: end, wholeLines: whole})
}

// RemoveBlock removes a top-level block with all the comments since the block before it. The comments
// that open the file, and stand apart from its first block, stay.
func (d *Draft) RemoveBlock(i int) {
	start, end, _ := d.extent(d.Body.Blocks[i].Range())
	if i > 0 {
		_, start, _ = d.extent(d.Body.Blocks[i-1].Range())
	}
	if i == len(d.Body.Blocks)-1 {
		end = len(d.Text)
	} else if rest := d.Text[end:]; !bytes.HasPrefix(rest, []byte("\n")) && !bytes.HasPrefix(rest, []byte("\r\n")) {
		// The next block follows at once, so it inherits the blank lines above this one.
		start = len(d.Text) - len(bytes.TrimLeft(d.Text[start:], "\r\n"))
	}
	d.splices = append(d.splices, Splice{file: d.Name, start: start, end: end, wholeLines: true})
}

// RemoveEntries removes some of the entries of a list or an object, or the argument if none is left.
func (d *Draft) RemoveEntries(argument *hclsyntax.Attribute, entries []hcl.Range, gone func(i int) bool) {
	var kept, removed []hcl.Range
	for i, entry := range entries {
		if gone(i) {
			removed = append(removed, entry)
		} else {
			kept = append(kept, entry)
		}
	}
	switch {
	case len(removed) == 0:
	case len(kept) == 0:
		d.Remove(argument.SrcRange)
	case argument.SrcRange.Start.Line == argument.SrcRange.End.Line:
		var texts []string
		for _, entry := range kept {
			texts = append(texts, d.Slice(entry))
		}
		d.Replace(hcl.RangeBetween(entries[0], entries[len(entries)-1]), strings.Join(texts, ", "))
	default:
		for _, entry := range removed {
			d.Remove(entry)
		}
	}
}

// AppendTo adds lines at the end of a block.
func (d *Draft) AppendTo(block *hclsyntax.Block, lines string) {
	at := block.CloseBraceRange.Start.Byte
	if block.OpenBraceRange.Start.Line == block.CloseBraceRange.Start.Line && len(block.Body.Attributes) > 0 {
		d.ReplaceBytes(block.OpenBraceRange.End.Byte, block.OpenBraceRange.End.Byte, "\n")
	}
	d.ReplaceBytes(at, at, "\n"+lines)
}

// Bytes applies the changes and aligns what they leave.
func (d *Draft) Bytes() []byte {
	var out []byte
	mark, at, tidy := "", 0, false
	if bytes.HasPrefix(d.Text, []byte(ByteOrderMark)) {
		mark, at = ByteOrderMark, len(ByteOrderMark)
	}
	write := func(text []byte) {
		if tidy && len(bytes.TrimSpace(text)) == 0 && endsOpen(out) {
			return
		}
		if tidy && len(text) > 0 {
			out, tidy = join(out, text), len(bytes.TrimSpace(text)) == 0
			return
		}
		out = append(out, text...)
	}
	for _, e := range inOrder(d.splices) {
		write(d.Text[at:max(at, e.start)])
		write([]byte(e.text))
		at, tidy = max(at, e.end), tidy || e.wholeLines
	}
	if write(d.Text[at:]); tidy {
		out = withoutTrailingBlanks(out)
	}
	return append([]byte(mark), hclwrite.Format(out)...)
}

// endsOpen reports whether a blank line after some text would be one too many.
func endsOpen(text []byte) bool {
	trimmed := bytes.TrimSpace(text)
	return len(trimmed) == 0 || bytes.HasSuffix(trimmed, []byte("{")) || len(withoutTrailingBlanks(text)) < len(text)
}

// join closes the gap that removed lines leave.
func join(before, after []byte) []byte {
	code := bytes.TrimSpace(after)
	closes := bytes.HasPrefix(code, []byte("}")) || bytes.HasPrefix(code, []byte("]"))
	if closes {
		before = withoutTrailingBlanks(before)
	}
	if closes || endsOpen(before) {
		after = bytes.TrimLeft(after, " \t\r\n")
	}
	return append(before, after...)
}

func withoutTrailingBlanks(text []byte) []byte {
	end := len(bytes.TrimRight(text, " \t\r\n"))
	if i := bytes.IndexByte(text[end:], '\n'); i >= 0 && end > 0 {
		return text[:end+i+1]
	}
	return text[:end]
}
