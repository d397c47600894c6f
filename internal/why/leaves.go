package why

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/eval"
)

// branch gathers what stands at one path, over all instances and samples.
type branch struct {
	children map[string]*branch
	// known is true where a known leaf stands here, and supplied where what stands here hangs on a sample.
	known, supplied bool
	open            []*openLeaf

	// first holds what the first sample to reach the branch has here. Another that differs makes it supplied.
	first       map[string]bool
	firstSample int
	// knownIn is the last sample in which something that is not unknown stood here.
	knownIn int
}

// openLeaf is an unknown or undecided value, with all others of the same cause at its path.
type openLeaf struct {
	origin *eval.Origin
	cause  cause
	facts  []string
	// lastSample is the last sample that has the leaf, and samples counts those that do.
	lastSample, samples int
	some                bool
}

// gatherer adds the values of one sample to a tree. Samples count from 1.
type gatherer struct {
	plan     *eval.Plan
	spelling *spelling
	sample   int
	// compareOnly is true for a sample that tells only what varies.
	compareOnly bool
}

func (g gatherer) add(b *branch, value cty.Value) {
	origin := eval.OriginOf(value)
	if origin != nil && !origin.KnownToEngine() {
		if !g.compareOnly {
			g.addOpen(b, value, origin)
		}
		return
	}
	b.knownIn = g.sample
	switch {
	case origin != nil:
		b.supplied = true
	case eval.HasElements(value) && value.LengthInt() > 0:
		g.compare(b, "length "+strconv.Itoa(value.LengthInt()))
		for key, element := range value.Elements() {
			if key.Type() == cty.String && isKeyed(value.Type()) && g.plan.HasToken(key.AsString()) {
				b.supplied = true
			}
			if step := g.spelling.step(value, key); b.children[step] != nil || !g.compareOnly {
				g.add(b.child(step), element)
			}
		}
	default:
		text, _ := g.plan.Text(value)
		b.known, b.supplied = true, b.supplied || g.plan.HasToken(text)
		g.compare(b, strconv.FormatBool(value.IsNull())+text)
	}
}

func (b *branch) child(step string) *branch {
	if b.children == nil {
		b.children = map[string]*branch{}
	}
	if b.children[step] == nil {
		b.children[step] = &branch{}
	}
	return b.children[step]
}

func (g gatherer) compare(b *branch, text string) {
	if b.first == nil {
		b.first, b.firstSample = map[string]bool{}, g.sample
	}
	if b.firstSample == g.sample {
		b.first[text] = true
	} else if !b.first[text] {
		b.supplied = true
	}
}

func (g gatherer) addOpen(b *branch, value cty.Value, origin *eval.Origin) {
	found, facts := causeOf(value, origin), factsOf(value)
	i := slices.IndexFunc(b.open, func(leaf *openLeaf) bool { return leaf.cause == found })
	if i < 0 {
		i, b.open = len(b.open), append(b.open, &openLeaf{origin: origin, cause: found, facts: facts})
	}
	leaf := b.open[i]
	leaf.facts = slices.DeleteFunc(leaf.facts, func(fact string) bool { return !slices.Contains(facts, fact) })
	if leaf.lastSample != g.sample {
		leaf.lastSample = g.sample
		leaf.samples++
	}
}

// endSample notes the leaves that share their path with something else in the sample just added.
func (b *branch) endSample(sample int) {
	present := 0
	for _, leaf := range b.open {
		if leaf.lastSample == sample {
			present++
		}
	}
	for _, leaf := range b.open {
		leaf.some = leaf.some || leaf.lastSample == sample && (present > 1 || b.knownIn == sample)
	}
	for _, child := range b.children {
		child.endSample(sample)
	}
}

// state sums up a branch by its gravest leaf.
func (b *branch) state() State {
	states := []State{Known}
	if b.supplied {
		states = append(states, Supplied)
	}
	for _, leaf := range b.open {
		states = append(states, leaf.cause.state)
	}
	for _, child := range b.children {
		states = append(states, child.state())
	}
	order := []State{Known, Supplied, Undecided, Unknown}
	return slices.MaxFunc(states, func(x, y State) int { return slices.Index(order, x) - slices.Index(order, y) })
}

// row is one line of a flattened tree. Leaf is nil for a branch that is known or supplied.
type row struct {
	// path is what is printed, and steps is one of the paths that it stands for.
	path  string
	steps []string
	state State
	leaf  *openLeaf
}

// rows flattens a branch. One without open leaves is a single row, unless expand is set.
func (b *branch) rows(expand bool) []row {
	if state := b.state(); (state == Known || state == Supplied) && (!expand || b.supplied || b.uniform(state)) {
		return []row{{state: state}}
	}
	var rows []row
	for _, leaf := range b.open {
		rows = append(rows, row{state: leaf.cause.state, leaf: leaf})
	}
	steps := slices.Sorted(maps.Keys(b.children))
	below := make([][]row, len(steps))
	alike := len(steps) > 1 || b.supplied
	for i, step := range steps {
		below[i] = b.children[step].rows(false)
		alike = alike && isPosition(step) && slices.EqualFunc(below[0], below[i], sameRow)
	}
	for i, step := range steps {
		shown := step
		if alike {
			shown = addr.AnyKey
		}
		for _, r := range below[i] {
			rows = append(rows, row{shown + r.path, append([]string{step}, r.steps...), r.state, r.leaf})
		}
		if alike {
			break
		}
	}
	return rows
}

func (b *branch) uniform(state State) bool {
	for _, child := range b.children {
		if child.state() != state {
			return false
		}
	}
	return true
}

func isPosition(step string) bool {
	return strings.HasPrefix(step, "[") && !strings.HasPrefix(step, `["`)
}

func sameRow(a, b row) bool {
	return a.path == b.path && a.state == b.state && (a.leaf == nil || a.leaf.cause == b.leaf.cause && a.leaf.some == b.leaf.some)
}
