package report

import (
	"fmt"
	"slices"
	"strings"

	"firstapply/internal/check"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/prose"
)

// writeSummary prints nothing if no root was checked: the errors say all there is to say.
func (r *Report) writeSummary(p *printer, findings []sharedFinding, unchecked int) {
	var broken, ignored, baselined, inherited int
	var engines, withoutFacts []string
	for _, root := range r.Roots {
		ignored, baselined = ignored+root.Ignored, baselined+root.Baselined
		inherited += root.Inherited
		if root.Err != nil {
			broken++
			continue
		}
		for _, e := range []engine.Engine{root.Engine, root.Twin} {
			if e.Kind != "" && !slices.Contains(engines, e.String()) {
				engines = append(engines, e.String())
			}
		}
		for _, source := range root.WithoutOrderFacts {
			withoutFacts = append(withoutFacts, Printable(string(source)))
		}
	}
	if broken == len(r.Roots) {
		return
	}
	verdict, colour := tally(findings)
	scope := fmt.Sprintf("%s (%s)", r.checkedRoots(), strings.Join(engines, ", "))
	if slices.ContainsFunc(r.Roots, func(root *check.Result) bool { return root.Deployed }) {
		scope = "the next run of " + scope
	}
	if len(findings) == 0 && unchecked+broken > 0 {
		scope, colour = "what could be checked of "+scope, cyan
	}
	parts := []string{p.paint(colour, verdict) + " in " + scope}
	add := func(n int, text string) {
		if n > 0 {
			parts = append(parts, text)
		}
	}
	if unchecked > 1 && !r.ListUnchecked {
		add(unchecked, prose.Count(unchecked, "part")+" unchecked (`check --list-unchecked` lists them)")
	} else {
		add(unchecked, prose.Count(unchecked, "part")+" unchecked")
	}
	add(broken, prose.Count(broken, "root")+" could not be checked")
	add(ignored, fmt.Sprintf("%d ignored", ignored))
	add(baselined, fmt.Sprintf("%d in the baseline", baselined))
	add(inherited, fmt.Sprintf("%d from before the change", inherited))
	p.line("%s", strings.Join(parts, "; "))
	if slices.Sort(withoutFacts); len(withoutFacts) > 0 {
		p.line("the catalog has no facts about order for %s, so races there may be missed",
			nameSome(slices.Compact(withoutFacts)))
	}
	if offer := fixOffer(findings); offer != "" {
		p.line("%s", offer)
	}
}

// checkedRoots counts the roots that could be checked, and their environments.
func (r *Report) checkedRoots() string {
	dirs, environments := map[string]bool{}, map[string]bool{}
	for _, root := range r.Roots {
		if root.Err == nil {
			dirs[root.Path], environments[root.Environment] = true, true
		}
	}
	if delete(environments, ""); len(environments) > 0 {
		return prose.Count(len(dirs), "root") + " and " + prose.Count(len(environments), "environment")
	}
	return prose.Count(len(dirs), "root")
}

// tally counts findings by severity, and returns the colour of the gravest.
func tally(findings []sharedFinding) (string, style) {
	counts := map[finding.Severity]int{}
	for _, f := range findings {
		counts[f.Severity]++
	}
	present := slices.DeleteFunc([]finding.Severity{finding.Error, finding.Warning, finding.Note},
		func(severity finding.Severity) bool { return counts[severity] == 0 })
	if len(present) == 0 {
		return "no findings", green
	}
	var parts []string
	for _, severity := range present {
		parts = append(parts, prose.Count(counts[severity], string(severity)))
	}
	return prose.List(parts), styleOf(present[0])
}

// fixOffer says how many findings each mode of `fix` has a remedy for.
func fixOffer(findings []sharedFinding) string {
	var safe, unsafe int
	for _, f := range findings {
		fixes := f.root.EditableFixes(f.Finding)
		if slices.ContainsFunc(fixes, func(fix finding.Fix) bool { return fix.Safe }) {
			safe++
		} else if len(fixes) > 0 {
			unsafe++
		}
	}
	switch {
	case safe > 0 && unsafe > 0:
		return fmt.Sprintf("`firstapply fix` can mend %s, and `firstapply fix --unsafe` %d more", prose.Count(safe, "finding"), unsafe)
	case safe > 0:
		return "`firstapply fix` can mend " + prose.Count(safe, "finding")
	case unsafe > 0:
		return "`firstapply fix --unsafe` can mend " + prose.Count(unsafe, "finding")
	}
	return ""
}
