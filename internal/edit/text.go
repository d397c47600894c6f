package edit

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// IndentStep is one level of indentation, as the engines' formatter has it.
const IndentStep = "  "

// Lex returns the tokens between two offsets. Only the byte offsets in their ranges are right.
func Lex(source []byte, start, end int) hclsyntax.Tokens {
	tokens, _ := hclsyntax.LexConfig(source[start:end], "", hcl.Pos{Line: 1, Column: 1, Byte: start})
	return tokens
}

// findToken returns the offset of the first token of a type between two offsets, or -1.
func findToken(source []byte, start, end int, want hclsyntax.TokenType) int {
	for _, token := range Lex(source, start, end) {
		if token.Type == want {
			return token.Range.Start.Byte
		}
	}
	return -1
}

// lineEnding returns the ending of the line that holds an offset, or else of the line before.
func lineEnding(source []byte, offset int) []byte {
	end := lineStart(source, offset) - 1
	if next := bytes.IndexByte(source[offset:], '\n'); next >= 0 {
		end = offset + next
	}
	if end > 0 && source[end-1] == '\r' {
		return []byte("\r\n")
	}
	return []byte("\n")
}

func withEnding(text string, ending []byte) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", string(ending))
}

func lineStart(source []byte, offset int) int {
	return bytes.LastIndexByte(source[:offset], '\n') + 1
}

// skipBlanks returns the offset after the spaces and tabs at an offset.
func skipBlanks(source []byte, offset int) int {
	return len(source) - len(bytes.TrimLeft(source[offset:], " \t"))
}

// skipBlanksBack returns the offset before the spaces and tabs that end at an offset.
func skipBlanksBack(source []byte, offset int) int {
	return len(bytes.TrimRight(source[:offset], " \t"))
}

// opensLine reports whether only blanks precede an offset on its line.
func opensLine(source []byte, offset int) bool {
	return skipBlanksBack(source, offset) == lineStart(source, offset)
}

// nextLine returns the start of the next line, if only blanks follow an offset on its own.
func nextLine(source []byte, offset int) (start int, ok bool) {
	rest := bytes.TrimPrefix(source[skipBlanks(source, offset):], []byte("\r"))
	rest, ok = bytes.CutPrefix(rest, []byte("\n"))
	return len(source) - len(rest), ok
}

// blankLineBefore returns the start of the line before the one that holds an offset, if it is blank.
func blankLineBefore(source []byte, offset int) (start int, ok bool) {
	if offset = lineStart(source, offset); offset == 0 {
		return 0, false
	}
	start = lineStart(source, offset-1)
	_, ok = nextLine(source, start)
	return start, ok
}

// IndentAt returns the blanks that open the line that holds an offset.
func IndentAt(source []byte, offset int) string {
	start := lineStart(source, offset)
	return string(source[start:skipBlanks(source, start)])
}
