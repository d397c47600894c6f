package cycle

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"firstapply/internal/finding"
	"firstapply/internal/order"
	"firstapply/internal/project"
	"firstapply/internal/rule"
)

// betweenRoots reports a loop of roots.
func betweenRoots(p *project.Project, root project.Root) rule.Result {
	if loop := p.StatedLoop(root.Dir); loop != nil {
		return loopOfUnits(p, loop)
	}
	// A root that reads no state is spared the search. Some other root of its loop does, and reports it.
	if len(p.Links(root)) == 0 {
		return rule.Result{}
	}
	if loop := project.Loop(root, p.Needs); loop != nil {
		return rule.Result{Findings: []finding.Finding{ring(p, loop)}}
	}
	return rule.Result{}
}

// ring stands on the read that takes the fewest outputs, which is the easiest to give up. It is a warning,
// since roots that were built step by step live with it.
func ring(p *project.Project, loop []order.Need) finding.Finding {
	outputs := func(need order.Need) int {
		for _, link := range p.Links(project.RootOf(need.Later)) {
			if need.Why.Link == order.Read && link.At == need.Why.At {
				return len(link.Uses)
			}
		}
		return math.MaxInt
	}
	first := slices.MinFunc(loop, func(a, b order.Need) int { return cmp.Compare(outputs(a), outputs(b)) })
	cut := slices.IndexFunc(loop, func(need order.Need) bool { return need.Later == first.Later })
	found := finding.Finding{
		Severity: finding.Warning, Address: project.Address(first), Location: finding.At(first.Why.At), Label: "closes the ring",
		Message: fmt.Sprintf("ring of roots: `%s` reads the state of `%s`, which leads back to it, so none of them applies from nothing",
			first.Later.Root, first.Earlier.Root),
		Help: fmt.Sprintf("move what `%s` takes from `%s`, or what uses it, into a root of its own\n"+
			"or pass the value in a variable, if it is known beforehand", first.Later.Root, first.Earlier.Root),
	}
	for _, need := range slices.Concat(loop[cut:], loop[:cut]) {
		found.Trace = append(found.Trace, finding.Step{Message: project.Describe(need), Address: project.Address(need), Location: finding.At(need.Why.At)})
	}
	return found
}

// loopOfUnits stands on the need that is easiest to give up: one that passes no value, if there is one.
func loopOfUnits(p *project.Project, loop []order.Need) rule.Result {
	carriesValues := func(need order.Need) bool { return p.Units.Unit(need.Later.Root).ReadsOutputs(need) }
	cut := max(0, slices.IndexFunc(loop, func(need order.Need) bool { return !carriesValues(need) }))
	loop = slices.Concat(loop[cut:], loop[:cut])
	first := loop[0]
	found := finding.Finding{
		Severity: finding.Error, Address: project.Address(first),
		Message:  fmt.Sprintf("dependency cycle between units: `%s` waits for `%s`, which leads back to it", first.Later.Root, first.Earlier.Root),
		Location: finding.At(first.Why.At), Label: "closes the loop",
		Help: "each of these units takes a value from the next, and mocks do not break the loop\n" +
			"move what two of them need from each other into a unit of its own, and let both depend on that",
	}
	switch {
	case len(loop) == 1:
		found.Message = fmt.Sprintf("dependency cycle between units: `%s` waits for itself", first.Later.Root)
		found.Help = "name another unit here; if the line is in an included file, this unit must not include it"
	case !carriesValues(first):
		found.Help = fmt.Sprintf("`%s` reads no output through this line, so remove it unless the order matters\n"+
			"if it does, move the part that has to come later into a unit of its own", first.Later.Root)
	}
	for _, need := range loop {
		found.Trace = append(found.Trace, finding.Step{
			Message: fmt.Sprintf("`%s` waits for `%s`", need.Later.Root, need.Earlier.Root), Address: project.Address(need), Location: finding.At(need.Why.At),
		})
	}
	return rule.Result{Findings: []finding.Finding{found}}
}
