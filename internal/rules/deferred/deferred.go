// Package deferred reports the reads that are postponed until the apply, and what that does to deployed objects.
package deferred

import (
	"fmt"
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/rule"
	"firstapply/internal/state"
	"firstapply/internal/trace"
)

// Read is the rule `deferred-read`.
var Read = rule.Rule{
	Name: "deferred-read", Severity: finding.Warning,
	Summary: "A read is postponed until the apply, so an unrelated change replaces or updates an object.",
	InRoot:  deferredRead,
}

// postponedRead is a data source that this run reads only during the apply.
type postponedRead struct {
	data    *eval.Instance
	reading eval.Reading
	// disturbed holds the deployed resources that will show a change because of it.
	disturbed []*graph.Node
}

// deferredRead reports each depends_on once: by what it does in this run, or else by what it can do in another.
func deferredRead(a *analysis.Analysis) rule.Result {
	var result rule.Result
	reported := map[*config.Argument]bool{}
	report := func(a *analysis.Analysis, now bool) {
		for _, read := range replacingReads(a) {
			if list := read.source.Reading.Edge.Argument; !reported[list] {
				reported[list] = true
				result.Findings = append(result.Findings, read.finding(a, now))
			}
		}
	}
	if a.Plan.Deployment() != nil {
		report(a, true)
		result.Findings = append(result.Findings, postponedNow(a, reported)...)
	}
	report(a.FromNothing(), false)
	return result
}

// postponedNow notes the reads that a run on a deployed root postpones, but for those behind some depends_on lists.
func postponedNow(a *analysis.Analysis, except map[*config.Argument]bool) []finding.Finding {
	var reads []*postponedRead
	byNode := map[*graph.Node]*postponedRead{}
	for _, node := range a.Graph.Resources() {
		if node.Resource.Mode != config.Data || node.Resource.Check != nil {
			continue
		}
		verdict := eval.Judge(a.Plan, func() (eval.Outcome, *postponedRead) { return firstPostponed(a, node) })
		if verdict.Outcome == eval.Fails && !except[verdict.Evidence.reading.Edge.Argument] {
			reads, byNode[node] = append(reads, verdict.Evidence), verdict.Evidence
		}
	}
	if len(reads) > 0 {
		noteDisturbed(a, byNode)
	}
	var notes []finding.Finding
	for _, read := range reads {
		wasRead := read.data.Object() != nil || a.Plan.Deployment().Snapshot == nil
		if len(read.disturbed) > 0 || wasRead && read.reading.Why != eval.UnknownArgument {
			notes = append(notes, read.finding())
		}
	}
	return notes
}

func firstPostponed(a *analysis.Analysis, node *graph.Node) (eval.Outcome, *postponedRead) {
	for _, instance := range a.Plan.Instances(node) {
		if reading := instance.Reading(); reading.When == eval.DuringApply && instance.Certain() {
			return eval.Fails, &postponedRead{data: instance, reading: reading}
		}
	}
	return eval.Passes, nil
}

// noteDisturbed finds the deployed resources with an argument that a postponed read makes unknown.
func noteDisturbed(a *analysis.Analysis, reads map[*graph.Node]*postponedRead) {
	for _, node := range a.Graph.Resources() {
		if node.Resource.Mode != config.Managed {
			continue
		}
		for _, instance := range a.Plan.Instances(node) {
			if action := instance.Change().Action; action != state.Update && action != state.Replace {
				continue
			}
			for _, source := range sourcesOfArguments(instance) {
				if source.Kind != eval.Postponed {
					continue
				}
				if read := reads[source.Instance.Node]; read != nil && !slices.Contains(read.disturbed, node) {
					read.disturbed = append(read.disturbed, node)
				}
			}
		}
	}
}

func sourcesOfArguments(instance *eval.Instance) []*eval.Origin {
	var sources []*eval.Origin
	for _, setting := range instance.Body().Leaves() {
		if origin := eval.CertainOrigin(setting.Value); origin != nil {
			sources = append(sources, origin.Sources()...)
		}
	}
	return sources
}

func (r *postponedRead) finding() finding.Finding {
	node := r.data.Node
	found := finding.Finding{Severity: finding.Note, Address: node.Address(), Subject: node.Subject(), Label: "postpones the read until the apply"}
	var history trace.History
	at, cause := r.reading.Edge.Range, ""
	module := node.Module
	if r.reading.Why == eval.UnknownArgument {
		history = trace.Of(r.reading.Unknown)
		at, _ = history.Place(module, node.Range)
		cause = "an argument comes from " + history.Source
		found.Help = "expect these changes to come to nothing during the apply, unless the new value changes what is read"
	} else {
		step := trace.Postponement(r.data, r.reading)
		if awaited := r.reading.Awaited; awaited != nil {
			history.Add(trace.ChangeStep(awaited, awaited.Change()))
		}
		history.Add(step)
		if at.Filename == "" || r.reading.Why == eval.CustomCondition {
			at = node.Range
		} else {
			module = r.reading.Edge.From.Module
		}
		for ; module.Downloaded; module = module.Parent {
			at = module.Call.Header
		}
		cause = fmt.Sprintf("%s makes it wait for `%s`", reasonName(r.reading.Why), r.reading.AwaitedBlock())
		found.Help = trace.PostponementAdvice(r.reading.Why)
	}
	history.Add(finding.Step{Message: "is read during the apply, so its results are unknown in the plan", Address: found.Address, Location: finding.At(node.Range)})
	effect := "what uses it"
	for i, disturbed := range r.disturbed {
		if i == 0 {
			effect = "`" + disturbed.Address() + "`"
		} else {
			effect = fmt.Sprintf("`%s` and %d more", r.disturbed[0].Address(), i)
		}
		step := trace.UseStep(disturbed, "shows `(known after apply)` for a value that may not change")
		step.OneOf = "block"
		history.Add(step)
	}
	found.Say(finding.Words("this run postpones "), trace.Name(node),
		finding.Clause{Text: " because " + cause, Apart: "it is postponed because " + cause},
		finding.Detail(", so ", effect+" will show changes that may not be real"))
	found.Location, found.Trace = finding.At(at), history.Steps
	return found
}

func reasonName(why eval.Reason) string {
	switch why {
	case eval.OwnDependsOn:
		return "its `depends_on`"
	case eval.CallDependsOn:
		return "`depends_on` on a module call around it"
	case eval.WholeModule:
		return "a reference to a whole module that has `depends_on`"
	case eval.CustomCondition:
		return "its condition"
	}
	return "a direct reference"
}
