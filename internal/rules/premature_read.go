package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/order"
)

// prematureReads reports what the plan reads although the same run has yet to create it.
func prematureReads(a *Analysis) Result {
	finder := order.NewFinder(a.Config, a.Graph, a.Plan, a.Catalog)
	var result Result
	mend := newLinkMender(a)
	for _, group := range groupLinks(a, finder.Links(config.Data)) {
		if group.DuringPlan {
			result.Findings = append(result.Findings, lookupFinding(mend, group))
		}
	}
	for _, read := range finder.FileReads() {
		result.Findings = append(result.Findings, fileFinding(mend, read))
	}
	return result
}

// planStops returns the severity of a read, and the words that open its message.
func planStops(always bool) (finding.Severity, string) {
	if always {
		return finding.Error, "the plan will stop"
	}
	return finding.Warning, "the plan will stop for some inputs"
}

func lookupFinding(mend *linkMender, group *linkGroup) finding.Finding {
	severity, opening := planStops(group.Always)
	user, creator := group.User.Address(), group.Creator.Address()
	found := finding.Finding{
		Severity: severity,
		Message:  fmt.Sprintf("%s: `%s` is read before `%s` is created, and fails with %s", opening, user, creator, serviceError(group.Error)),
		Address:  user,
		Location: finding.At(group.at),
		Label:    "looked up during the plan",
		Trace:    group.trace(),
		Links:    group.missingLinks(),
	}
	found.Help, found.Fixes = mend.order(group)
	if group.User.Resource.Type == group.Creator.Resource.Type {
		found.Help = fmt.Sprintf("use the attributes of `%s` and drop the lookup, or else %s", creator, found.Help)
	}
	if mend.Graph.Reaches(group.User, group.Creator) {
		found.Help += "\na value that arrives through a local, a variable or an output does not postpone a read"
	}
	return found
}

func fileFinding(mend *linkMender, read order.FileRead) finding.Finding {
	severity, opening := planStops(read.Always)
	writer := read.Writer.Address()
	found := finding.Finding{
		Severity: severity,
		Message:  fmt.Sprintf("%s: a function reads the file that `%s` has yet to write", opening, writer),
		Address:  writer,
		Location: finding.At(read.Call.Range),
		Label:    "runs during the plan, whatever it waits for",
		Help: fmt.Sprintf("use the content or a checksum that `%s` exports, or read the file with a data source that has:\n  depends_on = [%s]",
			writer, read.Writer.Resource.Address),
	}
	if call, reference := fileReplacement(mend.Analysis, read); reference != "" {
		found.Help = fmt.Sprintf("take the value from the block that writes the file:\n  %s", reference)
		// The file on a deployed machine may have been changed since it was written.
		found.Fixes = mend.editor.fix("use `"+reference+"`", false, replacement(call.Range(), reference))
	}
	if read.Call.Module != nil {
		if outermost := downloadedAround(read.Call.Module); outermost != nil {
			found.Trace = append(found.Trace, finding.Step{Message: "reads the file during the plan", Location: found.Location})
			found.Location, found.Label = finding.At(outermost.Call.Header), "reads the file during the plan"
		}
	}
	step := finding.Step{Message: "the file is written later in the run", Address: writer, Location: finding.At(read.Path.Expr.Range())}
	found.Trace = append(found.Trace, step)
	return found
}

// fileReplacement returns a call with the attribute of the file's writer that can stand in for it, or "".
func fileReplacement(a *Analysis, read order.FileRead) (*hclsyntax.FunctionCallExpr, string) {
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
