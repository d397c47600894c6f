package diagram

import (
	"slices"

	"firstapply/internal/check"
	"firstapply/internal/report"
	"firstapply/internal/rules"
	"firstapply/internal/sequence"
	"firstapply/internal/stage"
	"firstapply/internal/why"
)

// pageOrder holds the steps of `order`, or the obstacles to any.
type pageOrder struct {
	Runs      []pageRun    `json:"runs"`
	Obstacles []pageReason `json:"obstacles"`
	Doubts    []pageReason `json:"doubts"`
}

type pageRun struct {
	Wave int `json:"wave"`
	// Root is the node of the root, on a page of many.
	Root    int          `json:"root"`
	Targets []pageTarget `json:"targets"`
	Replace []pageTarget `json:"replace"`
	Because []pageReason `json:"because"`
}

type pageTarget struct {
	Address string `json:"address"`
	Node    int    `json:"node"`
}

type pageReason struct {
	Message string `json:"message"`
	Quote   int    `json:"quote"`
}

func (b *pageBuilder) order() pageOrder {
	var steps stage.Sequence
	err := check.Guard(func() error {
		steps = rules.Sequence(b.result.Analysis)
		return nil
	})
	if err != nil {
		return failedOrder(err.Error())
	}
	if steps.TooLong {
		return failedOrder("the root needs more steps than we search for")
	}
	reason := func(r stage.Reason) pageReason {
		return pageReason{report.Printable(r.Message), b.quoter.line(r.Location)}
	}
	order := pageOrder{Runs: []pageRun{}, Obstacles: mapped(steps.Obstacles, reason), Doubts: mapped(steps.Doubts, reason)}
	if len(steps.Obstacles) == 0 {
		for i, step := range steps.Steps {
			order.Runs = append(order.Runs, newPageRun(i+1, none, step, b.target, reason))
		}
	}
	return order
}

func (b *pageBuilder) target(address string) pageTarget {
	target := pageTarget{report.Printable(address), none}
	if found, err := why.Lookup(b.result.Analysis, address); err == nil && b.shows(found.Node) {
		target.Node = b.index[found.Node]
	}
	return target
}

// order quotes no text, and draws no target: a page of many roots does not look inside them.
func (e *Estate) order(q *quoter) pageOrder {
	steps, err := sequence.Of(e.Estate, false)
	if err != nil {
		return failedOrder(err.Error())
	}
	reason := func(r stage.Reason) pageReason { return pageReason{report.Printable(r.Message), q.place(r.Location)} }
	target := func(address string) pageTarget { return pageTarget{report.Printable(address), none} }
	return pageOrder{
		Obstacles: mapped(steps.Obstacles, reason), Doubts: mapped(steps.Notes, reason),
		Runs: mapped(steps.Steps, func(step sequence.Step) pageRun {
			return newPageRun(step.Wave, slices.Index(e.roots, step.Root), step.Step, target, reason)
		}),
	}
}

func newPageRun(wave, root int, step stage.Step, target func(string) pageTarget, reason func(stage.Reason) pageReason) pageRun {
	return pageRun{wave, root, mapped(step.Targets, target), mapped(step.Replace, target), mapped(step.Because, reason)}
}

func failedOrder(message string) pageOrder {
	return pageOrder{Runs: []pageRun{}, Obstacles: []pageReason{{report.Printable(message), none}}, Doubts: []pageReason{}}
}
