package finding

import (
	"cmp"

	"github.com/hashicorp/hcl/v2"
)

// Location is a range of text. Lines and columns count from 1, columns in grapheme clusters,
// and the end is one past the range.
type Location struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
	// Byte and EndByte are offsets into the file, from which other kinds of column are derived.
	Byte    int `json:"-"`
	EndByte int `json:"-"`
}

// At returns the location of a source range.
func At(r hcl.Range) Location {
	return Location{
		File: r.Filename,
		Line: r.Start.Line, Column: r.Start.Column, Byte: r.Start.Byte,
		EndLine: r.End.Line, EndColumn: r.End.Column, EndByte: r.End.Byte,
	}
}

// Range is the reverse of At.
func (l Location) Range() hcl.Range {
	return hcl.Range{
		Filename: l.File,
		Start:    hcl.Pos{Line: l.Line, Column: l.Column, Byte: l.Byte},
		End:      hcl.Pos{Line: l.EndLine, Column: l.EndColumn, Byte: l.EndByte},
	}
}

// Compare orders locations by file, then by position.
func (l Location) Compare(other Location) int {
	return cmp.Or(cmp.Compare(l.File, other.File), cmp.Compare(l.Byte, other.Byte), cmp.Compare(l.EndByte, other.EndByte))
}
