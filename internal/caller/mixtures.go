package caller

import (
	"iter"
	"maps"
	"math/rand/v2"
)

// combinations counts the assignments of some levers, or returns more than limit.
func combinations(levers []lever, limit int) int {
	n := 1
	for _, l := range levers {
		n = min(n*(len(l.variants)+1), limit+1)
	}
	return n
}

// assignments yields the defaults, the settings that favour each test, and those that made other probes
// fail. Then it yields all others if they are few, and else each single change and some mixtures.
func (s *search) assignments(levers []lever, limit int) iter.Seq[assignment] {
	build := func(pick func(l lever) int) assignment {
		a := maps.Clone(s.start)
		for _, l := range levers {
			if i := pick(l); i < len(l.variants) {
				a[l.part] = l.variants[i]
			}
		}
		return a
	}
	return func(yield func(assignment) bool) {
		favoured := build(func(l lever) int {
			if l.part.favoured != nil && !l.part.favoured.equals(l.variants[0]) {
				return len(l.variants) // The default is the favoured one.
			}
			return 0
		})
		total := combinations(levers, limit)
		var queue []assignment
		for first := range s.promising(levers, favoured, total > limit) {
			if queue = append(queue, first); total > limit && len(queue) >= limit {
				break
			}
		}
		// The seed is fixed, so that the same module gives the same answer.
		random := rand.New(rand.NewPCG(1, 1))
		for n := 0; n < len(queue)+total && (total <= limit || n < limit); n++ {
			var next assignment
			switch rest := n - len(queue); {
			case rest < 0:
				next = queue[n]
			case total > limit:
				next = build(func(l lever) int { return random.IntN(len(l.variants) + 1) })
			default:
				next = build(func(l lever) (i int) {
					i, rest = rest%(len(l.variants)+1), rest/(len(l.variants)+1)
					return i
				})
			}
			if !yield(next) {
				return
			}
		}
	}
}

// promising yields the assignments to try first, and if asked each single change to the first two.
func (s *search) promising(levers []lever, favoured assignment, withChanges bool) iter.Seq[assignment] {
	return func(yield func(assignment) bool) {
		for _, a := range append([]assignment{s.start, favoured}, s.found...) {
			if !yield(a) {
				return
			}
		}
		for _, from := range []assignment{s.start, favoured} {
			for _, l := range levers {
				for _, v := range l.variants {
					if !withChanges || !yield(from.with(l.part, v)) {
						return
					}
				}
			}
		}
	}
}
