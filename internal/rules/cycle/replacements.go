package cycle

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/addr"
	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/state"
)

// A run on a deployed root has one step for each object that it creates or updates, and one for each that it
// destroys. The engines order them by today's references and by those that the state remembers, and
// create_before_destroy turns some of those edges round. So the steps can form a loop although neither the
// old configuration nor the new one has any.

// maxSteps bounds the search, which compares each step with every other.
const maxSteps = 600

// step is the creation, the update or the destruction of one object.
type step struct {
	address  addr.Address
	destroys bool
	// createsFirst is set on a destruction that comes after the creations, and not before them.
	createsFirst bool
	// node is nil where the block is gone, and object where there is none yet.
	node   *graph.Node
	object *state.Object
	// configured is true where the configuration has the instance, so that its references count.
	configured bool
	provider   config.ProviderSource
}

type stepOrder struct {
	*analysis.Analysis
	steps []*step
}

// amongReplacements reports a loop among the steps of a run.
func amongReplacements(a *analysis.Analysis) []finding.Finding {
	deployment := a.Plan.Deployment()
	// Without a snapshot the old references are today's, and a saved plan has got past this.
	if deployment == nil || deployment.Snapshot == nil || deployment.Plan() != nil || len(a.Graph.Components()) > 0 {
		return nil
	}
	// Other samples seldom have a loop that the fullest lacks, and each costs a pass over every instance.
	if (stepOrder{a, stepsOf(a)}).loop() == nil {
		return nil
	}
	verdict := eval.Judge(a.Plan, func() (eval.Outcome, []*step) {
		if loop := (stepOrder{a, stepsOf(a)}).loop(); loop != nil {
			return eval.Fails, loop
		}
		return eval.Passes, nil
	})
	if verdict.Outcome != eval.Fails {
		return nil
	}
	return []finding.Finding{stepOrder{Analysis: a}.finding(verdict.Evidence)}
}

// stepsOf lets one instance stand for all of a block that have the same action. Leaving steps out can hide a
// loop, but never makes one up.
func stepsOf(a *analysis.Analysis) []*step {
	var steps []*step
	for _, node := range a.Graph.Resources() {
		if node.Resource.Mode != config.Managed {
			continue
		}
		seen := map[state.Action]bool{state.Keep: true}
		for _, instance := range a.Plan.Instances(node) {
			action := instance.Change().Action
			if seen[action] || !instance.Certain() || action != state.Create && instance.Prior() == nil {
				continue
			}
			seen[action] = true
			creation := step{
				address: instance.Address(), node: node, object: instance.Object(), configured: true,
				provider: node.Resource.Provider.Source,
			}
			destruction := creation
			destruction.destroys, destruction.createsFirst = true, a.Graph.CreatesFirst(node) != nil
			if steps = append(steps, &creation); action == state.Replace {
				steps = append(steps, &destruction)
			}
		}
	}
	seen := map[string]bool{}
	for _, object := range a.Plan.Destroyed() {
		node := a.Graph.Block(a.Config.Root, object.Address)
		first, known := a.Plan.WasCreatedFirst(object)
		// Where the block remains and now says otherwise, the engines' versions differ.
		if known && !seen[object.Address.Block()] && (node == nil || first == (a.Graph.CreatesFirst(node) != nil)) {
			seen[object.Address.Block()] = true
			steps = append(steps, &step{
				address: object.Address, destroys: true, createsFirst: first, node: node, object: object,
				provider: object.Provider.Source,
			})
		}
	}
	if !slices.ContainsFunc(steps, func(s *step) bool { return s.destroys }) {
		return nil
	}
	return steps[:min(len(steps), maxSteps)]
}

// waits reports whether one step comes after another.
func (o stepOrder) waits(later, earlier *step) bool {
	inOneModule := addr.Address{Calls: later.address.Calls}.Block() == addr.Address{Calls: earlier.address.Calls}.Block()
	switch {
	case later == earlier || inOneModule && !slices.Equal(later.address.Calls, earlier.address.Calls):
		return false
	case later.destroys && earlier.destroys:
		return o.dependsOn(earlier, later) && shareProvider(later, earlier)
	case later.destroys:
		return later.createsFirst && o.areTied(earlier, later)
	case earlier.destroys:
		return !earlier.createsFirst && o.areTied(later, earlier)
	}
	return o.Graph.Reaches(later.node, earlier.node)
}

// areTied reports whether the engines order a creation and a destruction, one way or the other.
func (o stepOrder) areTied(creation, destruction *step) bool {
	return creation.object == destruction.object || o.dependsOn(creation, destruction) ||
		o.dependsOn(destruction, creation) && shareProvider(creation, destruction)
}

// dependsOn reports whether the refreshed state lists another's block among an object's dependencies. It
// keeps the old ones beside the new until the object has been applied.
func (o stepOrder) dependsOn(s, other *step) bool {
	return s.object != nil && (o.Plan.WaitedFor(s.object, other.address) || o.refersTo(s, other))
}

func (o stepOrder) refersTo(s, other *step) bool {
	return s.configured && other.node != nil && o.Graph.Reaches(s.node, other.node)
}

// shareProvider tells where an edge is sure to stay: between two providers, the engines drop one that closes a loop.
func shareProvider(a, b *step) bool {
	if a.provider != b.provider {
		return false
	}
	if a.node != nil && b.node != nil {
		return a.node.ConfiguredBy == b.node.ConfiguredBy
	}
	return a.usesDefaultProvider() && b.usesDefaultProvider()
}

func (s *step) usesDefaultProvider() bool {
	if s.node == nil {
		return s.object.Provider.Known && s.object.Provider.Alias == "" && len(s.object.Provider.Calls) == 0
	}
	by := s.node.ConfiguredBy
	return by == nil || by.Module.Parent == nil && by.Provider.Alias == ""
}

// loop returns a shortest loop, in which each step waits for the next, or nil.
func (o stepOrder) loop() []*step {
	var loop []*step
	for _, index := range graph.ShortestLoop(len(o.steps), func(from, to int) bool {
		return o.waits(o.steps[from], o.steps[to])
	}) {
		loop = append(loop, o.steps[index])
	}
	return loop
}

func (s *step) String() string {
	verb := "applying"
	if s.destroys && s.configured {
		verb = "destroying the old"
	} else if s.destroys {
		verb = "destroying"
	}
	return fmt.Sprintf("%s `%s`", verb, s.address.Block())
}

func (o stepOrder) finding(loop []*step) finding.Finding {
	// The reader's own blocks come first, and among them one that is still there.
	start := max(0, slices.IndexFunc(loop, func(s *step) bool { return s.node != nil && !s.node.Module.Downloaded }))
	loop = slices.Concat(loop[start:], loop[:start])
	found := finding.Finding{
		Severity: finding.Error, Address: loop[0].address.Block(), Location: finding.At(o.placeOf(loop[0])),
		Label: "its change is part of the loop",
		Message: fmt.Sprintf("the plan will stop with `Cycle`: %s and %s wait for each other, "+
			"although no references form a loop",
			loop[0], loop[len(loop)/2]),
		Help: "make the change in two runs: first change only the references and `create_before_destroy`, and apply;\n" +
			"then make the edits that replace or delete the objects",
	}
	if loop[0].node != nil {
		found.Subject = loop[0].node.Subject()
	}
	for i, s := range loop {
		next := loop[(i+1)%len(loop)]
		found.Trace = append(found.Trace, finding.Step{
			Message: fmt.Sprintf("%s waits for %s, %s", s, next, o.reason(s, next)),
			Address: s.address.Block(), Location: finding.At(o.placeOf(s)),
		})
	}
	return found
}

func (o stepOrder) reason(later, earlier *step) string {
	switch {
	case later.destroys && !earlier.destroys:
		return "because of `create_before_destroy`"
	case earlier.destroys && !later.destroys:
		return "which lacks `create_before_destroy`"
	case later.destroys && !o.refersTo(earlier, later):
		return "which depended on it when it was last applied"
	case later.destroys:
		return "which depends on it"
	}
	return "on which it depends"
}

// placeOf returns a block's header. For one that is gone or downloaded, it returns the call that leads to it.
func (o stepOrder) placeOf(s *step) hcl.Range {
	if s.node != nil && !s.node.Module.Downloaded {
		return s.node.Range
	}
	return o.Config.PlaceOfAbsent(s.address.Calls)
}
