package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"firstapply/internal/check"
	"firstapply/internal/finding"
	"firstapply/internal/prose"
)

// maxListed is how many roots one entry names before it counts the rest.
const maxListed = 5

func (r *Report) writeText(p *printer) {
	findings, unchecked := r.distinctFindings(), r.distinctUnchecked()
	for _, f := range findings {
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

func (p *printer) finding(f sharedFinding) {
	title := fmt.Sprintf("%s[%s]", f.Severity, f.Rule)
	p.line("%s%s", p.paint(styleOf(f.Severity), title), p.paint(bold, ": "+Printable(f.Message)))
	source := f.root.Source(f.Location.File)
	margin := strings.Repeat(" ", max(2, len(strconv.Itoa(f.Location.EndLine))))
	p.line("%s%s %s", margin, p.paint(blue, "-->"), position(source.Name, f.Location))
	if source.Text != nil {
		p.snippet(source, f.Finding, margin)
	}
	p.steps(f.root, f.Trace)
	if len(f.Trace) > 0 && f.Help != "" {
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

func (p *printer) steps(root *check.Result, trace []finding.Step) {
	places, widest := make([]string, len(trace)), 0
	for i, step := range trace {
		if places[i] = Printable(root.Source(step.Location.File).Name); step.Location.Line > 0 {
			places[i] += ":" + strconv.Itoa(step.Location.Line)
		}
		widest = max(widest, uniseg.StringWidth(places[i]))
	}
	for i, step := range trace {
		// One deep path must not push every message off the screen.
		const maxAligned = 36
		padding := strings.Repeat(" ", max(0, min(widest, maxAligned)-uniseg.StringWidth(places[i])))
		p.line("%s %s%s  %s", p.paint(blue, fmt.Sprintf("%4d.", i+1)), places[i], padding, Printable(step.Message))
		if source := root.Source(step.Location.File); source.Text != nil && step.Location.Line > 0 {
			text := excerptAt(source, step.Location.Byte, step.Location).text
			p.line("      %s %s", p.paint(blue, "|"), strings.TrimSpace(text))
		}
	}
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
