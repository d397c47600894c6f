package report

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"firstapply/internal/check"
	"firstapply/internal/finding"
	"firstapply/internal/prose"
)

// mostAlike is how many steps of one list are shown before the others are counted.
const mostAlike = 3

// shownStep is a step, with the number of those like it that are left out after it.
type shownStep struct {
	finding.Step
	more int
}

// abridgeSteps keeps the first few of each run of steps that are one of a kind.
func abridgeSteps(trace []finding.Step) (shown []shownStep) {
	for len(trace) > 0 {
		run := 1
		for run < len(trace) && trace[0].OneOf != "" && trace[run].OneOf == trace[0].OneOf {
			run++
		}
		kept := run
		// To count one step takes as much room as to show it.
		if run > mostAlike+1 {
			kept = mostAlike
		}
		for _, step := range trace[:kept] {
			shown = append(shown, shownStep{Step: step})
		}
		shown[len(shown)-1].more, trace = run-kept, trace[run:]
	}
	return shown
}

func (p *printer) steps(root *check.Result, trace []finding.Step) {
	steps := abridgeSteps(trace)
	places, widest := make([]string, len(steps)), 0
	for i, step := range steps {
		if places[i] = Printable(root.Source(step.Location.File).Name); step.Location.Line > 0 {
			places[i] += ":" + strconv.Itoa(step.Location.Line)
		}
		widest = max(widest, uniseg.StringWidth(places[i]))
	}
	for i, step := range steps {
		// One deep path must not push every message off the screen.
		const maxAligned = 36
		padding := strings.Repeat(" ", max(0, min(widest, maxAligned)-uniseg.StringWidth(places[i])))
		p.line("%s %s%s  %s", p.paint(blue, fmt.Sprintf("%4d.", i+1)), places[i], padding, Printable(step.Message))
		if source := root.Source(step.Location.File); source.Text != nil && step.Location.Line > 0 {
			at := cmp.Or(focusOf(step.Step), step.Location)
			p.line("      %s %s", p.paint(blue, "|"), strings.TrimSpace(excerptAt(source, at.Byte, at).text))
		}
		if step.more > 0 {
			p.line("  %s and %s", p.paint(blue, "..."), prose.Count(step.more, "more "+step.OneOf))
		}
	}
}

// focusOf returns a step's focus if that lies on the line which the step names.
func focusOf(step finding.Step) finding.Location {
	if step.Focus.File != step.Location.File || step.Focus.Line != step.Location.Line {
		return finding.Location{}
	}
	return step.Focus
}
