package report

import (
	"bufio"
	"io"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/why"
)

// Reply prints the answers to questions about one configuration.
type Reply struct {
	Config *config.Config
	Format Format
	Colour bool
	// All lists every part and trace, where text would otherwise count the rest.
	All bool
	// OnlyNew makes the text about inputs leave out the needs that a baseline holds.
	OnlyNew bool
}

// Value prints what the plan knows about a value.
func (r Reply) Value(w io.Writer, answer *why.Answer) error {
	if r.Format == JSON {
		return encode(w, newJSONAnswer(*answer))
	}
	p := &printer{Writer: bufio.NewWriter(w), colour: r.Colour}
	p.line("%s", p.paint(bold, Printable(answer.Headline())))
	r.trace(p, answer.Trace)
	for _, read := range answer.Reads {
		p.line("")
		p.line("%s", Printable(read.Sentence()))
		r.trace(p, read.Trace)
	}
	mostNames, mostTraces := 12, 5
	if r.All {
		mostNames, mostTraces = len(answer.Parts), len(answer.Parts)
	}
	traces, folded := 0, false
	for _, group := range answer.Groups() {
		if !p.group(group, mostNames) {
			continue
		}
		if len(group.Trace) > 0 && !group.Own {
			if traces++; traces <= mostTraces {
				r.trace(p, group.Trace)
			}
		}
		folded = folded || traces > mostTraces || len(group.Paths) > mostNames
	}
	if folded {
		p.line("")
		p.help("`--all` lists every part and every trace")
	}
	return p.Flush()
}

// group prints a group's state and its parts. It reports false where the headline has said it all.
func (p *printer) group(group why.Group, mostNames int) bool {
	names, tone := group.Names(mostNames), green
	switch group.State {
	case why.Unknown:
		tone = yellow
	case why.Undecided:
		tone = cyan
	}
	if names == "" && tone == green {
		return false
	}
	p.line("")
	p.line("%s", p.paint(tone, Printable(group.Sentence())))
	if names != "" {
		p.line("  %s", Printable(names))
	}
	return true
}

// Order prints whether one block waits for another.
func (r Reply) Order(w io.Writer, order *why.Order) error {
	if r.Format == JSON {
		out := jsonOrder{jsonFormatVersion, *order}
		out.Chain, out.Reverse = jsonSteps(order.Chain), jsonSteps(order.Reverse)
		return encode(w, out)
	}
	p := &printer{Writer: bufio.NewWriter(w), colour: r.Colour}
	p.line("%s", p.paint(bold, Printable(order.Headline())))
	r.trace(p, order.Chain)
	if order.Relation == why.Mutual {
		p.line("")
		p.line("%s", p.paint(bold, Printable("`"+order.To+"` also waits for `"+order.From+"`")))
	}
	r.trace(p, order.Reverse)
	return p.Flush()
}

func (r Reply) trace(p *printer, steps []finding.Step) {
	files := &check.Result{Sources: map[string]check.Source{}}
	for _, step := range steps {
		if _, described := files.Sources[step.Location.File]; !described {
			files.Sources[step.Location.File] = check.SourceOf(r.Config, step.Location.File)
		}
	}
	p.steps(files, steps)
}

type jsonAnswer struct {
	FormatVersion string `json:"format_version"`
	why.Answer
}

type jsonOrder struct {
	FormatVersion string `json:"format_version"`
	why.Order
}

func newJSONAnswer(answer why.Answer) jsonAnswer {
	shorten(&answer.Location)
	answer.Trace, answer.Reads, answer.Parts = jsonSteps(answer.Trace), filled(answer.Reads), filled(answer.Parts)
	for i, read := range answer.Reads {
		answer.Reads[i].Trace = jsonSteps(read.Trace)
	}
	for i, part := range answer.Parts {
		answer.Parts[i].Facts, answer.Parts[i].Trace = filled(part.Facts), jsonSteps(part.Trace)
	}
	return jsonAnswer{jsonFormatVersion, answer}
}

func jsonSteps(steps []finding.Step) []finding.Step {
	steps = filled(steps)
	for i := range steps {
		shorten(&steps[i].Location)
	}
	return steps
}
