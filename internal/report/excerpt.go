package report

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"firstapply/internal/check"
	"firstapply/internal/finding"
)

const (
	tab = "    "
	// A line wider than maxWidth is cut down to a window that opens leadIn columns before the range.
	maxWidth = 140
	leadIn   = 40
)

// excerpt is one source line as a terminal shows it, and the columns in it that a range covers.
type excerpt struct {
	text         string
	start, width int
}

// cell is what one grapheme cluster, or one hidden value, looks like.
type cell struct {
	text  string
	width int
	// end is the offset in the file of the byte after it.
	end int
}

// excerptAt returns the line that holds the byte at offset, with the part of it that lies in a range.
func excerptAt(source check.Source, offset int, at finding.Location) excerpt {
	part := partInReach(source, offset, at)
	cells := lineCells(source, part)
	first := 0
	for first < len(cells) && (cells[first].end <= at.Byte || at.Line < at.EndLine && isBlank(cells[first])) {
		first++
	}
	last := first
	for last < len(cells) && (last == first || cells[last-1].end < at.EndByte) {
		last++
	}
	from, to := window(cells, first, last)
	var text strings.Builder
	shown := excerpt{start: widthOf(cells[from:first]), width: max(1, widthOf(cells[first:min(last, to)]))}
	if from > 0 || part.cutBefore {
		text.WriteString("...")
		shown.start += len("...")
	}
	for _, c := range cells[from:to] {
		text.WriteString(c.text)
	}
	if to < len(cells) || part.cutAfter {
		text.WriteString("...")
	}
	shown.text = text.String()
	return shown
}

// window returns the cells to show so that those from first to last are in view, or else the start of them.
func window(cells []cell, first, last int) (from, to int) {
	if widthOf(cells[:last]) > maxWidth {
		from = first
		for width := 0; from > 0 && width < leadIn; from-- {
			width += cells[from-1].width
		}
	}
	width := 0
	for to = from; to < len(cells) && (width < maxWidth || to < first); to++ {
		width += cells[to].width
	}
	// Near the end of the line there is room for more of what comes before.
	for ; from > 0 && width < maxWidth; from-- {
		width += cells[from-1].width
	}
	return from, to
}

// linePart is the bytes of a line that an excerpt chooses from.
type linePart struct {
	start, end          int
	cutBefore, cutAfter bool
}

// partInReach leaves out what is too far off to be shown: a generated file may be one long line with many findings.
func partInReach(source check.Source, offset int, at finding.Location) linePart {
	const reach = 8 * maxWidth
	text := source.Text
	if at.Line < at.EndLine && at.Byte < offset {
		offset, _ = source.LineAround(offset) // The range's last line is shown from its start.
	}
	from, to := min(max(0, offset-reach), len(text)), min(offset+reach, len(text))
	for from > 0 && from < len(text) && !utf8.RuneStart(text[from]) {
		from--
	}
	for to < len(text) && !utf8.RuneStart(text[to]) {
		to++
	}
	start, end := check.Source{Text: text[from:to]}.LineAround(offset - from)
	return linePart{from + start, from + end, from > 0 && start == 0, to < len(text) && from+end == to}
}

func lineCells(source check.Source, part linePart) []cell {
	start, end := part.start, part.end
	source.Hidden = slices.DeleteFunc(slices.Clone(source.Hidden), func(hidden finding.Location) bool {
		return hidden.EndByte <= start || end <= hidden.Byte
	})
	cells := make([]cell, 0, end-start)
	for start < end {
		if until, hidden := source.HiddenUntil(start); hidden {
			start = min(end, until)
			cells = append(cells, cell{check.Mask, len(check.Mask), start})
			continue
		}
		if rest := source.Text[start:end]; isPlain(rest[0]) && (len(rest) == 1 || isPlain(rest[1])) {
			start++
			cells = append(cells, cell{string(rest[:1]), 1, start})
			continue
		}
		cluster, _, _, _ := uniseg.FirstGraphemeCluster(source.Text[start:end], -1)
		start += len(cluster)
		text := Printable(strings.ReplaceAll(string(cluster), "\t", tab))
		cells = append(cells, cell{text, uniseg.StringWidth(text), start})
	}
	return cells
}

func isPlain(b byte) bool { return ' ' <= b && b <= '~' }

func isBlank(c cell) bool { return strings.TrimSpace(c.text) == "" }

func widthOf(cells []cell) int {
	width := 0
	for _, c := range cells {
		width += c.width
	}
	return width
}
