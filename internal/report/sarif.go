package report

import (
	"cmp"
	"io"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"

	pages "firstapply/docs/rules"
	"firstapply/internal/check"
	"firstapply/internal/finding"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func (r *Report) writeSARIF(w io.Writer) error {
	run := sarifRun{
		Tool:        sarifTool{sarifDriver{Name: "firstapply", Version: r.Version, Rules: sarifRules()}},
		Invocations: []sarifInvocation{r.sarifInvocation()},
		ColumnKind:  "utf16CodeUnits",
		Results:     []sarifResult{},
	}
	seen := identities{}
	for _, f := range r.distinctFindings() {
		result := sarifResult{
			RuleID: f.Rule, Level: f.Severity,
			Message:             sarifText(append([]string{f.Message}, helpLines(f.Finding)...)...),
			Locations:           []sarifLocation{r.sarifLocation(f.root, f.Location, f.Label)},
			PartialFingerprints: map[string]string{"firstapply/v1": seen.next(r.InRepository(f.root.Path), f.root.Fingerprint(f.Finding))},
			CodeFlows:           r.sarifFlows(f),
		}
		for _, fix := range f.root.EditableFixes(f.Finding) {
			result.Fixes = append(result.Fixes, r.sarifFix(f.root, fix))
		}
		run.Results = append(run.Results, result)
	}
	if failures := r.sarifFailures(seen); len(failures) > 0 {
		run.Results = append(run.Results, failures...)
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifFailureRule())
	}
	return encode(w, sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}})
}

func sarifRules() []sarifRule {
	var described []sarifRule
	for _, rule := range check.Rules() {
		page, _ := pages.Page(rule.Name)
		described = append(described, sarifRule{
			ID: rule.Name, ShortDescription: sarifText(rule.Summary), FullDescription: sarifText(rule.Summary),
			Help:                 sarifMessage{Text: "`firstapply explain " + rule.Name + "` shows a failing and a mended example.", Markdown: page},
			DefaultConfiguration: sarifConfiguration{rule.Severity},
		})
	}
	return described
}

// sarifFailures repeats as results why roots could not be checked, so that they show among the alerts.
func (r *Report) sarifFailures(seen identities) (results []sarifResult) {
	for _, root := range r.Roots {
		name := r.InRepository(root.Path)
		for _, problem := range check.Problems(root.Err) {
			location := r.sarifLocation(root, problem.Location, "")
			location.Physical.Region = cmp.Or(location.Physical.Region, sarifRegion{1, 1, 1, 1})
			results = append(results, sarifResult{
				RuleID: couldNotCheck, Level: finding.Error, Locations: []sarifLocation{location},
				Message:             sarifText("the root `" + name + "` could not be checked: " + problem.Message),
				PartialFingerprints: map[string]string{"firstapply/v1": seen.next(name, problem.Message)},
			})
		}
	}
	return results
}

func sarifFailureRule() sarifRule {
	summary := sarifText("A root could not be read, so its findings are not known.")
	return sarifRule{
		ID: couldNotCheck, ShortDescription: summary, FullDescription: summary,
		Help:                 sarifText("Mend what the message names, and check again."),
		DefaultConfiguration: sarifConfiguration{finding.Error},
	}
}

// sarifInvocation holds what is not a finding: the roots that could not be checked, and the unchecked parts.
func (r *Report) sarifInvocation() sarifInvocation {
	// GitHub refuses the whole of an unsuccessful run, and keeps the alerts that it has. That is right
	// only if no root was checked.
	checked := slices.ContainsFunc(r.Roots, func(root *check.Result) bool { return root.Err == nil })
	invocation := sarifInvocation{ExecutionSuccessful: checked || len(r.Roots) == 0}
	notify := func(level finding.Severity, text string, root *check.Result, at finding.Location) {
		invocation.Notifications = append(invocation.Notifications,
			sarifNotification{level, sarifText(text), []sarifLocation{r.sarifLocation(root, at, "")}})
	}
	for _, root := range r.Roots {
		for _, problem := range check.Problems(root.Err) {
			notify(finding.Error, problem.Message, root, problem.Location)
		}
	}
	for _, entry := range r.distinctUnchecked() {
		notify(finding.Warning, "unchecked: "+entry.text(), entry.root, entry.Location)
	}
	return invocation
}

func (r *Report) sarifFlows(f sharedFinding) []sarifCodeFlow {
	if len(f.Trace) == 0 {
		return nil
	}
	var flow sarifThreadFlow
	for _, step := range f.Trace {
		text := step.Message
		if f.root.Source(step.Location.File).Downloaded {
			text = r.stepPlace(f.root, step.Location) + ": " + text
		}
		flow.Locations = append(flow.Locations, sarifThreadFlowLocation{r.sarifLocation(f.root, step.Location, text)})
	}
	return []sarifCodeFlow{{[]sarifThreadFlow{flow}}}
}

func (r *Report) sarifFix(root *check.Result, fix finding.Fix) sarifFix {
	var changes []sarifArtifactChange
	for _, edit := range fix.Edits {
		place := r.sarifLocation(root, edit.Location, "").Physical
		i := slices.IndexFunc(changes, func(change sarifArtifactChange) bool { return change.Artifact == place.Artifact })
		if i < 0 {
			i, changes = len(changes), append(changes, sarifArtifactChange{Artifact: place.Artifact})
		}
		changes[i].Replacements = append(changes[i].Replacements, sarifReplacement{place.Region, sarifArtifactContent{edit.Text}})
	}
	return sarifFix{sarifText(fix.Title), changes, map[string]bool{"safe": fix.Safe}}
}

func (r *Report) sarifLocation(root *check.Result, at finding.Location, text string) sarifLocation {
	at = anchor(root, at)
	region := sarifRegion{at.Line, at.Column, at.EndLine, at.EndColumn}
	if source := root.Source(at.File); source.Text != nil && at.Line > 0 {
		region.StartColumn, region.EndColumn = utf16Column(source, at.Byte), utf16Column(source, at.EndByte)
	}
	// A colon in the first part of a relative reference would make that part a scheme.
	uri := strings.ReplaceAll((&url.URL{Path: r.InRepository(at.File)}).EscapedPath(), ":", "%3A")
	return sarifLocation{sarifPhysicalLocation{sarifArtifactLocation{uri}, region}, sarifText(text)}
}

func utf16Column(source check.Source, offset int) int {
	start, _ := source.LineAround(offset)
	column := 1
	for _, r := range string(source.Text[start:max(start, min(offset, len(source.Text)))]) {
		column += utf16.RuneLen(r)
	}
	return column
}

// sarifText joins lines into a message in which nothing is a placeholder, such as {0}, or a link, such as [a](b).
func sarifText(lines ...string) sarifMessage {
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	escapes, text := []string{"{", "{{", "}", "}}"}, strings.Join(lines, "\n")
	if strings.Contains(text, "](") {
		escapes = append(escapes, `\`, `\\`, "[", `\[`, "]", `\]`)
	}
	return sarifMessage{Text: strings.NewReplacer(escapes...).Replace(text)}
}
