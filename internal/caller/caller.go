// Package caller makes up the callers of a module.
//
// It follows expressions back to the parts of the inputs that they read, which says what is worth passing,
// and then evaluates the module under such calls. Examine finds what one count or for_each needs to be known,
// and Calls finds the calls under which to check the module.
package caller

import (
	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
)

// Aspect is what the plan must know about a value. Its values are part of the JSON output.
type Aspect string

// The aspects.
const (
	Value  Aspect = "value"
	Keys   Aspect = "keys"
	Length Aspect = "length"
	// Null is whether the value is null, and Empty whether a string is null or "".
	Null  Aspect = "null"
	Empty Aspect = "empty"
)

// Need is one thing that the plan must know about an input, to decide one argument.
type Need struct {
	// Path leads to a part of the input, and is "" for the whole.
	Path   string
	Aspect Aspect
	// When lists settings that together make the plan fail. Any one of Unless averts that.
	When, Unless []string
}

// Alike groups the arguments that have the same text in the same module, and so the same value.
func Alike(a *analysis.Analysis) [][]*eval.Requirement {
	type sameness struct {
		module     *config.Module
		name, text string
	}
	var groups [][]*eval.Requirement
	index := map[sameness]int{}
	for _, required := range a.Plan.Requirements() {
		key := sameness{required.Module, required.Argument.Name, a.Config.Text(required.Expr.Range())}
		if i, seen := index[key]; seen && key.text != "" && !required.Import {
			groups[i] = append(groups[i], required)
		} else {
			index[key], groups = len(groups), append(groups, []*eval.Requirement{required})
		}
	}
	return groups
}

// OutOfSight says, for each input, where it goes that we cannot follow.
func OutOfSight(a *analysis.Analysis) map[*config.Variable][]string {
	reasons := map[*config.Variable][]string{}
	note := func(reason string, follow func(*uses)) {
		w := newUses(a)
		follow(w)
		for input := range w.inputs {
			reasons[input] = append(reasons[input], reason)
		}
	}
	for _, n := range a.Graph.Nodes {
		if repeater := n.Repetition().Repeater(); repeater != nil && n.Kind != graph.Close && a.Graph.Blocked(n) {
			reason := "a cycle keeps the plan from reaching `" + n.Declaration() + "`"
			note(reason, func(w *uses) { w.repetition(n.Module, repeater) })
		}
		if n.Kind == graph.Expand && n.Callee() == nil {
			reason := "it goes into `" + n.Declaration() + "`, which is not installed"
			note(reason, func(w *uses) { w.call(n.Module, n.Call(), usage{}) })
		}
	}
	return reasons
}
