package check

import (
	"cmp"
	"math"
	"slices"
)

// Order is a Terragrunt unit's place among the others.
type Order struct {
	// After lists the directories of the units that it waits for directly.
	After []string `json:"after"`
	// Group is 1 for a unit that waits for no other, else one more than the last that it waits for, and 0
	// where a cycle keeps it from running.
	Group int `json:"group"`
}

// orderOf returns nil for a root that is no unit.
func (c *Checker) orderOf(dir string) *Order {
	unit := c.units.Unit(dir)
	if unit == nil || unit.Bare || unit.IsStack() {
		return nil
	}
	order := &Order{After: []string{}, Group: c.project.Group(unit.Dir)}
	for _, link := range unit.Needs {
		order.After = append(order.After, link.Earlier.Root)
	}
	slices.Sort(order.After)
	order.After = slices.Compact(order.After)
	return order
}

// SortByRunOrder puts the Terragrunt units after the other roots, in the order in which they run.
func SortByRunOrder(results []*Result) {
	rank := func(r *Result) int {
		if r.Order == nil {
			return 0
		}
		return cmp.Or(r.Order.Group, math.MaxInt)
	}
	slices.SortStableFunc(results, func(a, b *Result) int { return cmp.Compare(rank(a), rank(b)) })
}
