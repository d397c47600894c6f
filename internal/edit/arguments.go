package edit

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
)

// impossible is what a builder returns for text that it cannot change. It makes edits return nil.
func impossible() []Splice { return []Splice{{}} }

// AddDependsOn adds addresses to a block's depends_on. list is that argument, or nil if there is none.
func (e *Editor) AddDependsOn(block config.Span, list *config.AddressList, addresses ...string) []Splice {
	var missing []string
	for _, address := range addresses {
		listed := list != nil && slices.ContainsFunc(list.Entries, func(entry hclsyntax.Expression) bool {
			return strings.Trim(e.Config.Text(entry.Range()), `"`) == address
		})
		if !listed && !slices.Contains(missing, address) {
			missing = append(missing, address)
		}
	}
	switch {
	case len(missing) == 0:
		return nil
	case list == nil:
		return e.AddArgument(block, "depends_on = ["+strings.Join(missing, ", ")+"]")
	}
	return e.addEntries(list.Argument, missing)
}

// AddArgument adds a line at the end of a block, and opens up a block that was written on one line.
func (e *Editor) AddArgument(block config.Span, line string) []Splice {
	file := block.Range.Filename
	source := e.Source(file)
	if source == nil {
		return impossible()
	}
	closing := block.Range.End.Byte - 1
	opening := findToken(source, block.Header.End.Byte, closing, hclsyntax.TokenOBrace)
	if opening < 0 {
		return impossible()
	}
	outer := IndentAt(source, block.Range.Start.Byte)
	line = outer + IndentStep + line + "\n"
	empty := len(bytes.TrimSpace(source[opening+1:closing])) == 0
	if opensLine(source, closing) {
		if _, spaced := blankLineBefore(source, closing); !spaced && !empty {
			line = "\n" + line
		}
		at := lineStart(source, closing)
		return []Splice{Between(file, at, at, line)}
	}
	if empty {
		return []Splice{Between(file, opening+1, closing, "\n"+line+outer)}
	}
	splices := []Splice{Between(file, skipBlanksBack(source, closing), closing, "\n\n"+line+outer)}
	if _, open := nextLine(source, opening+1); !open {
		splices = append(splices, Between(file, opening+1, skipBlanks(source, opening+1), "\n"+outer+IndentStep))
	}
	return splices
}

// addEntries appends to an argument that is a list in brackets, in the layout that the list has.
func (e *Editor) addEntries(argument *config.Argument, entries []string) []Splice {
	file := argument.Range.Filename
	source := e.Source(file)
	list, ok := argument.Expr.(*hclsyntax.TupleConsExpr)
	if source == nil || !ok {
		return impossible()
	}
	closing := list.SrcRange.End.Byte - 1
	last := list.OpenRange
	separator := ""
	if len(list.Exprs) > 0 {
		last, separator = list.Exprs[len(list.Exprs)-1].Range(), ", "
	}
	if !opensLine(source, closing) {
		return []Splice{Between(file, last.End.Byte, last.End.Byte, separator+strings.Join(entries, ", "))}
	}
	var splices []Splice
	indent := IndentAt(source, closing) + IndentStep
	if len(list.Exprs) > 0 {
		if opensLine(source, last.Start.Byte) {
			indent = IndentAt(source, last.Start.Byte)
		}
		if findToken(source, last.End.Byte, closing, hclsyntax.TokenComma) < 0 {
			splices = append(splices, Between(file, last.End.Byte, last.End.Byte, ","))
		}
	}
	at := lineStart(source, closing)
	return append(splices, Between(file, at, at, indent+strings.Join(entries, ",\n"+indent)+",\n"))
}

// RemoveEntries removes from a list in brackets the entries that hold any of the references, and
// the whole argument if none is left.
func (e *Editor) RemoveEntries(argument *config.Argument, references ...hcl.Range) []Splice {
	file := argument.Range.Filename
	source := e.Source(file)
	list, ok := argument.Expr.(*hclsyntax.TupleConsExpr)
	if source == nil || !ok {
		return impossible()
	}
	var splices []Splice
	lastKept, lastComma := -1, -1
	for i, entry := range list.Exprs {
		at, limit := entry.Range(), list.SrcRange.End.Byte
		if i+1 < len(list.Exprs) {
			limit = list.Exprs[i+1].Range().Start.Byte
		}
		comma := findToken(source, at.End.Byte, limit, hclsyntax.TokenComma)
		if !slices.ContainsFunc(references, at.Overlaps) {
			lastKept, lastComma = i, comma
			continue
		}
		end := at.End.Byte
		switch {
		case comma == skipBlanks(source, end):
			end = comma + 1
		case comma >= 0:
			splices = append(splices, Between(file, comma, comma+1, ""))
		case lastKept >= 0 && lineStart(source, lastComma) == lineStart(source, at.Start.Byte):
			splices = append(splices, Between(file, lastComma, skipBlanks(source, lastComma+1), ""))
		}
		splices = append(splices, deletion(source, file, at.Start.Byte, end))
	}
	if lastKept < 0 {
		return e.RemoveArgument(argument)
	}
	return splices
}

// RemoveArgument removes an argument. The comments in it and beside it stay.
func (e *Editor) RemoveArgument(argument *config.Argument) []Splice {
	file, start, end := argument.Range.Filename, argument.Range.Start.Byte, argument.Range.End.Byte
	source := e.Source(file)
	if source == nil {
		return impossible()
	}
	var comments []string
	for _, token := range Lex(source, start, end) {
		if token.Type == hclsyntax.TokenComment {
			comments = append(comments, strings.TrimSpace(string(token.Bytes)))
		}
	}
	after, alone := nextLine(source, end)
	if len(comments) > 0 {
		if !alone {
			comments = append(comments, "") // What follows must not end up inside a line comment.
		}
		return []Splice{Between(file, start, end, strings.Join(comments, "\n"+IndentAt(source, start)))}
	}
	s := deletion(source, file, start, end)
	if !opensLine(source, start) {
		s.start = skipBlanksBack(source, start)
	} else if blank, spaced := blankLineBefore(source, start); spaced && alone {
		// The blank line that set the argument apart has nothing left to do.
		if _, doubled := nextLine(source, after); doubled || source[skipBlanks(source, after)] == '}' {
			s.start = blank
		}
	}
	return []Splice{s}
}

// deletion removes some text and the blanks after it, or its whole lines if nothing else is on them.
func deletion(source []byte, file string, start, end int) Splice {
	if after, alone := nextLine(source, end); alone && opensLine(source, start) {
		return Between(file, lineStart(source, start), after, "")
	}
	return Between(file, start, skipBlanks(source, end), "")
}
