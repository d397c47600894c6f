package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"firstapply/internal/rule"
)

// WriteRules lists rules, one to a line.
func WriteRules(w io.Writer, all []rule.Rule, colour bool) error {
	p := &printer{bufio.NewWriter(w), colour}
	widest := 0
	for _, rule := range all {
		widest = max(widest, len(rule.Name))
	}
	for _, rule := range all {
		p.line("%s  %s  %s", p.paint(bold, fmt.Sprintf("%-*s", widest, rule.Name)),
			p.paint(styleOf(rule.Severity), fmt.Sprintf("%-7s", rule.Severity)), rule.Summary)
	}
	p.line("\n`firstapply explain RULE` shows a rule with a failing and a mended example")
	return p.Flush()
}

// WritePage prints a rule's Markdown page for a terminal: headings stand out, and code is indented.
func WritePage(w io.Writer, page string, colour bool) error {
	p := &printer{bufio.NewWriter(w), colour}
	inCode := false
	for line := range strings.Lines(page) {
		switch line = strings.TrimRight(line, "\r\n"); {
		case strings.HasPrefix(line, "```"):
			inCode = !inCode
		case inCode:
			p.line("    %s", line)
		case strings.HasPrefix(line, "#"):
			p.line("%s", p.paint(bold, line))
		default:
			p.line("%s", line)
		}
	}
	return p.Flush()
}
