package race

import (
	"fmt"

	"firstapply/internal/analysis"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order"
	"firstapply/internal/order/kinds"
	"firstapply/internal/prose"
	"firstapply/internal/trace"
)

// unplannableFindings reports, once for each block that defines kinds, the custom resources whose plan needs them.
func unplannableFindings(a *analysis.Analysis) (findings []finding.Finding) {
	all := kinds.Unplannable(a)
	var definers []*graph.Node
	byDefiner := map[*graph.Node][]order.Need{}
	for _, need := range all {
		switch known := byDefiner[need.Earlier.Node]; {
		case known == nil:
			definers = append(definers, need.Earlier.Node)
		case need.Always && !known[0].Always:
			known[0], need = need, known[0] // The surest one leads.
		}
		byDefiner[need.Earlier.Node] = append(byDefiner[need.Earlier.Node], need)
	}
	for _, definer := range definers {
		found := unplannableFinding(byDefiner[definer])
		found.Help = "apply the object with a type that asks for its kind only when it is created, " +
			"such as a chart or `kubectl_manifest`, and make that wait for `" + definer.Address() + "`"
		split := finding.Command{
			Program:   "firstapply split",
			Arguments: []finding.Argument{{Value: a.Config.Root.Dir}, {Flag: "--out ", Value: "stages"}},
		}
		found.Help += "\nor move it to a root of its own, applied after this one:" + found.Offer(split)
		findings = append(findings, found)
	}
	return findings
}

func unplannableFinding(needs []order.Need) finding.Finding {
	first := needs[0]
	severity, opening := planStops(first.Always)
	defines := "defines"
	if first.Why.Unlikely {
		opening, defines = "the plan may stop", "seems to define"
	}
	user, definer := first.Later.Address(), first.Earlier.Address()
	at, _ := editablePlace(first.Later.Node, first.Later.Resource.Header)
	found := finding.Finding{
		Severity: severity, Address: user, Subject: first.Later.Subject(), Location: finding.At(at),
		Label: "looked up during the plan, whatever it waits for",
		Trace: []finding.Step{{
			Message: fmt.Sprintf("`%s` %s %s", definer, defines, first.Why.Because), Address: definer,
			Location: finding.At(first.Earlier.Range),
		}},
	}
	for i, need := range needs {
		at := finding.At(need.Later.Range)
		found.Links = append(found.Links, finding.Link{
			From: need.Later.Address(), To: definer, Role: finding.Missing, Location: at,
		})
		if i > 0 {
			message := fmt.Sprintf("`%s` needs %s from it too", need.Later.Address(), need.Why.Because)
			step := finding.Step{Message: message, Address: need.Later.Address(), Location: at, OneOf: "block"}
			found.Trace = append(found.Trace, step)
		}
	}
	late, fails := defines+" only in the apply", "fails with `"+first.Why.Error+"`"
	found.Say(finding.Words("%s: ", opening), trace.Name(first.Later.Node),
		finding.Words(" asks the cluster for %s", first.Why.Because),
		finding.Clause{Text: ", which `" + definer + "` " + late, Short: " too early", Apart: "that is what `" + definer + "` " + late},
		finding.Clause{Text: ", and " + fails, Apart: "the plan " + fails})
	if len(needs) > 1 {
		found.Append(finding.Detail("; ", "the same goes for "+prose.Count(len(needs)-1, "more block")))
	}
	return found
}
