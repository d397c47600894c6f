// Package inputs says which inputs of a module a caller must pass as values that the plan knows.
//
// The JSON names and values in this package are a public interface: add to them, and never rename one.
package inputs

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"firstapply/internal/analysis"
	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
)

// Status says whether a caller may pass an input that is not known until apply.
type Status string

// The statuses.
const (
	MustBeKnown  Status = "must_be_known"
	MayBeUnknown Status = "may_be_unknown"
	// NotExamined means that we found no need, and could not rule one out.
	NotExamined Status = "not_fully_examined"
)

// Aspect is what the plan must know about a value.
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

// Input is one variable of a module, with what the plan must know about it.
type Input struct {
	Name     string           `json:"name"`
	Location finding.Location `json:"location"`
	Status   Status           `json:"status"`
	Needs    []Need           `json:"needs"`
	// Unexamined says what we could not try or decide. Needs may lack something where it is not empty.
	Unexamined []string `json:"unexamined"`
}

// Need is one thing that the plan must know about an input.
type Need struct {
	// Path leads to a part of the input, and is "" for the whole. `[*]` stands for any element.
	Path   string `json:"path"`
	Aspect Aspect `json:"aspect"`
	// When lists settings that together make the plan fail, while all other inputs have their defaults.
	// Any one of Unless averts that.
	When   []string `json:"when"`
	Unless []string `json:"unless"`
	At     []Stop   `json:"at"`
}

// Stop is a count, for_each or enabled at which the plan stops.
type Stop struct {
	Address  string           `json:"address"`
	Argument string           `json:"argument"`
	Location finding.Location `json:"location"`
}

// Of takes the root as a module, and says for each of its variables what a caller must pass as known.
// It calls the module with one part unknown at a time, and sees where the plan stops.
func Of(a *analysis.Analysis) ([]Input, error) {
	groups := alike(a.Config, a.Plan.Requirements())
	results, err := examineAll(a, groups)
	if err != nil {
		return nil, err
	}
	var inputs []Input
	unreachable := outOfSight(a)
	for _, variable := range a.Config.Root.Variables.All() {
		input := Input{Name: variable.Name, Location: finding.At(variable.Header), Unexamined: unreachable[variable]}
		var hidden []string
		for i, result := range results {
			for _, need := range result.needs[variable] {
				input.add(need, groups[i])
			}
			input.Unexamined, hidden = append(input.Unexamined, result.doubts[variable]...), append(hidden, result.hidden[variable]...)
		}
		input.conclude(hidden)
		inputs = append(inputs, input)
	}
	return inputs, nil
}

// alike groups the arguments that have the same text in the same module, and so the same value.
func alike(cfg *config.Config, requirements []*eval.Requirement) [][]*eval.Requirement {
	type sameness struct {
		module     *config.Module
		name, text string
	}
	var groups [][]*eval.Requirement
	index := map[sameness]int{}
	for _, required := range requirements {
		key := sameness{required.Module, required.Argument.Name, cfg.Text(required.Expr.Range())}
		if i, seen := index[key]; seen && key.text != "" && !required.Import {
			groups[i] = append(groups[i], required)
		} else {
			index[key], groups = len(groups), append(groups, []*eval.Requirement{required})
		}
	}
	return groups
}

// examineAll examines the first argument of each group, in parallel.
func examineAll(a *analysis.Analysis, groups [][]*eval.Requirement) ([]*examination, error) {
	results, failures := make([]*examination, len(groups)), make([]error, len(groups))
	queue := make(chan int, len(groups))
	for i := range groups {
		queue <- i
	}
	close(queue)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			plan := eval.New(a.Config, a.Graph, a.Catalog)
			for i := range queue {
				failures[i] = check.Guard(func() error {
					results[i] = examine(newSearch(a, plan, groups[i][0]))
					return nil
				})
			}
		})
	}
	workers.Wait()
	return results, cmp.Or(failures...)
}

// outOfSight says, for each input, where it goes that we cannot follow.
func outOfSight(a *analysis.Analysis) map[*config.Variable][]string {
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
			note("a cycle keeps the plan from reaching `"+n.Declaration()+"`", func(w *uses) { w.repetition(n.Module, repeater) })
		}
		if n.Kind == graph.Expand && n.Callee() == nil {
			note("it goes into `"+n.Declaration()+"`, which is not installed", func(w *uses) { w.call(n.Module, n.Call(), usage{}) })
		}
	}
	return reasons
}

// add merges a need with one that differs only in where the plan stops.
func (in *Input) add(need Need, arguments []*eval.Requirement) {
	for _, required := range arguments {
		need.At = append(need.At, Stop{required.Address, required.Argument.Name, finding.At(required.Argument.NameRange)})
	}
	if i := slices.IndexFunc(in.Needs, func(other Need) bool { return other.Covers(need) && need.Covers(other) }); i >= 0 {
		in.Needs[i] = in.Needs[i].Merged(need)
	} else {
		in.Needs = append(in.Needs, need)
	}
}

// Covers reports whether a need is for the same thing as another, and takes no setting that the other does not.
func (n Need) Covers(other Need) bool {
	further := func(setting string) bool {
		return !slices.ContainsFunc(other.When, func(given string) bool { return implies(given, setting) })
	}
	return n.Path == other.Path && n.Aspect == other.Aspect && !slices.ContainsFunc(n.When, further)
}

// Merged adds the stops of a need that n covers. Only what averts both remains.
func (n Need) Merged(other Need) Need {
	n.Unless = slices.DeleteFunc(slices.Clone(n.Unless), func(change string) bool { return !slices.Contains(other.Unless, change) })
	n.At = slices.Concat(n.At, other.At)
	return n
}

// conclude sets the status. The hidden doubts count only where no need explains them.
func (in *Input) conclude(hidden []string) {
	slices.SortStableFunc(in.Needs, func(a, b Need) int { return cmp.Or(cmp.Compare(a.Path, b.Path), len(a.When)-len(b.When)) })
	if len(in.Needs) == 0 {
		in.Unexamined = append(in.Unexamined, hidden...)
	}
	slices.Sort(in.Unexamined)
	switch in.Unexamined = slices.Compact(in.Unexamined); {
	case len(in.Needs) > 0:
		in.Status = MustBeKnown
	case len(in.Unexamined) > 0:
		in.Status = NotExamined
	default:
		in.Status = MayBeUnknown
	}
}
