package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/paths"
)

const jsonFormatVersion = "1.0"

type jsonReport struct {
	FormatVersion string     `json:"format_version"`
	Roots         []jsonRoot `json:"roots"`
}

type jsonRoot struct {
	Path              string                  `json:"path"`
	Environment       string                  `json:"environment,omitempty"`
	Engine            engine.Kind             `json:"engine"`
	EngineVersion     string                  `json:"engine_version"`
	Findings          []finding.Finding       `json:"findings"`
	Unchecked         []finding.Unchecked     `json:"unchecked"`
	Errors            []jsonError             `json:"errors"`
	Ignored           int                     `json:"ignored"`
	Baselined         int                     `json:"baselined"`
	Inherited         int                     `json:"inherited,omitempty"`
	TwinEngine        engine.Kind             `json:"twin_engine,omitempty"`
	WithoutOrderFacts []config.ProviderSource `json:"providers_without_order_facts"`
	Unit              *check.Order            `json:"unit,omitempty"`
}

type jsonError struct {
	Message  string           `json:"message"`
	Location finding.Location `json:"location"`
}

func (r *Report) writeJSON(w io.Writer) error {
	report := jsonReport{FormatVersion: jsonFormatVersion, Roots: []jsonRoot{}}
	for _, root := range r.Roots {
		report.Roots = append(report.Roots, newJSONRoot(root))
	}
	return encode(w, report)
}

func newJSONRoot(root *check.Result) jsonRoot {
	out := jsonRoot{
		Path: root.Path, Environment: root.Environment, Engine: root.Engine.Kind, EngineVersion: root.Engine.Version.String(),
		Findings: filled(root.Findings), Unchecked: filled(root.Unchecked), Errors: []jsonError{},
		Ignored: root.Ignored, Baselined: root.Baselined, Inherited: root.Inherited, Unit: root.Order,
		TwinEngine: root.Twin.Kind, WithoutOrderFacts: filled(root.WithoutOrderFacts),
	}
	for i := range out.Findings {
		prepare(&out.Findings[i])
	}
	for i := range out.Unchecked {
		shorten(&out.Unchecked[i].Location)
	}
	for _, problem := range check.Problems(root.Err) {
		out.Errors = append(out.Errors, jsonError{problem.Message, problem.Location})
	}
	if root.Err != nil {
		// A reader that knows nothing of errors must not take the root for clean.
		out.Unchecked = append(out.Unchecked, finding.Unchecked{
			Reason: "the root could not be checked", Help: "mend what `errors` lists", Location: out.Errors[0].Location,
		})
	}
	return out
}

// prepare gives a finding its own lists, and in them paths from the working directory.
func prepare(f *finding.Finding) {
	shorten(&f.Location)
	f.Trace, f.Fixes = filled(f.Trace), filled(f.Fixes)
	for i := range f.Trace {
		shorten(&f.Trace[i].Location)
	}
	for i := range f.Fixes {
		fix := &f.Fixes[i]
		fix.Edits = filled(fix.Edits)
		for j := range fix.Edits {
			shorten(&fix.Edits[j].Location)
		}
	}
}

// shorten is for a module in the cache or behind a link, which the loader names by an absolute path.
func shorten(at *finding.Location) { at.File = paths.Short(at.File) }

// filled returns a copy that is never nil, and so never encodes as null.
func filled[T any](items []T) []T { return append([]T{}, items...) }

// encode prints a document as JSON that is as harmless on a terminal, or in a CI log, as our text is.
func encode[T any](w io.Writer, document T) error {
	var plain, out strings.Builder
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return err
	}
	// Only a string can hold any of these, so an escape leaves the document's meaning as it is.
	for _, r := range strings.NewReplacer("##[", `##\u005b`, "##vso[", `##vso\u005b`).Replace(plain.String()) {
		if r != '\n' && isControl(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}
