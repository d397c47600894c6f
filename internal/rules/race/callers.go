package race

import (
	"fmt"
	"strings"

	"firstapply/internal/analysis"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order/naming"
	"firstapply/internal/trace"
)

// inputReadFindings reports the reads of a module that fail for a caller who creates what they look up.
func inputReadFindings(a *analysis.Analysis) []finding.Finding {
	var findings []finding.Finding
	for _, read := range naming.InputReads(a) {
		lookup := read.Lookup.Address()
		found := finding.Finding{
			Severity: finding.Warning,
			Address:  lookup, Subject: read.Lookup.Subject(),
			Location: finding.At(read.Setting.Expr.Range()),
			Label:    "the plan knows a name before its object exists",
			Help: "take the attributes that you need as inputs, and drop the lookup\n" +
				"or, if no `count`, `for_each` or provider uses its result, make it wait for what the caller passes:\n" +
				"  depends_on = [" + nearestVariable(read) + "]",
		}
		found.Say(finding.Words("the plan will stop for a caller who creates the `%s` that `%s` names", read.Object.Type, read.Input),
			finding.Detail(": ", fmt.Sprintf("`%s` is read first, and fails with %s", lookup, serviceError(read.Object.Error))))
		findings = append(findings, found)
	}
	return findings
}

// nearestVariable returns the variable of the lookup's own module through which the name arrives.
func nearestVariable(read naming.InputRead) string {
	name := "var." + read.Input[:strings.IndexAny(read.Input+".", ".[")]
	for node := range graph.Upstream(graph.Reads, read.Lookup) {
		if node.Kind != graph.Variable || node.Module != read.Lookup.Module {
			continue
		}
		for source := range graph.Upstream(graph.Reads, node) {
			if source.Address() == name {
				return node.LocalAddress()
			}
		}
	}
	return name
}

// earlyOutputFindings reports the outputs of a module that hand over a name without waiting for its object.
func earlyOutputFindings(a *analysis.Analysis) []finding.Finding {
	var findings []finding.Finding
	for _, early := range naming.EarlyOutputs(a) {
		output, creator := early.Output.Address(), early.Creator.Address()
		at := finding.At(early.Output.Definition().Expr.Range())
		awaited := early.Creator.Resource.Address
		for m := early.Creator.Module; m.Parent != nil; m = m.Parent {
			awaited = "module." + m.Call.Name
		}
		found := finding.Finding{
			Severity: finding.Warning,
			Address:  output, Subject: early.Output.Subject(),
			Location: at, Label: "repeats the name, which orders nothing",
			Trace: []finding.Step{{
				Message: fmt.Sprintf("`%s` creates it, with the same `%s`", creator, argumentName(early.Counterpart)),
				Address: creator, Location: finding.At(early.Counterpart.Expr.Range()),
			}},
			Links: []finding.Link{{From: output, To: creator, Role: finding.Missing, Location: at}},
			Help:  fmt.Sprintf("take the value from `%s`, or add to the output:\n  depends_on = [%s]", awaited, awaited),
		}
		found.Say(finding.Words("`%s` names ", output), trace.Name(early.Creator), finding.Words(" but does not wait for it"),
			finding.Detail(", so ", "what a caller makes of it can fail with "+serviceError(early.Object.Error)))
		findings = append(findings, found)
	}
	return findings
}
