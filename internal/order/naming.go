// Package order finds the blocks that need another block's object without saying so: by its name,
// by a path or an ARN that is built from the name, or by a value that the two share.
//
// Values are compared whole, as symbolic text. The graph is asked before anything is evaluated, and
// creators are found through an index, so the work grows with the instances and not with their pairs.
package order

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
	"firstapply/internal/state"
)

// Kind says how a block points at what it needs.
type Kind uint8

// The kinds of link.
const (
	// Named is an argument that spells the object's name.
	Named Kind = iota
	// Joined is a value that both blocks hold, and that names neither.
	Joined
	// Searched is a tag or a filter of a data source.
	Searched
)

// Link says that User needs what Creator makes, and that the run does not make it first.
type Link struct {
	Kind          Kind
	User, Creator *graph.Node
	// Setting is the value that points at the object, and Others are the rest of its key.
	Setting eval.Setting
	Others  []eval.Setting
	// Counterpart is the argument of Creator that matches.
	Counterpart eval.Setting
	// Error is what the service answers, or "".
	Error string
	// DuringPlan is true for a data source that the plan reads.
	DuringPlan bool
	// Always is false where the link holds for only some values of the unset variables.
	Always bool
	// Reference can stand in for Setting. It is nil where no one expression fits every instance.
	Reference *Reference
}

// Reference is how the creator's module can refer to the text that a link repeats.
type Reference struct {
	// Index follows the creator's address, like "[each.key]". Attribute follows that.
	Index, Attribute string
	// SameText is true where the attribute provably holds the same text, and Known where the plan knows it.
	SameText, Known bool
}

// Finder finds the links of one root.
type Finder struct {
	config  *config.Config
	graph   *graph.Graph
	plan    *eval.Plan
	catalog *catalog.Catalog
	// blocks holds the blocks of each mode and type, and kinds lists those in source order.
	blocks map[blockKind][]*graph.Node
	kinds  []blockKind
	unset  map[placeInGraph][]unsetSource
}

type blockKind struct {
	mode     config.Mode
	typeName string
}

// NewFinder returns a finder. It evaluates nothing yet.
func NewFinder(cfg *config.Config, g *graph.Graph, plan *eval.Plan, cat *catalog.Catalog) *Finder {
	f := &Finder{config: cfg, graph: g, plan: plan, catalog: cat, blocks: map[blockKind][]*graph.Node{}, unset: map[placeInGraph][]unsetSource{}}
	for _, node := range g.Resources() {
		// A read that fails in a check block only warns.
		if node.Resource.Check != nil || g.Blocked(node) {
			continue
		}
		kind := blockKind{node.Resource.Mode, node.Resource.Type}
		if f.blocks[kind] == nil {
			f.kinds = append(f.kinds, kind)
		}
		f.blocks[kind] = append(f.blocks[kind], node)
	}
	return f
}

func (f *Finder) resources(typeName string) []*graph.Node {
	return f.blocks[blockKind{config.Managed, typeName}]
}

// A question asks what one block needs. It returns false if the sample says nothing about it.
type question func(*view) (links []Link, counts bool)

// Links returns the links of the resources or of the data sources, in the order of their blocks.
func (f *Finder) Links(mode config.Mode) []Link {
	// Questions about one type of creator share an index, and a set of variables to sample.
	byCreator := map[string][]question{}
	add := func(creatorType string, q question) { byCreator[creatorType] = append(byCreator[creatorType], q) }
	for _, kind := range f.kinds {
		if kind.mode != mode {
			continue
		}
		f.nameQuestions(kind, add)
		f.joinQuestions(kind, add)
		if mode == config.Data {
			f.searchQuestions(kind, add)
			f.fileQuestions(kind, add)
		}
	}
	var links []Link
	for _, creatorType := range slices.Sorted(maps.Keys(byCreator)) {
		links = append(links, f.explore(byCreator[creatorType])...)
	}
	slices.SortStableFunc(links, func(a, b Link) int {
		return cmp.Or(cmp.Compare(a.User.ID, b.User.ID), cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(a.Setting.Expr.Range().Start.Byte, b.Setting.Expr.Range().Start.Byte))
	})
	return links
}

// sampleBudget bounds the questions times the samples for one type of creator.
const sampleBudget = 4096

// explore asks questions in each sample, and returns each link once.
func (f *Finder) explore(questions []question) []Link {
	type identity struct {
		user, creator *graph.Node
		at            hcl.Range
	}
	var (
		links    []Link
		askedBy  []int
		position = map[identity]int{}
		spared   = make([]bool, len(questions))
		strays   = map[*config.Argument]bool{}
	)
	f.plan.ExploreUpTo(min(max(sampleBudget/len(questions), 2), eval.MaxSamples), func() {
		v := newView(f)
		v.strays = strays
		for q, ask := range questions {
			found, counts := ask(v)
			spared[q] = spared[q] || counts && len(found) == 0
			for _, link := range found {
				id := identity{link.User, link.Creator, link.Setting.Expr.Range()}
				if i, seen := position[id]; seen {
					links[i].Reference = agreed(links[i].Reference, link.Reference)
					continue
				}
				position[id] = len(links)
				links, askedBy = append(links, link), append(askedBy, q)
			}
		}
		// Without its creator there is no link, whether or not the sample can compare the names.
		for i := range links {
			links[i].Always = links[i].Always && (!links[i].DuringPlan || len(f.plan.Instances(links[i].Creator)) > 0)
		}
	})
	for i := range links {
		links[i].Always = links[i].Always && !spared[askedBy[i]]
		if links[i].Setting.Expr == links[i].Setting.Argument.Expr && strays[links[i].Setting.Argument] {
			links[i].Reference = nil
		}
	}
	return links
}

func agreed(a, b *Reference) *Reference {
	if a == nil || b == nil || *a != *b {
		return nil
	}
	return a
}

// fewCreators is the number of creators up to which it pays to ask the graph about each.
const fewCreators = 32

// mayRace reports whether it is worth evaluating a block: one of the creators can come too late for it.
func (f *Finder) mayRace(user *graph.Node, creators []*graph.Node) bool {
	return len(creators) > fewCreators || slices.ContainsFunc(creators, func(creator *graph.Node) bool {
		// The plan does not wait for what a data source merely reaches.
		return creator != user && !f.graph.MayReach(creator, user) &&
			(user.Resource.Mode == config.Data || !f.graph.MayReach(user, creator))
	})
}

// writes reports whether the text of a block mentions the start of a path.
func writes(node *graph.Node, path catalog.Path) bool {
	body := &node.Resource.Body
	return body.Argument(path[0]) != nil || slices.ContainsFunc(body.Blocks, func(b *config.Block) bool { return b.Type == path[0] })
}

// timing says how a creator stands to an instance that needs its object.
type timing uint8

const (
	// inTime also covers what we cannot tell, and an order that is fixed the other way round.
	inTime timing = iota
	racing
	afterPlan
)

func (f *Finder) timingOf(user *eval.Instance, made *mention) timing {
	creator := made.instance
	if creator.Node == user.Node || !made.isMadeInRun() || f.graph.MayReach(creator.Node, user.Node) {
		return inTime
	}
	if user.Node.Resource.Mode == config.Data {
		switch user.Reading().When {
		case eval.DuringPlan:
			// The plan still finds an object that is replaced under its old name, and a saved plan has found it.
			if !made.isNewName() || f.plan.Deployment().Plan() != nil {
				return inTime
			}
			return afterPlan
		case eval.Undetermined:
			return inTime
		}
	} else if user.Change().Action == state.Keep {
		return inTime
	}
	if f.graph.MayReach(user.Node, creator.Node) {
		return inTime
	}
	return racing
}

// isMadeInRun reports whether the run creates the object, anew or under a new name.
func (m *mention) isMadeInRun() bool { return m.instance.Change().Creates() || m.isNewName() }

// isNewName reports whether no object has the name before the run.
func (m *mention) isNewName() bool {
	change := m.instance.Change()
	argument, _, _ := strings.Cut(m.setting.Path, ".")
	return change.Action == state.Create || argument == m.setting.Path && slices.Contains(change.Edited, argument)
}

// late reports whether there are creators, and none of them comes in time.
func (f *Finder) late(user *eval.Instance, creators []*mention) bool {
	return len(creators) > 0 && !slices.ContainsFunc(creators, func(c *mention) bool { return f.timingOf(user, c) == inTime })
}

func (f *Finder) link(kind Kind, user, creator *mention, failure string) Link {
	return Link{
		Kind: kind, User: user.instance.Node, Creator: creator.instance.Node,
		Setting: user.setting, Counterpart: creator.setting, Error: failure,
		DuringPlan: f.timingOf(user.instance, creator) == afterPlan,
		Always:     user.instance.Certain() && creator.instance.Certain(),
	}
}
