package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"firstapply/internal/finding"
	"firstapply/internal/paths"
	"firstapply/internal/prose"
	"firstapply/internal/sequence"
	"firstapply/internal/stage"
)

// Shell is the format of a script that runs a sequence.
const Shell Format = "sh"

// WriteSequence prints the steps of `order`, or why there are none.
func WriteSequence(w io.Writer, s *sequence.Sequence, format Format, colour bool) error {
	p := &printer{bufio.NewWriter(w), colour}
	switch format {
	case JSON:
		return encode(w, newJSONSequence(s))
	case Shell:
		_, err := io.WriteString(w, script(s))
		return err
	}
	p.sequence(s)
	return p.Flush()
}

// WriteRemarks prints the obstacles and the notes of a sequence, for a format that is not read by people.
func WriteRemarks(w io.Writer, obstacles, notes []stage.Reason, colour bool) {
	p := &printer{bufio.NewWriter(w), colour}
	p.remarks(obstacles, notes)
	_ = p.Flush() // There is nowhere left to report a failure.
}

func (p *printer) remarks(obstacles, notes []stage.Reason) {
	for _, note := range notes {
		p.line("%s %s", p.paint(cyan, "note:"), placed(note))
	}
	for _, obstacle := range obstacles {
		p.line("%s %s", p.paint(red, "no sequence:"), placed(obstacle))
	}
}

// placed returns a reason after its file and line.
func placed(reason stage.Reason) string {
	place := Printable(paths.Short(reason.Location.File))
	if reason.Location.Line > 0 {
		place += fmt.Sprintf(":%d", reason.Location.Line)
	}
	return place + ": " + Printable(reason.Message)
}

func (p *printer) sequence(s *sequence.Sequence) {
	var dirs []string
	for i, step := range s.Steps {
		if i == 0 || step.Wave != s.Steps[i-1].Wave {
			p.line("%s", p.paint(blue, fmt.Sprintf("wave %d", step.Wave)))
		}
		p.step(step, s.Verb())
		if i == len(s.Steps)-1 || step.Wave != s.Steps[i+1].Wave {
			p.line("")
		}
		dirs = append(dirs, step.Dir)
	}
	p.remarks(s.Obstacles, s.Notes)
	if len(s.Obstacles) > 0 {
		return
	}
	if len(s.Steps) == 0 {
		p.line("no steps")
		return
	}
	slices.Sort(dirs)
	roots, waves := prose.Count(len(slices.Compact(dirs)), "root"), 0
	goal := "to bring up " + roots + " from nothing"
	if s.Destroy {
		goal = "to take down " + roots
	} else if s.Deployed {
		goal = "to apply the change to " + roots
	}
	for _, step := range s.Steps {
		waves = step.Wave
	}
	p.line("%s %s", p.paint(green, prose.Count(len(s.Steps), "step")+" in "+prose.Count(waves, "wave")), goal)
}

func (p *printer) step(step sequence.Step, verb string) {
	command := step.Command(verb).String()
	if step.Workspace != "" {
		command = finding.Argument{Flag: "TF_WORKSPACE=", Value: step.Workspace}.String() + " " + command
	}
	if root := step.String(); root != "." {
		command = p.paint(bold, Printable(root)+":") + " " + Printable(command)
	} else {
		command = Printable(command)
	}
	p.line("  %s", inert(command))
	for _, reason := range step.Because[:min(len(step.Because), maxListed)] {
		p.line("      %s", inert(placed(reason)))
	}
	if rest := len(step.Because) - maxListed; rest > 0 {
		p.line("      and %s", prose.Count(rest, "more reason"))
	}
}

type jsonSequence struct {
	FormatVersion string         `json:"format_version"`
	Steps         []jsonStep     `json:"steps"`
	Obstacles     []stage.Reason `json:"obstacles"`
	Notes         []stage.Reason `json:"notes"`
}

type jsonStep struct {
	Wave         int            `json:"wave"`
	Root         string         `json:"root"`
	Environment  string         `json:"environment,omitempty"`
	Targets      []string       `json:"targets"`
	Replace      []string       `json:"replace,omitempty"`
	Workspace    string         `json:"workspace,omitempty"`
	VarFiles     []string       `json:"var_files,omitempty"`
	BackendFiles []string       `json:"backend_config,omitempty"`
	Because      []stage.Reason `json:"because"`
}

func newJSONSequence(s *sequence.Sequence) jsonSequence {
	out := jsonSequence{jsonFormatVersion, []jsonStep{}, shortened(s.Obstacles), shortened(s.Notes)}
	for _, step := range s.Steps {
		out.Steps = append(out.Steps, jsonStep{
			step.Wave, step.Dir, step.Environment, filled(step.Targets), step.Replace,
			step.Workspace, step.VarFiles, step.BackendFiles, shortened(step.Because),
		})
	}
	return out
}

func shortened(reasons []stage.Reason) []stage.Reason {
	reasons = filled(reasons)
	for i := range reasons {
		shorten(&reasons[i].Location)
	}
	return reasons
}
