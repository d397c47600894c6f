// Package suppress reads `# firstapply:ignore RULE reason` comments.
package suppress

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
	"firstapply/internal/finding"
)

const marker = "firstapply:ignore"

// Directive is one ignore comment.
type Directive struct {
	// Location is that of the comment.
	Location finding.Location
	Rules    []string
	Reason   string
	// covered is the block or argument that the comment is about. It is empty where there is none.
	covered hcl.Range
}

// Covers reports whether the comment is about a finding.
func (d *Directive) Covers(f finding.Finding) bool { return d.names(f) && d.holds(f.Location) }

// Concerns reports whether the comment is about a finding, or about another place that lacks the same order.
func (d *Directive) Concerns(f finding.Finding) bool {
	lacksOrder := func(link finding.Link) bool { return link.Role == finding.Missing && d.holds(link.Location) }
	return slices.ContainsFunc(f.Each(), func(member finding.Finding) bool {
		return d.Covers(member) || d.names(member) && slices.ContainsFunc(member.Links, lacksOrder)
	})
}

func (d *Directive) names(f finding.Finding) bool { return slices.Contains(d.Rules, f.Rule) }

func (d *Directive) holds(at finding.Location) bool {
	return at.File == d.covered.Filename && d.covered.ContainsOffset(at.Byte)
}

// Parse returns the directives in a file of native syntax that is known to parse.
func Parse(name string, text []byte) []*Directive {
	if !bytes.Contains(text, []byte(marker)) {
		return nil
	}
	body, _ := config.ParseNative(text, name)
	items := itemsOf(body)
	tokens, _ := hclsyntax.LexConfig(text, name, hcl.InitialPos)
	var directives []*Directive
	for i, token := range tokens {
		if directive := parseComment(token); directive != nil {
			directive.covered = coveredBy(tokens, i, items)
			directives = append(directives, directive)
		}
	}
	return directives
}

func parseComment(token hclsyntax.Token) *Directive {
	if token.Type != hclsyntax.TokenComment {
		return nil
	}
	comment := strings.TrimRight(string(token.Bytes), " \t\r\n")
	words := strings.Fields(strings.TrimLeft(strings.TrimSuffix(comment, "*/"), "#/*"))
	if len(words) == 0 || words[0] != marker {
		return nil
	}
	// A line comment's token holds its line break, which the location leaves out.
	scanner := hcl.NewRangeScannerFragment([]byte(comment), token.Range.Filename, hcl.Pos{Line: 1, Column: 1}, wholeText)
	scanner.Scan()
	directive := &Directive{Location: finding.At(shift(scanner.Range(), token.Range.Start))}
	if len(words) > 1 {
		directive.Rules = strings.Split(words[1], ",")
		directive.Reason = strings.Join(words[2:], " ")
	}
	return directive
}

func wholeText(data []byte, _ bool) (int, []byte, error) { return len(data), data, nil }

// shift moves a range that starts its text to where that text stands in a file.
func shift(r hcl.Range, start hcl.Pos) hcl.Range {
	if r.End.Line == 1 {
		r.End.Column += start.Column - 1
	}
	r.End.Line += start.Line - 1
	r.End.Byte += start.Byte
	r.Start = start
	return r
}

// coveredBy returns the item that the comment at tokens[i] is about: the one that starts on its line
// if it follows code, and else the next one.
func coveredBy(tokens hclsyntax.Tokens, i int, items []hcl.Range) hcl.Range {
	comment := tokens[i].Range
	if i > 0 && isCode(tokens[i-1]) {
		return widest(items, func(r hcl.Range) bool { return r.Start.Line == comment.Start.Line })
	}
	next := tokens[i+slices.IndexFunc(tokens[i:], isCode)] // The end of the file counts as code.
	return widest(items, func(r hcl.Range) bool { return r.Start.Byte == next.Range.Start.Byte })
}

func isCode(token hclsyntax.Token) bool {
	return token.Type != hclsyntax.TokenComment && token.Type != hclsyntax.TokenNewline
}

// widest returns the range over all the items that match.
func widest(items []hcl.Range, matches func(hcl.Range) bool) hcl.Range {
	var over hcl.Range
	for _, item := range items {
		if matches(item) {
			over = hcl.RangeOver(over, item)
		}
	}
	return over
}

// itemsOf returns the range of every block and argument, and of every entry in an object, a list or a call.
func itemsOf(body *hclsyntax.Body) []hcl.Range {
	var items []hcl.Range
	addAll := func(entries []hclsyntax.Expression) {
		for _, entry := range entries {
			items = append(items, entry.Range())
		}
	}
	_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics {
		switch node := node.(type) {
		case *hclsyntax.Block, *hclsyntax.Attribute:
			items = append(items, node.Range())
		case *hclsyntax.ObjectConsExpr:
			for _, item := range node.Items {
				items = append(items, hcl.RangeBetween(item.KeyExpr.Range(), item.ValueExpr.Range()))
			}
		case *hclsyntax.TupleConsExpr:
			addAll(node.Exprs)
		case *hclsyntax.FunctionCallExpr:
			addAll(node.Args)
		}
		return nil
	})
	return items
}
