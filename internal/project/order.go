package project

import (
	"slices"

	"firstapply/internal/order"
)

// Loop returns a shortest chain of needs from a root back to itself, or nil. Every root of one loop
// gets it in the same order.
func (p *Project) Loop(dir string) []order.Need {
	reachedBy := map[string]order.Need{}
	for queue := []string{dir}; len(queue) > 0; queue = queue[1:] {
		for _, need := range p.needs(queue[0]) {
			if _, seen := reachedBy[need.Earlier.Root]; seen {
				continue
			}
			if reachedBy[need.Earlier.Root] = need; need.Earlier.Root == dir {
				return loopEndingIn(need, reachedBy)
			}
			queue = append(queue, need.Earlier.Root)
		}
	}
	return nil
}

func loopEndingIn(last order.Need, reachedBy map[string]order.Need) []order.Need {
	loop := []order.Need{last}
	for need := last; need.Later.Root != last.Earlier.Root; {
		need = reachedBy[need.Later.Root]
		loop = append(loop, need)
	}
	slices.Reverse(loop)
	first := 0
	for i, need := range loop {
		if need.Later.Root < loop[first].Later.Root {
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
		for _, need := range p.needs(dir) {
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
