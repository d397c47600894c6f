package report

import (
	"cmp"
	"fmt"
	"slices"

	"firstapply/internal/finding"
	"firstapply/internal/prose"
)

// maxSubjects is how many providers or the like the line of a cause names.
const maxSubjects = 3

// causeWording sums up the entries of one cause. Its sentences take their number.
type causeWording struct {
	one, many string
	// help is empty where each entry has its own.
	help string
}

var causeWordings = map[finding.UncheckedCause]causeWording{
	finding.ModuleNotInstalled: {"%d module is not installed", "%d modules are not installed", "pass `--get`"},
	finding.SourceNotDownloaded: {
		"%d Terragrunt source is not downloaded", "%d Terragrunt sources are not downloaded", "pass `--get`",
	},
	finding.SourceUnknown: {"%d source is not known", "%d sources are not known", ""},
	finding.SubmoduleMissing: {"%d path leads into a missing Git submodule",
		"%d paths lead into missing Git submodules", ""},
	finding.FileEncrypted: {"%d file of values is encrypted", "%d files of values are encrypted", ""},
	finding.ProviderUnknown: {
		"%d provider is not in the catalog", "%d providers are not in the catalog", "pass `--get`, or `--schema FILE`",
	},
	finding.TypeUnknown: {"%d type is not in the catalog", "%d types are not in the catalog",
		"pass `--get`, or `--schema FILE`"},
	finding.ValueNotGiven: {
		"%d argument hangs on a variable without a value", "%d arguments hang on variables without a value",
		"pass `--var-file FILE`",
	},
	finding.Undecided: {
		"cannot tell whether the plan knows %d argument", "cannot tell whether the plan knows %d arguments", "",
	},
	finding.UnitExpression: {"%d Terragrunt expression fails here", "%d Terragrunt expressions fail here", ""},
}

// writeUnchecked prints a line for each cause, or if asked all the entries.
func (r *Report) writeUnchecked(p *printer, entries []sharedUnchecked) {
	if r.ListUnchecked {
		for _, group := range groupUnchecked(entries, reasonOf) {
			p.uncheckedInFull(group)
		}
		return
	}
	groups := groupUnchecked(entries, causeOf)
	for _, group := range groups {
		p.line("%s: %s", p.paint(cyan, "unchecked"), Printable(group.inBrief()))
	}
	if len(groups) > 0 {
		p.line("")
	}
}

func causeOf(entry finding.Unchecked) string { return cmp.Or(string(entry.Cause), reasonOf(entry)) }

func reasonOf(entry finding.Unchecked) string { return entry.Reason + "\n" + entry.Help }

// uncheckedGroup is entries that are reported together.
type uncheckedGroup []sharedUnchecked

func groupUnchecked(entries []sharedUnchecked, keyOf func(finding.Unchecked) string) []uncheckedGroup {
	var groups []uncheckedGroup
	index := map[string]int{}
	for _, entry := range entries {
		key := keyOf(entry.Unchecked)
		if _, seen := index[key]; !seen {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], entry)
	}
	return groups
}

func (p *printer) uncheckedInFull(group uncheckedGroup) {
	p.line("%s%s", p.paint(cyan, "unchecked"), p.paint(bold, ": "+Printable(group[0].Reason)))
	for _, entry := range group {
		if entry.Location.File != "" {
			p.line("  %s %s", p.paint(blue, "-->"), entry.place())
		}
	}
	p.help(group[0].Help)
	p.line("")
}

func (e sharedUnchecked) place() string {
	return position(e.root.Source(e.Location.File).Name, e.Location)
}

// inBrief says in one line what is unchecked, how much of it, and what helps.
func (g uncheckedGroup) inBrief() string {
	first := g[0]
	wording := causeWordings[first.Cause]
	text, help := first.Reason, cmp.Or(wording.help, first.Help)
	subjects := g.subjects()
	where := "at " + first.place()
	if len(g) > 1 {
		where += " and " + prose.Count(len(g)-1, "more place")
	}
	if slices.ContainsFunc(g, func(e sharedUnchecked) bool { return e.Help != first.Help }) {
		help = wording.help
	}
	if wording.many != "" && (len(g) > 1 || len(subjects) > 0) {
		count := cmp.Or(len(subjects), len(g))
		if text = fmt.Sprintf(wording.many, count); count == 1 {
			text = fmt.Sprintf(wording.one, count)
		}
		if where = "the first at " + first.place(); len(subjects) > 0 {
			where = nameSome(subjects)
		}
	}
	if first.Location.File != "" {
		text += " (" + where + ")"
	}
	if help != "" {
		text += "; " + help
	}
	return text
}

// subjects returns what the entries say is missing, each once.
func (g uncheckedGroup) subjects() []string {
	var subjects []string
	for _, entry := range g {
		if entry.Subject != "" {
			subjects = append(subjects, entry.Subject)
		}
	}
	slices.Sort(subjects)
	return slices.Compact(subjects)
}

func nameSome(names []string) string {
	if len(names) <= maxSubjects+1 {
		return prose.Codes(names)
	}
	var shown []string
	for _, name := range names[:maxSubjects] {
		shown = append(shown, "`"+name+"`")
	}
	return prose.List(append(shown, fmt.Sprintf("%d more", len(names)-maxSubjects)))
}
