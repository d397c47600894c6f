package report

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"firstapply/internal/check"
	"firstapply/internal/finding"
	"firstapply/internal/rule"
)

// headlineWidth is two lines of a narrow terminal.
const headlineWidth = 2 * 80

// headlineOf returns as much of a message as fits behind a title, and the sentences that tell the rest.
// Where even its shortest form is too long, the rule's summary stands in for it.
func headlineOf(f finding.Finding, title string) (headline string, details []string) {
	fits := func(text string) bool { return uniseg.StringWidth(title+Printable(text)) <= headlineWidth }
	if headline, details = f.Headline(fits); fits(headline) {
		return headline, details
	}
	rules := check.Rules()
	i := slices.IndexFunc(rules, func(r rule.Rule) bool { return r.Name == f.Rule })
	if i < 0 {
		return headline, details
	}
	summary := strings.TrimSuffix(rules[i].Summary, ".")
	return strings.ToLower(summary[:1]) + summary[1:], []string{f.Message}
}
