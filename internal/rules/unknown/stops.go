package unknown

import (
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order/awaited"
	"firstapply/internal/stage"
	"firstapply/internal/trace"
)

// stopsAt returns a function that lists each of some arguments at which the plan stops, or may stop.
func stopsAt(covers func(argument string) bool) func(*analysis.Analysis) []stage.Stop {
	return func(a *analysis.Analysis) (stops []stage.Stop) {
		for _, required := range a.Plan.Requirements() {
			if !covers(required.Argument.Name) {
				continue
			}
			verdict := a.Plan.Decide(required)
			origins := slices.DeleteFunc(
				slices.Clone(verdict.Evidence),
				func(o *eval.Origin) bool { return len(o.Sources()) == 0 },
			)
			switch {
			case verdict.Outcome >= eval.Undecided && len(origins) > 0:
				stops = append(stops, stopOf(required, verdict, origins))
			case verdict.Outcome == eval.Undecided:
				stops = append(stops, doubtAbout(a, required)...)
			}
		}
		return stops
	}
}

// doubtAbout is for an argument that we could not work out. It is known once all that it waits for is applied.
func doubtAbout(a *analysis.Analysis, required *eval.Requirement) []stage.Stop {
	needs := awaited.ByEdges(
		a,
		required.Node,
		func(e graph.Edge) bool { return e.Written() && e.Argument == required.Argument },
	)
	if len(needs) == 0 {
		return nil
	}
	return []stage.Stop{{
		Subject: required.Node.Subject(), Blocks: []*graph.Node{required.Node}, Needs: needs, Doubtful: true,
		Reason: stage.Reason{
			Message: requirementName(
				required,
			) + " may not be known until apply",
			Location: finding.At(required.Expr.Range()),
		},
	}}
}

func stopOf(required *eval.Requirement, verdict eval.Verdict[[]*eval.Origin], origins []*eval.Origin) stage.Stop {
	stop := stage.Stop{
		Subject: required.Node.Subject(), Blocks: []*graph.Node{required.Node},
		Needs: awaited.ByValues(required.Node, origins...), Doubtful: verdict.Outcome == eval.Undecided,
	}
	verb, source := " depends on ", origins[0].Sources()[0]
	if verdict.Outcome != eval.Fails {
		verb = " may depend on "
	}
	for _, origin := range origins {
		if i := slices.IndexFunc(origin.Sources(), (*eval.Origin).Recurs); i >= 0 {
			source = origin.Sources()[i]
		}
	}
	at, _ := trace.Of(origins[0]).Place(required.Module, required.Expr.Range())
	stop.Location = finding.At(at)
	stop.Message = requirementName(required) + verb + trace.SourceName(source) + ", which is not known until apply"
	return stop
}
