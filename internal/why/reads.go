package why

import (
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/trace"
)

// reads says when the instances of a data source or an ephemeral resource are read, once for each reason.
func reads(a *analysis.Analysis, address *Address) []Read {
	if resource := address.Node.Resource; resource == nil || resource.Mode == config.Managed {
		return nil
	}
	observe := func() (distinct []Read) {
		for _, instance := range address.instances(a.Plan) {
			if read := readOf(instance); !slices.ContainsFunc(distinct, read.same) {
				distinct = append(distinct, read)
			}
		}
		return distinct
	}
	var all []Read
	samples, _ := eval.Survey(a.Plan, observe)
	for _, sample := range samples {
		for _, read := range sample {
			if read.Some = len(sample) > 1; !slices.ContainsFunc(all, read.same) {
				all = append(all, read)
			}
		}
	}
	for i := 0; i < len(all) && len(all) > 1; i++ {
		all[i].When = whenHolds(a.Plan, func() eval.Outcome {
			switch found := observe(); {
			case len(found) == 0:
				return eval.Neutral
			case slices.ContainsFunc(found, all[i].same):
				return eval.Fails
			}
			return eval.Passes
		})
	}
	return all
}

func (r Read) same(other Read) bool { return r.Phase == other.Phase && r.Reason == other.Reason }

func readOf(instance *eval.Instance) Read {
	switch reading := instance.Reading(); {
	case reading.When == eval.DuringPlan:
		return Read{Phase: DuringPlan, Reason: "its arguments are known, and it waits for nothing that is yet to be applied"}
	case reading.When == eval.Undetermined:
		return Read{Phase: PhaseUnclear, Reason: "that hangs on a value, or on a block's instances, that we could not work out"}
	case reading.Why == eval.UnknownArgument:
		history := trace.Of(reading.Unknown)
		return Read{Phase: DuringApply, Reason: "an argument depends on " + history.Source, Trace: history.Steps}
	default:
		return postponed(instance, reading)
	}
}

func postponed(instance *eval.Instance, reading eval.Reading) Read {
	awaited := "`" + reading.AwaitedBlock() + "`, which is yet to be applied"
	history := trace.Of(&eval.Origin{Kind: eval.Postponed, Instance: instance, Reading: &reading})
	read := Read{Phase: DuringApply, Trace: history.Steps}
	switch reading.Why {
	case eval.OwnDependsOn:
		read.Reason = "its `depends_on` waits for " + awaited
	case eval.CallDependsOn:
		read.Reason = "the `depends_on` of `" + reading.Edge.From.Declaration() + "` waits for " + awaited
	case eval.WholeModule:
		read.Reason = "it refers to a whole module, whose `depends_on` waits for " + awaited
	case eval.DirectReference:
		read.Reason = "it refers directly to " + awaited
	default:
		read.Reason = "it has a precondition or a postcondition, and depends on " + awaited
	}
	return read
}
