package report

import (
	"fmt"
	"strconv"
	"strings"

	"firstapply/internal/check"
	"firstapply/internal/finding"
	"firstapply/internal/prose"
)

// maxListed is how many roots one entry names before it counts the rest.
const maxListed = 5

func (r *Report) writeText(p *printer) {
	findings, unchecked := r.distinctFindings(), r.distinctUnchecked()
	for _, f := range tellings(findings) {
		p.finding(f)
		if len(r.Roots) > 1 && (len(f.roots) > 1 || !f.inRoot()) {
			p.line("  %s %s", p.paint(bold, "affects:"), abridge(f.roots))
		}
		p.line("")
	}
	r.writeUnchecked(p, unchecked)
	r.writeOrder(p)
	r.writeSummary(p, findings, len(unchecked))
}

func (p *printer) finding(f *telling) {
	p.line("%s%s", p.paint(styleOf(f.Severity), titleOf(f.Finding)), p.paint(bold, ": "+Printable(f.headline)))
	source := f.root.Source(f.Location.File)
	margin := strings.Repeat(" ", max(2, len(strconv.Itoa(f.Location.EndLine))))
	p.line("%s%s %s", margin, p.paint(blue, "-->"), position(source.Name, f.Location))
	if source.Text != nil {
		p.snippet(source, f.Finding, margin)
	}
	p.steps(f.root, f.Trace)
	for _, detail := range f.details {
		p.line("    %s %s", p.paint(blue, "="), Printable(detail))
	}
	if len(f.Trace)+len(f.details) > 0 && f.Help != "" {
		p.line("")
	}
	p.help(f.Help)
}

// snippet underlines a finding's range. Of a range over several lines, it shows the first and the last.
func (p *printer) snippet(source check.Source, f finding.Finding, margin string) {
	at, bar := f.Location, p.paint(blue, "|")
	underline := func(number, offset int, label string) {
		shown := excerptAt(source, offset, at)
		p.line("%s %s %s", p.paint(blue, fmt.Sprintf("%*d", len(margin), number)), bar, shown.text)
		carets := strings.TrimSpace(strings.Repeat("^", shown.width) + " " + Printable(label))
		p.line("%s %s %s%s", margin, bar, strings.Repeat(" ", shown.start), p.paint(styleOf(f.Severity), carets))
	}
	p.line("%s %s", margin, bar)
	lastLine := at.EndLine
	if at.EndColumn == 1 {
		lastLine-- // The range ends with a line break.
	}
	if lastLine <= at.Line {
		underline(at.Line, at.Byte, f.Label)
	} else {
		underline(at.Line, at.Byte, "")
		if lastLine > at.Line+1 {
			p.line("%s", p.paint(blue, "..."))
		}
		underline(lastLine, at.EndByte-1, f.Label)
	}
	p.line("%s %s", margin, bar)
}

func (p *printer) help(help string) {
	if help == "" {
		return
	}
	for i, line := range strings.Split(help, "\n") {
		if i == 0 {
			p.line("  %s %s", p.paint(green, "help:"), Printable(line))
		} else {
			p.line("        %s", inert(Printable(line)))
		}
	}
}

func abridge(names []string) string {
	var shown []string
	for _, name := range names[:min(len(names), maxListed)] {
		shown = append(shown, Printable(name))
	}
	if rest := len(names) - maxListed; rest > 0 {
		shown = append(shown, prose.Count(rest, "more root"))
	}
	return prose.List(shown)
}
