package project

import (
	"slices"

	"firstapply/internal/order"
)

// Loop returns a shortest chain of needs from a root back to itself, or nil. Every root of one loop
// gets it in the same order.
func Loop(root Root, needsOf func(Root) []order.Need) []order.Need {
	reachedBy := map[Root]order.Need{}
	for queue := []Root{root}; len(queue) > 0; queue = queue[1:] {
		for _, need := range needsOf(queue[0]) {
			earlier := RootOf(need.Earlier)
			if _, seen := reachedBy[earlier]; seen {
				continue
			}
			if reachedBy[earlier] = need; earlier == root {
				return loopEndingIn(need, reachedBy)
			}
			queue = append(queue, earlier)
		}
	}
	return nil
}

// StatedLoop returns the loop of a Terragrunt unit along the needs that units state, or nil.
func (p *Project) StatedLoop(dir string) []order.Need { return Loop(Root{Dir: dir}, p.Stated) }

func loopEndingIn(last order.Need, reachedBy map[Root]order.Need) []order.Need {
	loop := []order.Need{last}
	for need := last; RootOf(need.Later) != RootOf(last.Earlier); {
		need = reachedBy[RootOf(need.Later)]
		loop = append(loop, need)
	}
	slices.Reverse(loop)
	first := 0
	for i, need := range loop {
		if RootOf(need.Later).String() < RootOf(loop[first].Later).String() {
			first = i
		}
	}
	return slices.Concat(loop[first:], loop[:first])
}

// Group returns a root's place in the run order: 1 if it waits for no other, and else one more than
// the last that it waits for. It is 0 for a root that never runs, because it is in a loop or waits for one.
func (p *Project) Group(dir string) int {
	groups := map[string]int{}
	var place func(dir string) int
	place = func(dir string) int {
		if group, met := groups[dir]; met || p.Units.Unit(dir) == nil {
			return group
		}
		groups[dir] = 0 // A loop comes back to this.
		last := 0
		for _, need := range p.Stated(Root{Dir: dir}) {
			group := place(need.Earlier.Root)
			if group == 0 {
				return 0
			}
			last = max(last, group)
		}
		groups[dir] = last + 1
		return last + 1
	}
	return place(dir)
}
