package cycle

import (
	"fmt"
	"slices"

	"firstapply/internal/finding"
	"firstapply/internal/order"
	"firstapply/internal/project"
	"firstapply/internal/rule"
)

// betweenRoots reports a loop of roots. It stands on the need that is easiest to give up: one that passes
// no value, if there is one.
func betweenRoots(p *project.Project, dir string) rule.Result {
	loop := p.Loop(dir)
	if loop == nil {
		return rule.Result{}
	}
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
