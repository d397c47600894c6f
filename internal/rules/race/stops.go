package race

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/analysis"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order"
	"firstapply/internal/order/kinds"
	"firstapply/internal/order/naming"
	"firstapply/internal/stage"
)

// prematureStops lists what the plan reads, or checks against a server, before the run has created it.
func prematureStops(a *analysis.Analysis) (stops []stage.Stop) {
	for _, need := range slices.Concat(naming.UnmetReads(a), kinds.Needs(a)) {
		if need.Phase != order.Plan {
			continue
		}
		message := "`%s` looks up what `%s` creates"
		if need.Later.IsManaged() {
			// If either block is deployed, the kind exists already.
			if !isCreated(a, need.Earlier.Node) || !isCreated(a, need.Later.Node) {
				continue
			}
			need.Earlier.Instance = nil
			message = "`%s` is of a kind that `%s` defines"
		}
		stops = append(stops, stage.Stop{
			Subject: need.Later.Subject(), Blocks: []*graph.Node{need.Later.Node}, Needs: []order.Need{need},
			Reason: reasonOf(need, message),
		})
	}
	for _, read := range naming.FileReads(a) {
		stops = append(stops, fileStop(a, read))
	}
	return stops
}

func isCreated(a *analysis.Analysis, node *graph.Node) (created bool) {
	a.Plan.Explore(func() {
		created = created ||
			slices.ContainsFunc(a.Plan.Instances(node), func(i *eval.Instance) bool { return i.Change().Creates() })
	})
	return created
}

// reasonOf fills a format with the later and the earlier end of a need.
func reasonOf(need order.Need, format string) stage.Reason {
	at := need.Later.Range
	if need.Why.Setting.Expr != nil {
		at, _ = editablePlace(need.Later.Node, need.At())
	}
	return stage.Reason{
		Message:  fmt.Sprintf(format, need.Later.Address(), need.Earlier.Address()),
		Location: finding.At(at),
	}
}

func fileStop(a *analysis.Analysis, read naming.FileRead) stage.Stop {
	stop := stage.Stop{Subject: read.Writer.Subject(), Reason: stage.Reason{
		Message:  fmt.Sprintf("a function reads the file that `%s` writes", read.Writer.Address()),
		Location: finding.At(read.Call.Range),
	}}
	// Even a targeted run validates the whole configuration.
	if read.InValidation() {
		return stop
	}
	for _, node := range a.Graph.Nodes {
		if evaluatesText(node, read.Call.Range) {
			stop.Blocks = append(stop.Blocks, node)
		}
	}
	stop.Needs = []order.Need{{Earlier: order.Subject{Node: read.Writer}, Phase: order.Plan}}
	return stop
}

// evaluatesText reports whether planning a node evaluates the text at a range.
func evaluatesText(node *graph.Node, at hcl.Range) bool {
	isRepeatedCall := node.Kind == graph.Expand && node.Call().Repeater() != nil
	return node.Definition() != nil && node.Definition().Range.Overlaps(at) ||
		node.Resource != nil && node.Resource.Range.Overlaps(at) ||
		node.Provider != nil && node.Provider.Range.Overlaps(at) ||
		isRepeatedCall && node.Call().Repeater().Range.Overlaps(at)
}

// unorderedRemovals lists the blocks whose deletion needs another block that a destroy may remove first.
func unorderedRemovals(a *analysis.Analysis) (removals []stage.Removal) {
	var needs []order.Need
	for _, h := range allHazards(a) {
		if h.Phase != order.Plan && h.Why.DestroyError != "" && h.Later.IsManaged() {
			needs = append(needs, h.Need)
		}
	}
	for _, need := range kinds.Needs(a) {
		if !a.Graph.MayReach(need.Later.Node, need.Earlier.Node) {
			needs = append(needs, need)
		}
	}
	for _, need := range needs {
		reason := reasonOf(need, "`%s` must be gone before `%s`, and nothing orders the two")
		removals = append(removals, stage.Removal{Need: need, Reason: reason})
	}
	return removals
}
