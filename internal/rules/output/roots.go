package output

import (
	"fmt"
	"strings"

	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/project"
	"firstapply/internal/rule"
	"firstapply/internal/terragrunt"
)

// betweenRoots reports the outputs that a root reads and the roots before it lack.
func betweenRoots(p *project.Project, root project.Root) rule.Result {
	var result rule.Result
	if unit := p.Units.Unit(root.Dir); unit != nil {
		result = betweenUnits(p, unit)
	}
	for _, link := range p.Links(root) {
		result.Findings = append(result.Findings, absentFromState(p, link)...)
	}
	return result
}

func betweenUnits(p *project.Project, unit *terragrunt.Unit) rule.Result {
	type key struct{ dependency, output string }
	var (
		result  rule.Result
		order   []key
		absent  = map[key][]terragrunt.OutputUse{}
		skipped = map[string]bool{}
	)
	for _, use := range unit.OutputUses {
		switch module := p.Module(project.RootOf(use.Need.Earlier)); {
		case module == nil && !skipped[use.Need.Why.Block]:
			skipped[use.Need.Why.Block] = true
			result.Unchecked = append(result.Unchecked, finding.Unchecked{
				Reason:   "the names of a dependency's outputs are not checked, since its module could not be read in full",
				Help:     "check that unit to see why",
				Location: finding.At(use.Need.Why.At),
			})
		case module == nil || module.Outputs.Get(use.Output) != nil || use.Mocked && len(module.Outputs.All()) == 0:
		default:
			k := key{use.Need.Why.Block, use.Output}
			if absent[k] == nil {
				order = append(order, k)
			}
			absent[k] = append(absent[k], use)
		}
	}
	for _, k := range order {
		result.Findings = append(result.Findings, absentUnitOutput(absent[k], p.Module(project.RootOf(absent[k][0].Need.Earlier))))
	}
	return result
}

func absentUnitOutput(uses []terragrunt.OutputUse, module *config.Module) finding.Finding {
	first := uses[0]
	address := project.Address(first.Need)
	found := finding.Finding{
		Severity: finding.Error, Address: address,
		Message:  fmt.Sprintf("the unit `%s` has no output named `%s`", first.Need.Earlier.Root, first.Output),
		Location: finding.At(first.Range), Label: "no such output",
		Help: Advice(module, first.Output),
		Trace: []finding.Step{{
			Message: fmt.Sprintf("`%s` is `%s`", address, first.Need.Earlier.Root), Address: address, Location: finding.At(first.Need.Why.At),
		}},
	}
	if first.InMocks {
		found.Help += "\n`mock_outputs` has this name, which hides the fault only until the other unit is applied"
	}
	for _, use := range uses[1:] {
		found.Trace = append(found.Trace, finding.Step{Message: "it is read here too", Address: address, Location: finding.At(use.Range)})
	}
	if nearest := nearestOutputs(module, first.Output); len(nearest) == 1 && !first.InMocks {
		found.Fixes = renameUnitOutput(uses, nearest[0])
	}
	return found
}

// renameUnitOutput is only for a name that has no mock, which would need renaming too.
func renameUnitOutput(uses []terragrunt.OutputUse, name string) []finding.Fix {
	fix := finding.Fix{Title: "use the output `" + name + "`"}
	for _, use := range uses {
		if strings.HasSuffix(use.Step.Filename, ".json") {
			return nil
		}
		fix.Edits = append(fix.Edits, finding.Edit{Location: finding.At(use.Step), Text: "." + name})
	}
	return []finding.Fix{fix}
}
