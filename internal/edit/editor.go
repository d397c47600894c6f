package edit

import (
	"bytes"
	"cmp"
	"slices"
	"sort"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/rivo/uniseg"

	"firstapply/internal/config"
	"firstapply/internal/finding"
)

// An Editor makes the edits of fixes. A rule gathers the splices of one fix and passes them to Fix.
// It parses each file once.
type Editor struct {
	Config *config.Config
	blocks map[string]hclsyntax.Blocks
}

// New returns an editor for the files of a configuration.
func New(cfg *config.Config) *Editor {
	return &Editor{Config: cfg, blocks: map[string]hclsyntax.Blocks{}}
}

// Source returns the text of a file, or nil unless it is in the native syntax.
func (e *Editor) Source(name string) []byte {
	if file := e.Config.Files[name]; file != nil && !file.JSON {
		return file.Bytes
	}
	return nil
}

// Fix returns a list of one fix, or nil where edits does.
func (e *Editor) Fix(title string, safe bool, splices ...Splice) []finding.Fix {
	edits := e.edits(splices...)
	if len(edits) == 0 {
		return nil
	}
	return []finding.Fix{{Title: title, Safe: safe, Edits: edits}}
}

// OrderFix is Fix for splices that add an order and change no value.
func (e *Editor) OrderFix(title string, safe bool, splices ...Splice) []finding.Fix {
	fixes := e.Fix(title, safe, splices...)
	for i := range fixes {
		fixes[i].OnlyOrders = true
	}
	return fixes
}

// edits turns splices into edits with the file's line endings. In a block that was formatted, it
// adds the changes of spacing that keep it so. It returns nil if the splices overlap, or if one
// does not lie in a block of a native file: half a fix is no fix.
func (e *Editor) edits(splices ...Splice) []finding.Edit {
	splices = slices.Compact(inOrder(splices))
	var edits []finding.Edit
	for len(splices) > 0 {
		around := e.blockAround(splices[0])
		if around == nil {
			return nil
		}
		block, count := around.Range(), 1
		for ; count < len(splices) && splices[count].file == block.Filename && splices[count].end <= block.End.Byte; count++ {
			if splices[count].start < splices[count-1].end {
				return nil
			}
		}
		edits = append(edits, editBlock(e.Source(block.Filename), block, splices[:count])...)
		splices = splices[count:]
	}
	return edits
}

// BlockAround returns the top-level block that holds a range, or nil unless it is in a native file.
func (e *Editor) BlockAround(at hcl.Range) *hclsyntax.Block { return e.blockAround(Replace(at, "")) }

func (e *Editor) blockAround(s Splice) *hclsyntax.Block {
	blocks, parsed := e.blocks[s.file]
	if text := e.Source(s.file); !parsed && text != nil {
		if file, err := Parse(s.file, text); err == nil { // The loader has reported any errors.
			blocks = file.Body.Blocks
		}
		e.blocks[s.file] = blocks
	}
	i := sort.Search(len(blocks), func(i int) bool { return blocks[i].Range().End.Byte >= s.end })
	if i == len(blocks) || blocks[i].Range().Start.Byte > s.start {
		return nil
	}
	return blocks[i]
}

// A change is a stretch of the spliced text, and how much longer it is in the text that came
// before and in the formatted text that comes after.
type change struct{ start, end, before, after int }

func editBlock(source []byte, block hcl.Range, splices []Splice) []finding.Edit {
	var (
		original = block.SliceBytes(source)
		spliced  []byte
		changes  []change
		copied   = block.Start.Byte
	)
	for _, s := range splices {
		spliced = append(spliced, source[copied:s.start]...)
		text := withEnding(s.text, lineEnding(source, s.start))
		changes = append(changes, change{start: len(spliced), end: len(spliced) + len(text), before: s.end - s.start - len(text)})
		spliced, copied = append(spliced, text...), s.end
	}
	spliced = append(spliced, source[copied:block.End.Byte]...)
	final := spliced
	if bytes.Equal(hclwrite.Format(original), original) {
		formatted := hclwrite.Format(spliced)
		if spacing, ok := respacing(spliced, formatted); ok {
			final, changes = formatted, append(changes, spacing...)
		}
	}
	return mergeChanges(block, original, final, changes)
}

// respacing lists the gaps between tokens that differ in two spellings of the same tokens.
func respacing(text, formatted []byte) (changes []change, ok bool) {
	from, to := Lex(text, 0, len(text)), Lex(formatted, 0, len(formatted))
	if len(from) != len(to) {
		return nil, false
	}
	for i := 1; i < len(from); i++ {
		start, end := from[i-1].Range.End.Byte, from[i].Range.Start.Byte
		if gap := formatted[to[i-1].Range.End.Byte:to[i].Range.Start.Byte]; !bytes.Equal(gap, text[start:end]) {
			changes = append(changes, change{start: start, end: end, after: len(gap) - (end - start)})
		}
	}
	return changes, true
}

// mergeChanges makes one edit of each run of changes that touch.
func mergeChanges(block hcl.Range, original, final []byte, changes []change) []finding.Edit {
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.start, b.start) })
	var (
		edits         []finding.Edit
		before, after int
		position      = block.Start
	)
	moveTo := func(offset int) hcl.Pos {
		position = advance(position, original[position.Byte-block.Start.Byte:offset])
		return position
	}
	for i := 0; i < len(changes); {
		start, end := changes[i].start, changes[i].end
		from, textStart := moveTo(start+before), start+after
		for ; i < len(changes) && changes[i].start <= end; i++ {
			end, before, after = max(end, changes[i].end), before+changes[i].before, after+changes[i].after
		}
		at := hcl.Range{Filename: block.Filename, Start: from, End: moveTo(end + before)}
		edits = append(edits, finding.Edit{Location: finding.At(at), Text: string(final[textStart : end+after])})
	}
	return edits
}

// advance returns the position after text, which starts at from.
func advance(from hcl.Pos, text []byte) hcl.Pos {
	from.Byte += len(text)
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		from.Line += bytes.Count(text, []byte("\n"))
		from.Column, text = 1, text[last+1:]
	}
	from.Column += uniseg.GraphemeClusterCount(string(text))
	return from
}

// Append returns the edit that adds text at the end of a file, with the file's line endings.
func Append(file string, source []byte, text string) finding.Edit {
	end := advance(hcl.InitialPos, source)
	return finding.Edit{
		Location: finding.At(hcl.Range{Filename: file, Start: end, End: end}),
		Text:     withEnding(text, lineEnding(source, len(source))),
	}
}
