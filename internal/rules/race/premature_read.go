package race

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/finding"
	"firstapply/internal/order"
	"firstapply/internal/order/naming"
	"firstapply/internal/rule"
	"firstapply/internal/trace"
)

// PrematureRead is the rule `premature-read`.
var PrematureRead = rule.Rule{
	Name: "premature-read", Severity: finding.Error,
	Summary: "The plan reads something that the same run has yet to create.",
	InRoot:  prematureReads,
	Stops:   prematureStops,
}

// prematureReads reports what the plan reads although the same run has yet to create it.
func prematureReads(a *analysis.Analysis) rule.Result {
	reads := slices.DeleteFunc(hazardsOf(a, inApply), func(h hazard) bool { return h.Later.IsManaged() && h.Phase != order.Plan })
	var result rule.Result
	mend := newMender(a)
	for _, group := range causesOf(a, reads) {
		switch {
		case group.Why.FindsNothing:
			result.Findings = append(result.Findings, searchFinding(mend, group))
		case group.Phase == order.Plan:
			result.Findings = append(result.Findings, lookupFinding(mend, group))
		}
	}
	result.Findings = append(result.Findings, unplannableFindings(a)...)
	for _, read := range naming.FileReads(a) {
		result.Findings = append(result.Findings, fileFinding(mend, read))
	}
	result.Findings = append(result.Findings, inputReadFindings(a)...)
	return result
}

// planStops returns the severity of a read, and the words that open its message.
func planStops(always bool) (finding.Severity, string) {
	if always {
		return finding.Error, "the plan will stop"
	}
	return finding.Warning, "the plan will stop for some inputs"
}

func lookupFinding(mend *mender, group *cause) finding.Finding {
	severity, opening := planStops(group.Always)
	user, creator := group.Later.Address(), group.Earlier.Address()
	found := finding.Finding{
		Severity: severity,
		Address:  user, Subject: group.Later.Subject(),
		Location: finding.At(group.at),
		Label:    "looked up during the plan",
		Trace:    group.steps(),
		Links:    group.missingLinks(),
	}
	fails := "fails with " + serviceError(group.Why.Error)
	found.Say(finding.Words("%s: ", opening), trace.Name(group.Later.Node), finding.Words(" is read before "),
		trace.Name(group.Earlier.Node), finding.Words(" is created"),
		finding.Clause{Text: ", and " + fails, Apart: "the read " + fails})
	if lacking := naming.Lacking(mend.Analysis, group.Need); lacking != "" {
		found.Help = fmt.Sprintf("this root has no `%s` for `%s`, so `depends_on` would only move the failure into the apply\n"+
			"add one and use its attributes, or have an earlier run create and fill `%[2]s`", lacking, creator)
		return found
	}
	found.Help, found.Fixes = mend.wait(group)
	if group.Later.Resource.Type == group.Earlier.Resource.Type {
		found.Help = fmt.Sprintf("use the attributes of `%s` and drop the lookup, or else %s", creator, found.Help)
	}
	if mend.Graph.Reaches(group.Later.Node, group.Earlier.Node) {
		found.Help += "\na value that arrives through a local, a variable or an output does not postpone a read"
	}
	return found
}

// searchFinding tells of a search that passes too early, and so hands on a result that is short.
func searchFinding(mend *mender, group *cause) finding.Finding {
	found := lookupFinding(mend, group)
	search, creator, words := trace.Name(group.Later.Node), trace.Name(group.Earlier.Node), finding.Words
	found.Severity = group.severity
	if group.Phase == order.Plan {
		found.Say(search, words(" searches before "), creator, words(" is created"),
			finding.Detail(", so ", "the plan passes with a result that lacks it"))
	} else {
		consequence := finding.Detail(", so ", "its result can lack it")
		if group.severity == finding.Note {
			consequence = finding.Detail("; ", group.whyOnlyANote())
		}
		found.Say(search, words(" searches for "), creator, words(" but does not wait for it"), consequence)
		found.Label = "looked up during the apply, as soon as its own arguments are known"
	}
	if group.Why.Link != order.Installed && group.Later.Resource.Type != group.Earlier.Resource.Type {
		found.Help = fmt.Sprintf("use the attributes of %s and drop the search, or else %s", creator.Text, found.Help)
	}
	return found
}

func fileFinding(mend *mender, read naming.FileRead) finding.Finding {
	severity, opening := planStops(read.Always)
	writer := read.Writer.Address()
	found := finding.Finding{
		Severity: severity,
		Message:  fmt.Sprintf("%s: a function reads the file that `%s` has yet to write", opening, writer),
		Address:  writer, Subject: read.Writer.Subject(),
		Location: finding.At(read.Call.Range),
		Label:    "runs during the plan, whatever it waits for",
		Help: fmt.Sprintf("use the content or a checksum that `%s` exports, or read the file with a data source that has:\n  depends_on = [%s]",
			writer, read.Writer.Resource.Address),
	}
	if call, reference := fileReplacement(mend.Analysis, read); reference != "" {
		found.Help = fmt.Sprintf("take the value from the block that writes the file:\n  %s", reference)
		// The file on a deployed machine may have been changed since it was written.
		found.Fixes = mend.Editor.Fix("use `"+reference+"`", false, edit.Replace(call.Range(), reference))
	}
	if read.Call.Module != nil {
		if outermost := read.Call.Module.OutermostDownloaded(); outermost != nil {
			found.Trace = append(found.Trace, finding.Step{Message: "reads the file during the plan", Location: found.Location})
			found.Location, found.Label = finding.At(outermost.Call.Header), "reads the file during the plan"
		}
	}
	step := finding.Step{Message: "the file is written later in the run", Address: writer, Location: finding.At(read.Path.Expr.Range())}
	found.Trace = append(found.Trace, step)
	return found
}

// fileReplacement returns a call with the attribute of the file's writer that can stand in for it, or "".
func fileReplacement(a *analysis.Analysis, read naming.FileRead) (*hclsyntax.FunctionCallExpr, string) {
	call, isCall := read.Call.Expr.(*hclsyntax.FunctionCallExpr)
	writer, module := read.Writer.Resource, read.Writer.Module
	if !isCall || read.Call.Module != module || module.Downloaded || writer.Repeater() != nil || writer.Range.Overlaps(call.Range()) {
		return nil, ""
	}
	// A path that changes from one instance or element to the next names more than this file.
	if slices.ContainsFunc(call.Variables(), func(t hcl.Traversal) bool {
		kind := config.ParseReference(t).Kind
		return kind != config.ToVariable && kind != config.ToLocal && t.RootName() != "path" && config.ParseReference(t).Name != writer.Address
	}) {
		return nil, ""
	}
	attribute := catalog.FilesOf(writer.Mode, writer.Type).Gives[strings.TrimPrefix(call.Name, "core::")]
	field := a.Catalog.Resource(writer.Provider.Source, writer.Mode, writer.Type).Field(attribute)
	if field == nil || !field.Computed && writer.Body.Argument(attribute) == nil {
		return nil, ""
	}
	return call, writer.Address + "." + attribute
}
