package output

import (
	"fmt"
	"slices"
	"strings"

	"firstapply/internal/backend"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/order"
	"firstapply/internal/project"
)

// absentFromState reports the outputs that are read from a state, and that the root which writes it lacks.
func absentFromState(p *project.Project, link project.Link) (findings []finding.Finding) {
	if !link.Complete || len(link.Needs) == 0 || len(link.Uses) == 0 {
		return nil
	}
	need := link.Needs[0]
	// With instances that read several roots, a reference may be meant for any of them.
	if slices.ContainsFunc(link.Needs, func(other order.Need) bool { return other.Earlier.Root != need.Earlier.Root }) {
		return nil
	}
	module := p.Module(project.RootOf(need.Earlier))
	reported := map[string]bool{}
	for _, use := range link.Uses {
		if module == nil || module.Outputs.Get(use.Output) != nil || reported[use.Output] {
			continue
		}
		reported[use.Output] = true
		uses := slices.DeleteFunc(
			slices.Clone(link.Uses),
			func(other backend.Use) bool { return other.Output != use.Output },
		)
		findings = append(findings, absentStateOutput(need, uses, module))
	}
	return findings
}

func absentStateOutput(need order.Need, uses []backend.Use, module *config.Module) finding.Finding {
	first, address := uses[0], project.Address(need)
	found := finding.Finding{
		Severity: finding.Error, Address: address,
		Message:  fmt.Sprintf("the root `%s` has no output named `%s`", need.Earlier.Root, first.Output),
		Location: finding.At(first.Range), Label: "no such output",
		Help: Advice(module, first.Output),
		Trace: []finding.Step{
			{
				Message: fmt.Sprintf(
					"`%s` reads the state of `%s`",
					address,
					need.Earlier.Root,
				),
				Address:  address,
				Location: finding.At(need.Why.At),
			},
		},
	}
	if !need.Always {
		found.Severity = finding.Warning
		found.Trace[0].Message += ", as far as its settings are known"
	}
	nearest := nearestOutputs(module, first.Output)
	var fix finding.Fix
	for i, use := range uses {
		if i > 0 {
			found.Trace = append(
				found.Trace,
				finding.Step{Message: "it is read here too", Address: address, Location: finding.At(use.Range)},
			)
		}
		if len(nearest) == 1 && !strings.HasSuffix(use.Step.Filename, ".json") {
			fix.Title = "use the output `" + nearest[0] + "`"
			fix.Edits = append(fix.Edits, finding.Edit{Location: finding.At(use.Step), Text: "." + nearest[0]})
		}
	}
	if len(fix.Edits) == len(uses) {
		found.Fixes = []finding.Fix{fix}
	}
	return found
}
