package unknown

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/trace"
)

// uncountableOutputs reports the outputs of a module that list the ids of its objects, and that needlessly
// lose the length of the list. Callers count such lists.
func uncountableOutputs(a *analysis.Analysis) []finding.Finding {
	if !a.Config.AsModule {
		return nil
	}
	var findings []finding.Finding
	for _, output := range a.Config.Root.Outputs.All() {
		node := a.Graph.Find(a.Config.Root, graph.Output, output.Name)
		if a.Graph.Blocked(node) {
			continue
		}
		value := a.Plan.Root().Output(output)
		if value.IsKnown() || !eval.OriginOf(value).Certain() {
			continue
		}
		history := trace.Of(eval.OriginOf(value))
		source, loss := history.Path[0], history.LastLoss(eval.LostInTry, eval.LostInFunction)
		isID := source.Kind == eval.Created && source.Name == "id"
		if !isID || loss == nil || loss.Module.Downloaded || !losesList(a, output, loss) {
			continue
		}
		findings = append(findings, finding.Finding{
			Severity: finding.Warning,
			Message: fmt.Sprintf("the plan will stop for a caller who counts `%s`: "+
				"`%s()` hides how many ids it holds until apply",
				node.Address(), loss.Name),
			Address: node.Address(), Subject: node.Subject(),
			Location: finding.At(loss.Range), Label: "forgets the length",
			Trace: history.Steps,
			Help:  "leave out `" + loss.Name + "()`: a splat, or a conditional that tests a `length()`, keeps the length",
		})
	}
	return findings
}

// losesList reports whether an output would be a list of known length, but for one call.
func losesList(a *analysis.Analysis, output *config.Output, loss *eval.Origin) bool {
	isList := func(ty cty.Type) bool { return ty.IsListType() || ty.IsTupleType() }
	if loss.Kind == eval.LostInTry {
		kept := a.Plan.WithoutTry(loss).Root().Output(output)
		return kept.IsKnown() && isList(kept.Type())
	}
	tidies := slices.Contains([]string{"compact", "distinct", "sort"}, loss.Name)
	return tidies && isList(a.Plan.Root().Output(output).Type())
}
