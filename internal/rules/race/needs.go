package race

import (
	"slices"
	"strings"

	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order"
	"firstapply/internal/order/cluster"
	"firstapply/internal/order/kinds"
	"firstapply/internal/order/naming"
	"firstapply/internal/order/timing"
)

// sources find the needs between blocks that a run does not meet.
var sources = []func(*analysis.Analysis) []order.Need{
	func(a *analysis.Analysis) []order.Need { return cluster.Amend(a, naming.Unmet(a)) },
	kinds.Unmet,
}

// harm says when a missing order does harm.
type harm uint8

const (
	// inApply is a block that starts before what it needs exists.
	inApply harm = iota
	// inParent is two changes that reach one parent at the same time.
	inParent
	// inDestroy is a block that outlives what it needs.
	inDestroy
)

// A hazard is a need that nothing meets, with the harm that it does and how grave that is.
type hazard struct {
	order.Need
	harm     harm
	severity finding.Severity
	race     timing.Race
	// excuse says why a race that can be lost is only a note.
	excuse excuse
}

// isRead reports whether the hazard is one of premature-read.
func (h hazard) isRead() bool { return h.Phase == order.Plan || h.Why.FindsNothing }

type excuse uint8

const (
	noExcuse excuse = iota
	seldomLost
	// importedByTool marks a block that a tool wrote from an object which exists.
	importedByTool
	// notTheUsers marks two blocks of one downloaded module, which no edit of the user's can order.
	notTheUsers
)

var allHazards = analysis.Shared(func(a *analysis.Analysis) (hazards []hazard) {
	for _, source := range sources {
		for _, need := range source(a) {
			hazards = append(hazards, weigh(a, need))
		}
	}
	// The edge that a warning about the apply asks for mends the destroy too.
	edgeOf := func(h hazard) [2]*graph.Node { return [2]*graph.Node{h.Later.Node, h.Earlier.Node} }
	asked := map[[2]*graph.Node]bool{}
	for _, h := range hazards {
		if h.harm == inApply && h.severity == finding.Warning {
			asked[edgeOf(h)] = true
		}
	}
	return slices.DeleteFunc(hazards, func(h hazard) bool { return h.harm != inApply && asked[edgeOf(h)] })
})

// hazardsOf returns the hazards that do one kind of harm, the warnings first.
func hazardsOf(a *analysis.Analysis, kind harm) []hazard {
	var warnings, notes []hazard
	for _, h := range allHazards(a) {
		switch {
		case h.harm != kind:
		case h.severity == finding.Warning:
			warnings = append(warnings, h)
		default:
			notes = append(notes, h)
		}
	}
	return append(warnings, notes...)
}

// weigh decides which rule reports a need, and whether as a warning or a note.
func weigh(a *analysis.Analysis, need order.Need) hazard {
	h := hazard{Need: need, severity: finding.Warning}
	if need.Phase == order.Plan {
		return h
	}
	h.race, h.excuse = timing.Of(a, need), excuseFor(need)
	canBeLost := h.race.CanBeLost()
	switch {
	case need.Why.Pattern == catalog.BusyParent:
		h.harm, canBeLost = inParent, canBeLost && !h.race.Apart
	case need.Phase == order.Destroy || !canBeLost && need.Why.DestroyError != "":
		h.harm, canBeLost = inDestroy, true
	}
	if !canBeLost {
		h.severity, h.excuse = finding.Note, noExcuse
	} else if h.excuse != noExcuse {
		h.severity = finding.Note
	}
	return h
}

// isImported reports whether Terraformer wrote a block, as the start of its name shows.
func isImported(node *graph.Node) bool {
	return node.IsManaged() && strings.HasPrefix(node.Resource.Name, "tfer--")
}

func excuseFor(need order.Need) excuse {
	downloaded := need.Later.Module.OutermostDownloaded()
	switch {
	case need.Why.Unlikely:
		return seldomLost
	case isImported(need.Earlier.Node) || isImported(need.Later.Node):
		return importedByTool
	case need.Why.Pattern != "" && downloaded != nil && need.Earlier.Module.Within(downloaded):
		return notTheUsers
	}
	return noExcuse
}
