package caller

import (
	"iter"
	"maps"
	"math/rand/v2"
)

// combinations counts the assignments of some inputs, or returns more than limit.
func combinations(varied []variedInput, limit int) int {
	n := 1
	for _, in := range varied {
		n = min(n*(len(in.variants)+1), limit+1)
	}
	return n
}

// assignments yields the defaults, the settings that favour each test, and those that made other probes
// fail. Then it yields all others if they are few, and else each single change and some mixtures.
func (s *search) assignments(varied []variedInput, limit int) iter.Seq[assignment] {
	build := func(pick func(in variedInput) int) assignment {
		a := maps.Clone(s.start)
		for _, in := range varied {
			if i := pick(in); i < len(in.variants) {
				a[in.part] = in.variants[i]
			}
		}
		return a
	}
	return func(yield func(assignment) bool) {
		favoured := build(func(in variedInput) int {
			if in.part.favoured != nil && !in.part.favoured.equals(in.variants[0]) {
				return len(in.variants) // The default is the favoured one.
			}
			return 0
		})
		total := combinations(varied, limit)
		var queue []assignment
		for first := range s.promising(varied, favoured, total > limit) {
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
				next = build(func(in variedInput) int { return random.IntN(len(in.variants) + 1) })
			default:
				next = build(func(in variedInput) (i int) {
					i, rest = rest%(len(in.variants)+1), rest/(len(in.variants)+1)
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
func (s *search) promising(varied []variedInput, favoured assignment, withChanges bool) iter.Seq[assignment] {
	return func(yield func(assignment) bool) {
		for _, a := range append([]assignment{s.start, favoured}, s.found...) {
			if !yield(a) {
				return
			}
		}
		for _, from := range []assignment{s.start, favoured} {
			for _, in := range varied {
				for _, v := range in.variants {
					if !withChanges || !yield(from.with(in.part, v)) {
						return
					}
				}
			}
		}
	}
}
