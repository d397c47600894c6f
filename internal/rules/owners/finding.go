package owners

import (
	"fmt"
	"slices"

	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/trace"
)

func (f *finder) findings(clashes []*clash) []finding.Finding {
	var findings []finding.Finding
	for _, c := range clashes {
		findings = append(findings, f.finding(c))
	}
	return findings
}

// finding stands on the first rival, or on the owner where only that is the user's to edit.
func (f *finder) finding(c *clash) finding.Finding {
	isEditable := func(instance *eval.Instance) bool { return !instance.Node.Module.Downloaded }
	rival := c.rivals[max(0, slices.IndexFunc(c.rivals, isEditable))].Node
	found := finding.Finding{
		Severity: finding.Warning, Address: rival.Address(), Subject: rival.Subject(), Label: "undone by the other block",
	}
	found.Say(c.message(rival)...)
	at := rival.Range
	for module := rival.Module; module.Downloaded; module = module.Parent {
		at = module.Call.Header
	}
	if rival.Module.Downloaded && isEditable(c.owner) {
		at, found.Label = c.owner.Locate(c.Argument), "undoes the other block"
	}
	var steps trace.History
	claim := trace.UseStep(c.owner.Node, "sets the "+c.Setting+" as a whole, and removes whatever else it finds")
	claim.Location = finding.At(c.owner.Locate(c.Argument))
	steps.Add(claim)
	for _, other := range c.rivals {
		step := trace.UseStep(other.Node, "sets the "+c.Setting+" of the same object")
		step.OneOf = "block"
		steps.Add(step)
	}
	found.Location, found.Trace = finding.At(at), steps.Steps
	found.Help, found.Fixes = f.mend(c, rival.Address())
	return found
}

func (c *clash) message(rival *graph.Node) []finding.Clause {
	owner, words := trace.Name(c.owner.Node), finding.Words
	clauses := []finding.Clause{owner, words(" and "), trace.Name(rival), words(" both set")}
	if c.owner.Node == rival {
		clauses = []finding.Clause{words("several instances of "), owner, words(" set")}
	}
	clauses = append(clauses, words(" the %s of one object", c.Setting))
	if c.assumption != "" {
		when := " when " + c.assumption
		clauses = append(clauses, finding.Clause{Text: when, Short: " in some runs", Apart: "this holds" + when})
	}
	return append(clauses, finding.Detail(", so ", "each run undoes the last and no plan is ever empty"))
}

func (f *finder) mend(c *clash, rival string) (help string, fixes []finding.Fix) {
	owner := c.owner.Node
	switch {
	case c.EvenUnset:
		help = fmt.Sprintf("leave the %s to `%s`, by adding to `%s`:\n  lifecycle {\n    ignore_changes = [%s]\n  }",
			c.Setting, rival, owner.Address(), c.Argument)
		if owner.Module.Downloaded {
			return "the module's author can " + help, nil
		}
		// Later edits of an argument that is written would no longer be applied.
		isUnset := c.owner.Locate(c.Argument) == owner.Range
		title := fmt.Sprintf("make `%s` ignore changes to `%s`", owner.Address(), c.Argument)
		return help, f.Editor.Fix(title, isUnset, f.Editor.AddToLifecycle(owner.Resource, "ignore_changes", c.Argument)...)
	case c.isAmongEquals():
		return fmt.Sprintf("keep one block for the object, and put all of its %s there", c.Setting), nil
	case c.Argument == "":
		return fmt.Sprintf("move what `%s` sets into `%s`\nor replace `%[2]s` with blocks of the type `%s`, which only add",
			rival, owner.Address(), c.Rival), nil
	}
	return fmt.Sprintf("take `%s` out of `%s`, and write what it holds as blocks of the type `%s`\n"+
		"or move what `%s` sets into `%[1]s`",
		c.Argument, owner.Address(), c.Rival, rival), nil
}
