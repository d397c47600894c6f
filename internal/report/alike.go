package report

import (
	"fmt"
	"slices"

	"firstapply/internal/finding"
)

// telling is what the text prints as one finding.
type telling struct {
	sharedFinding
	headline string
	// details holds what the headlines have no room for.
	details []string
	helps   []string
}

func titleOf(f finding.Finding) string { return fmt.Sprintf("%s[%s]", f.Severity, f.Rule) }

// tellings joins the findings that hang on one block, such as those of a cluster's providers.
func tellings(findings []sharedFinding) []*telling {
	var all []*telling
	byCause := map[string][]*telling{}
	for _, f := range findings {
		isAlike := func(t *telling) bool {
			sameRuns := slices.Equal(t.roots, f.roots) && slices.Equal(t.environments, f.environments)
			return sameRuns && titleOf(t.Finding) == titleOf(f.Finding)
		}
		if i := slices.IndexFunc(byCause[f.HangsOn], isAlike); i >= 0 {
			byCause[f.HangsOn][i].join(f.Finding)
			continue
		}
		t := &telling{sharedFinding: f, helps: []string{f.Help}}
		t.headline, t.details = headlineOf(f.Finding, titleOf(f.Finding)+": ")
		if all = append(all, t); f.HangsOn != "" {
			byCause[f.HangsOn] = append(byCause[f.HangsOn], t)
		}
	}
	return all
}

// join adds another finding as steps, and of its trace, details and help only what is new.
func (t *telling) join(other finding.Finding) {
	headline, details := headlineOf(other, titleOf(other)+": ")
	t.Trace = append(slices.Clip(t.Trace), finding.Step{Message: "likewise, " + headline, Location: other.Location})
	if !slices.Contains(t.helps, other.Help) {
		t.helps = append(t.helps, other.Help)
		t.Help += fmt.Sprintf("\nfor step %d, %s", len(abridgeSteps(t.Trace)), other.Help)
	}
	for _, step := range other.Trace {
		if !slices.Contains(t.Trace, step) {
			t.Trace = append(t.Trace, step)
		}
	}
	for _, detail := range details {
		if !slices.Contains(t.details, detail) {
			t.details = append(t.details, detail)
		}
	}
}
