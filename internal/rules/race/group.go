package race

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// A cause is a need, and those that mending it mends too.
type cause struct {
	hazard
	// at is the text that the user can edit.
	at      hcl.Range
	implied []hazard
	// beside lists the implied needs that come from the same text but are for another block.
	beside []hazard
	// peers lists the other blocks that take the name from the same text, and must each wait too.
	peers []*graph.Node
}

// causesOf folds each need into one whose mending implies it.
func causesOf(a *analysis.Analysis, needs []hazard) []*cause {
	leaders := leadersOf(a.Graph, needs)
	type place struct {
		at hcl.Range
		// The blocks of one downloaded module that get a name from one line have one cause.
		module *config.Module
		user   *graph.Node
		// A race inside a module is one cause, however often the module is called.
		block *config.Resource
		// A provider's setting or a policy document is one cause, however many blocks use it.
		creator *graph.Node
	}
	var groups []*cause
	groupOf, groupAt := make([]*cause, len(needs)), map[place]*cause{}
	for i, need := range needs {
		if leaders[i] != i {
			continue
		}
		at, module := editablePlace(need.Later.Node, need.At())
		key := place{at: at, module: module}
		switch {
		case module != nil: // The downloaded module is key enough.
		case need.Later.Kind != graph.Resource:
			key.user = need.Later.Node
		case !need.Later.Resource.Range.Overlaps(at):
			key.creator = need.Earlier.Node
		case need.Later.Module == need.Earlier.Module:
			key.block = need.Later.Resource
		default:
			key.user = need.Later.Node
		}
		if group := groupAt[key]; group != nil && group.Phase == need.Phase {
			group.implied, group.Always = append(group.implied, need), group.Always || need.Always
			if key.creator != nil {
				group.peers = append(group.peers, need.Later.Node)
			} else if key.block == nil || need.Later.Node == group.Later.Node {
				group.beside = append(group.beside, need)
			}
		} else {
			groupAt[key] = &cause{hazard: need, at: at}
			groups = append(groups, groupAt[key])
		}
		groupOf[i] = groupAt[key]
	}
	for i, leader := range leaders {
		if leader != i {
			groupOf[leader].implied = append(groupOf[leader].implied, needs[i])
		}
	}
	return groups
}

// leadersOf returns for each need the one that it follows from, which may be itself.
func leadersOf(g *graph.Graph, needs []hazard) []int {
	leaders := make([]int, len(needs))
	byUser, byCreator := map[*graph.Node][]int{}, map[*graph.Node][]int{}
	for i, need := range needs {
		leaders[i] = i
		byUser[need.Later.Node] = append(byUser[need.Later.Node], i)
		byCreator[need.Earlier.Node] = append(byCreator[need.Earlier.Node], i)
	}
	root := func(i int) int {
		for leaders[i] != i {
			leaders[i] = leaders[leaders[i]]
			i = leaders[i]
		}
		return i
	}
	upstream := map[*graph.Node]*upstreamSearch{}
	for i, need := range needs {
		leader := -1
		// Waiting for one creator is waiting for all that it waits for, or will once it is mended.
		for _, j := range byUser[need.Later.Node][:min(len(byUser[need.Later.Node]), mostCompared)] {
			other := needs[j].Earlier.Node
			needsIt := func(k int) bool { return needs[k].Earlier.Node == need.Earlier.Node }
			settles := j < i
			if other != need.Earlier.Node {
				settles = g.Reaches(other, need.Earlier.Node) || slices.ContainsFunc(byUser[other], needsIt)
			}
			alike := needs[j].Phase == need.Phase && needs[j].severity.AtLeast(need.severity)
			if settles && alike && leader < 0 && root(j) != i {
				leader = j
			}
		}
		// A block that waits for another which needs the same object runs only once that exists.
		if leader < 0 && need.Phase != order.Plan && len(byCreator[need.Earlier.Node]) > 1 {
			if upstream[need.Earlier.Node] == nil {
				upstream[need.Earlier.Node] = newUpstreamSearch(needs, byCreator[need.Earlier.Node])
			}
			// A warning is never folded into a note.
			if j := upstream[need.Earlier.Node].behind(need.Later.Node); j >= 0 && needs[j].severity.AtLeast(need.severity) {
				leader = j
			}
		}
		if leader >= 0 && root(leader) != i {
			leaders[i] = leader
		}
	}
	for i := range leaders {
		leaders[i] = root(i)
	}
	return leaders
}

// mostCompared bounds the needs of one block that are compared with each other.
const mostCompared = 32

// upstreamSearch finds, behind a node, a user of one creator. It visits each node once.
type upstreamSearch struct{ own, found map[*graph.Node]int }

func newUpstreamSearch(needs []hazard, among []int) *upstreamSearch {
	s := &upstreamSearch{own: map[*graph.Node]int{}, found: map[*graph.Node]int{}}
	for _, i := range slices.Backward(among) {
		s.own[needs[i].Later.Node] = i
	}
	return s
}

// behind returns the need of a user that the node waits for, or -1.
func (s *upstreamSearch) behind(node *graph.Node) int {
	if need, seen := s.found[node]; seen {
		return need
	}
	s.found[node] = -1
	for _, edge := range node.Edges {
		need, isUser := s.own[edge.To]
		if !isUser {
			need = s.behind(edge.To)
		}
		if need >= 0 {
			s.found[node] = need
			break
		}
	}
	return s.found[node]
}

// editablePlace follows a value out of a downloaded module, to the argument of the call that gives
// it. It also returns that module, or nil where the text is the user's own.
func editablePlace(user *graph.Node, at hcl.Range) (hcl.Range, *config.Module) {
	outermost := user.Module.OutermostDownloaded()
	if outermost == nil {
		return at, nil
	}
	first := user.Awaited(func(e graph.Edge) bool {
		return e.Kind == graph.Value && e.Range.Overlaps(at) && e.To.Kind != graph.Resource
	})
	if len(first) == 0 {
		first = user.Awaited(func(e graph.Edge) bool { return e.Kind == graph.Repetition && e.To.Kind != graph.Resource })
	}
	isInput := func(n *graph.Node) bool { return n.Kind == graph.Variable && n.Module == outermost }
	inside := func(e graph.Edge) bool {
		return (e.Kind == graph.Value || e.Kind == graph.Repetition) && e.To.Kind != graph.Resource && !isInput(e.From)
	}
	for node := range graph.Upstream(inside, first...) {
		if isInput(node) && node.Definition() != nil && node.Variable().Type != cty.Bool {
			return node.Definition().Expr.Range(), outermost
		}
	}
	return outermost.Call.Header, outermost
}

// argumentName names a setting without the keys of maps in it, which may be evaluated values.
func argumentName(setting eval.Setting) string {
	if setting.Exact && setting.Expr == setting.Argument.Expr {
		return setting.Path
	}
	return setting.Argument.Name
}
