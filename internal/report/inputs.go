package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"firstapply/internal/caller"
	"firstapply/internal/check"
	"firstapply/internal/engine"
	"firstapply/internal/inputs"
	"firstapply/internal/paths"
	"firstapply/internal/prose"
)

// Markdown is a format that only a module's inputs have.
const Markdown Format = "markdown"

// Inputs prints what a module's callers must pass as known.
func (r Reply) Inputs(w io.Writer, all []inputs.Input) error {
	if r.Format == JSON {
		return encode(w, r.jsonInputs(all))
	}
	p := &printer{Writer: bufio.NewWriter(w), colour: r.Colour}
	if r.Format == Markdown {
		r.inputsTable(p, all)
	} else {
		r.inputsText(p, all)
	}
	return p.Flush()
}

func (r Reply) inputsText(p *printer, all []inputs.Input) {
	changed := 0
	for _, input := range all {
		if r.OnlyNew {
			input.Needs = slices.DeleteFunc(slices.Clone(input.Needs), func(need inputs.Need) bool { return !need.New })
			changed += min(len(input.Needs), 1)
		}
		if len(input.Needs) == 0 && input.Status != inputs.NotExamined {
			continue
		}
		p.line("%s", p.paint(bold, Printable(input.Name)))
		for _, need := range r.shownNeeds(input) {
			p.line("  %s %s", p.paint(yellow, "must be known:"), Printable(subject(input, need)))
			if len(need.When) > 0 {
				p.line("    when    %s", Printable(prose.List(need.When)))
			}
			if len(need.Unless) > 0 {
				p.line("    unless  %s", Printable(strings.Join(need.Unless, ", or ")))
			}
			stops, rest := firstFew(r, need.At)
			for _, stop := range stops {
				place := fmt.Sprintf("%s:%d", check.SourceOf(r.Config, stop.Location.File).Name, stop.Location.Line)
				p.line("    at      %s  %s", Printable(place), Printable(stopName(stop)))
			}
			if rest > 0 {
				p.line("            and %d more", rest)
			}
		}
		reasons, rest := firstFew(r, input.Unexamined)
		for _, reason := range reasons {
			p.line("  %s %s", p.paint(cyan, "not fully examined:"), Printable(reason))
		}
		if rest > 0 {
			p.line("  and %s", prose.Count(rest, "more reason"))
		}
		p.line("")
	}
	p.line("%s", p.paint(bold, inputsSummary(all)))
	switch {
	case changed > 0:
		p.line("callers must know more of %s than the baseline says; `--write-baseline` accepts that", prose.Count(changed, "input"))
	case r.OnlyNew:
		p.line("callers need know nothing that the baseline lacks")
	}
}

// shownNeeds folds a need into one for the same part that takes no more settings, unless all are asked for.
func (r Reply) shownNeeds(input inputs.Input) []inputs.Need {
	var shown []inputs.Need
	for _, need := range input.Needs {
		i := slices.IndexFunc(shown, func(other inputs.Need) bool { return other.Covers(need) })
		if i < 0 || r.All {
			shown = append(shown, need)
		} else {
			shown[i] = shown[i].Merged(need)
		}
	}
	return shown
}

// firstFew returns the items to print, and the number of the rest.
func firstFew[T any](r Reply, items []T) ([]T, int) {
	const most = 2
	if r.All || len(items) <= most+1 {
		return items, 0
	}
	return items[:most], len(items) - most
}

func stopName(stop inputs.Stop) string { return "`" + stop.Argument + "` of `" + stop.Address + "`" }

// subject names what must be known.
func subject(input inputs.Input, need inputs.Need) string {
	its, it := "its %s", "it"
	if need.Path != "" {
		it = "`" + input.Name + need.Path + "`"
		its = "the %s of " + strings.ReplaceAll(it, "%", "%%")
	}
	switch need.Aspect {
	case caller.Null:
		return "whether " + it + " is null"
	case caller.Empty:
		return "whether " + it + " is empty"
	}
	return fmt.Sprintf(its, need.Aspect)
}

func inputsSummary(all []inputs.Input) string {
	if len(all) == 0 {
		return "the module has no inputs"
	}
	counts := map[inputs.Status]int{}
	for _, input := range all {
		counts[input.Status]++
	}
	summary := fmt.Sprintf("%s: %d must be known during the plan, %d may be unknown", prose.Count(len(all), "input"), counts[inputs.MustBeKnown], counts[inputs.MayBeUnknown])
	if n := counts[inputs.NotExamined]; n > 0 {
		summary += fmt.Sprintf(", %d not fully examined", n)
	}
	return summary
}

func (r Reply) inputsTable(p *printer, all []inputs.Input) {
	var rows [][]string
	for _, input := range all {
		name := "`" + input.Name + "`"
		for _, need := range r.shownNeeds(input) {
			stops, rest := firstFew(r, need.At)
			var places []string
			for _, stop := range stops {
				places = append(places, stopName(stop))
			}
			if rest > 0 {
				places = append(places, fmt.Sprintf("%d more", rest))
			}
			rows = append(rows, []string{name, subject(input, need), condition(need), prose.List(places)})
		}
		if len(input.Unexamined) > 0 {
			rows = append(rows, []string{name, "not fully examined", "", input.Unexamined[0]})
		}
	}
	if len(rows) == 0 {
		p.line("No input has to be known during the plan.")
		return
	}
	p.line("| Input | What the plan must know | When | Where |")
	p.line("| --- | --- | --- | --- |")
	for _, row := range rows {
		for i, cell := range row {
			// A table is split at its bars before anything else is parsed, even inside code.
			row[i] = strings.ReplaceAll(prose.Markdown(cell), "|", `\|`)
		}
		p.line("| %s |", strings.Join(row, " | "))
	}
}

func condition(need inputs.Need) string {
	when := prose.List(need.When)
	if when == "" {
		when = "by default"
	}
	if len(need.Unless) > 0 {
		when += ", unless " + strings.Join(need.Unless, ", or ")
	}
	return when
}

type jsonInputs struct {
	FormatVersion string         `json:"format_version"`
	Path          string         `json:"path"`
	Engine        engine.Kind    `json:"engine"`
	EngineVersion string         `json:"engine_version"`
	Inputs        []inputs.Input `json:"inputs"`
}

func (r Reply) jsonInputs(all []inputs.Input) jsonInputs {
	all = filled(all)
	for i := range all {
		input := &all[i]
		shorten(&input.Location)
		input.Needs, input.Unexamined = filled(input.Needs), filled(input.Unexamined)
		for j := range input.Needs {
			need := &input.Needs[j]
			need.When, need.Unless, need.At = filled(need.When), filled(need.Unless), filled(need.At)
			for k := range need.At {
				shorten(&need.At[k].Location)
			}
		}
	}
	used := r.Config.Engine
	return jsonInputs{jsonFormatVersion, paths.Short(r.Config.Root.Dir), used.Kind, used.Version.String(), all}
}
