package eval

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// choice is a value that the engine will know and we do not, with the variants that we try for it.
type choice struct {
	id   int
	name string
	// byUser is true for a variable without a value. The others, such as lookups, nobody chooses.
	byUser bool
	// ty and sensitive describe a variable.
	ty        cty.Type
	sensitive bool
	// unvalidated is true for a variable whose validation blocks refuse every variant.
	unvalidated bool
	nullable    bool
	bits        choiceSet
	// variants[0] is used unless a sample says otherwise.
	variants []variant
	offered  map[variant]bool
}

// maxVariants caps the variants of one choice.
const maxVariants = 16

func (c *choice) offer(v variant) {
	if !c.offered[v] && len(c.variants) < maxVariants {
		c.offered[v] = true
		c.variants = append(c.variants, v)
	}
}

// choiceSet is a set of choices. Choices may share a bit, which only costs needless recomputation.
type choiceSet [4]uint64

func (s *choiceSet) add(other choiceSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s choiceSet) meets(other choiceSet) bool {
	return s[0]&other[0]|s[1]&other[1]|s[2]&other[2]|s[3]&other[3] != 0
}

func (s choiceSet) covers(other choiceSet) bool {
	both := s
	both.add(other)
	return both == s
}

// sample picks a variant for each choice.
type sample struct {
	// picks lists the choices that do not take their first variant, by id.
	picks []pick
	bits  choiceSet
}

type pick struct {
	choice  *choice
	variant int
}

func (s *sample) variantOf(c *choice) int {
	for _, p := range s.picks {
		if p.choice == c {
			return p.variant
		}
	}
	return 0
}

// agrees reports whether two samples pick the same variants for some choices.
func (s *sample) agrees(other *sample, on choiceSet) bool {
	if s == other || !s.bits.meets(on) && !other.bits.meets(on) {
		return true
	}
	differs := func(a, b *sample) bool {
		return slices.ContainsFunc(a.picks, func(p pick) bool { return p.choice.bits.meets(on) && b.variantOf(p.choice) != p.variant })
	}
	return !differs(s, other) && !differs(other, s)
}

// sampler holds the choices that have come up so far, and the sample being evaluated.
type sampler struct {
	current *sample
	choices []*choice
	byName  map[string]*choice
	samples map[string]*sample
	tokens  map[string]string
	// owners holds the choice behind each token, where it has one.
	owners map[string]*choice
	// identities holds the tokens that identify the objects of a base revision.
	identities map[string]identity
}

func newSampler() *sampler {
	first := &sample{}
	return &sampler{
		current: first,
		byName:  map[string]*choice{},
		samples: map[string]*sample{"": first},
		tokens:  map[string]string{},
		owners:  map[string]*choice{},

		identities: map[string]identity{},
	}
}

// choice returns the choice with a name, and whether it is new.
func (s *sampler) choice(name string, byUser bool, variants ...variant) (*choice, bool) {
	if c := s.byName[name]; c != nil {
		return c, false
	}
	c := &choice{id: len(s.choices), name: name, byUser: byUser, offered: map[variant]bool{}}
	c.bits[c.id/64%len(c.bits)] = 1 << (c.id % 64)
	for _, v := range variants {
		c.offer(v)
	}
	s.choices, s.byName[name] = append(s.choices, c), c
	return c, true
}

// read returns the variant that the current sample picks, and notes that the result depends on it.
func (p *Plan) read(c *choice) variant {
	p.frame.choices.add(c.bits)
	return c.variants[p.sampler.current.variantOf(c)]
}

// vary returns the sample that differs from another in one pick.
func (s *sampler) vary(from *sample, change pick) *sample {
	picks := slices.DeleteFunc(slices.Clone(from.picks), func(p pick) bool { return p.choice == change.choice })
	if change.variant != 0 {
		picks = append(picks, change)
	}
	slices.SortFunc(picks, func(a, b pick) int { return cmp.Compare(a.choice.id, b.choice.id) })
	var key strings.Builder
	varied := &sample{picks: picks}
	for _, p := range picks {
		key.WriteString(strconv.Itoa(p.choice.id) + "=" + strconv.Itoa(p.variant) + ",")
		varied.bits.add(p.choice.bits)
	}
	if s.samples[key.String()] == nil {
		s.samples[key.String()] = varied
	}
	return s.samples[key.String()]
}

// neighbours returns the samples that differ from one in a single choice that is still at its first variant.
func (s *sampler) neighbours(from *sample, among choiceSet, byUser bool) []*sample {
	if among == (choiceSet{}) {
		return nil
	}
	// Single flags and nulls come last, so that they do not crowd out the other variables.
	var found, flags []*sample
	for _, c := range s.choices {
		if c.byUser == byUser && c.bits.meets(among) && from.variantOf(c) == 0 {
			for variant := 1; variant < len(c.variants); variant++ {
				if next, v := s.vary(from, pick{c, variant}), c.variants[variant]; v.off == "" && !v.null {
					found = append(found, next)
				} else {
					flags = append(flags, next)
				}
			}
		}
	}
	return append(found, flags...)
}

// in runs a function under a sample, and returns what it read.
func (p *Plan) in(s *sample, run func()) influences {
	outerSample, outerFrame := p.sampler.current, p.frame
	p.sampler.current, p.frame = s, outermostFrame()
	run()
	read := p.frame.influences
	p.sampler.current, p.frame = outerSample, outerFrame
	return read
}

// Explore calls visit once for each sample of the unset variables that can change what visit reads,
// up to MaxSamples. The first sample is the fullest: flags are true, collections have elements and
// strings are tokens. The next ones each change one variable, then two, and so on.
func (p *Plan) Explore(visit func()) {
	p.explore(MaxSamples, func(s *sample) influences { return p.in(s, visit) })
}

// ExploreUpTo is Explore with a lower limit, for a visit that is costly.
func (p *Plan) ExploreUpTo(limit int, visit func()) {
	p.explore(limit, func(s *sample) influences { return p.in(s, visit) })
}

func (p *Plan) explore(limit int, visit func(*sample) influences) {
	queue := []*sample{p.sampler.current}
	for i := 0; i < len(queue); i++ {
		read := visit(queue[i])
		if len(queue) >= limit {
			continue
		}
		for _, next := range p.sampler.neighbours(queue[i], read.choices, true) {
			if len(queue) < limit && !slices.Contains(queue, next) {
				queue = append(queue, next)
			}
		}
	}
}
