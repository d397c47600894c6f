package rules

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// A linkGroup is one cause: a link, and those that mending it mends too.
type linkGroup struct {
	order.Link
	// at is the text that the user can edit.
	at      hcl.Range
	implied []order.Link
	// beside lists the implied links that stand on the same text but need another block.
	beside []order.Link
	// peers lists the other blocks that take the name from the same text, and must each wait too.
	peers []*graph.Node
}

// groupLinks folds each link into one whose mending implies it.
func groupLinks(a *Analysis, links []order.Link) []*linkGroup {
	leaders := leadersOf(a.Graph, links)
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
	var groups []*linkGroup
	groupOf, groupAt := make([]*linkGroup, len(links)), map[place]*linkGroup{}
	for i, link := range links {
		if leaders[i] != i {
			continue
		}
		at, module := editablePlace(link.User, link.Setting.Expr.Range())
		key := place{at: at, module: module}
		switch {
		case module != nil:
		case !link.User.Resource.Range.Overlaps(at):
			key.creator = link.Creator
		case link.User.Module == link.Creator.Module:
			key.block = link.User.Resource
		default:
			key.user = link.User
		}
		if group := groupAt[key]; group != nil && group.DuringPlan == link.DuringPlan {
			group.implied, group.Always = append(group.implied, link), group.Always || link.Always
			if key.creator != nil {
				group.peers = append(group.peers, link.User)
			} else if key.block == nil || link.User == group.User {
				group.beside = append(group.beside, link)
			}
		} else {
			groupAt[key] = &linkGroup{Link: link, at: at}
			groups = append(groups, groupAt[key])
		}
		groupOf[i] = groupAt[key]
	}
	for i, leader := range leaders {
		if leader != i {
			groupOf[leader].implied = append(groupOf[leader].implied, links[i])
		}
	}
	return groups
}

// leadersOf returns for each link the one that it follows from, which may be itself.
func leadersOf(g *graph.Graph, links []order.Link) []int {
	leaders := make([]int, len(links))
	byUser, byCreator := map[*graph.Node][]int{}, map[*graph.Node][]int{}
	for i, link := range links {
		leaders[i] = i
		byUser[link.User] = append(byUser[link.User], i)
		byCreator[link.Creator] = append(byCreator[link.Creator], i)
	}
	root := func(i int) int {
		for leaders[i] != i {
			leaders[i] = leaders[leaders[i]]
			i = leaders[i]
		}
		return i
	}
	upstream := map[*graph.Node]*upstreamSearch{}
	for i, link := range links {
		leader := -1
		// Waiting for one creator is waiting for all that it waits for, or will once it is mended.
		for _, j := range byUser[link.User][:min(len(byUser[link.User]), maxRivals)] {
			other := links[j].Creator
			needsIt := func(k int) bool { return links[k].Creator == link.Creator }
			if other == link.Creator && j < i || other != link.Creator && (g.Reaches(other, link.Creator) || slices.ContainsFunc(byUser[other], needsIt)) {
				if leader < 0 && root(j) != i && links[j].DuringPlan == link.DuringPlan {
					leader = j
				}
			}
		}
		// A block that waits for another which needs the same object runs only once that exists.
		if leader < 0 && !link.DuringPlan && len(byCreator[link.Creator]) > 1 {
			if upstream[link.Creator] == nil {
				upstream[link.Creator] = newUpstreamSearch(links, byCreator[link.Creator])
			}
			leader = upstream[link.Creator].behind(link.User)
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

// maxRivals bounds the links of one block that are compared with each other.
const maxRivals = 32

// upstreamSearch finds, behind a node, a user of one creator. It visits each node once.
type upstreamSearch struct{ own, found map[*graph.Node]int }

func newUpstreamSearch(links []order.Link, among []int) *upstreamSearch {
	s := &upstreamSearch{own: map[*graph.Node]int{}, found: map[*graph.Node]int{}}
	for _, i := range slices.Backward(among) {
		s.own[links[i].User] = i
	}
	return s
}

// behind returns the link of a user that the node waits for, or -1.
func (s *upstreamSearch) behind(node *graph.Node) int {
	if link, seen := s.found[node]; seen {
		return link
	}
	s.found[node] = -1
	for _, edge := range node.Edges {
		link, isUser := s.own[edge.To]
		if !isUser {
			link = s.behind(edge.To)
		}
		if link >= 0 {
			s.found[node] = link
			break
		}
	}
	return s.found[node]
}

// editablePlace follows a value out of a downloaded module, to the argument of the call that gives
// it. It also returns that module, or nil where the text is the user's own.
func editablePlace(user *graph.Node, at hcl.Range) (hcl.Range, *config.Module) {
	outermost := downloadedAround(user.Module)
	if outermost == nil {
		return at, nil
	}
	var queue []*graph.Node
	seen := map[*graph.Node]bool{}
	follow := func(node *graph.Node, wanted func(graph.Edge) bool) {
		for _, edge := range node.Edges {
			if wanted(edge) && !seen[edge.To] && edge.To.Kind != graph.Resource {
				seen[edge.To], queue = true, append(queue, edge.To)
			}
		}
	}
	follow(user, func(e graph.Edge) bool { return e.Kind == graph.Value && e.Range.Overlaps(at) })
	if len(queue) == 0 {
		follow(user, func(e graph.Edge) bool { return e.Kind == graph.Repetition })
	}
	for ; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		if node.Kind != graph.Variable || node.Module != outermost {
			follow(node, func(e graph.Edge) bool { return e.Kind == graph.Value || e.Kind == graph.Repetition })
		} else if argument := outermost.Call.Body.Argument(node.Name); argument != nil && outermost.Variables.Get(node.Name).Type != cty.Bool {
			return argument.Expr.Range(), outermost
		}
	}
	return outermost.Call.Header, outermost
}

// downloadedAround returns the downloaded module, around a module, that the user's own code calls.
func downloadedAround(module *config.Module) (outermost *config.Module) {
	for ; module.Downloaded; module = module.Parent {
		outermost = module
	}
	return outermost
}

// argumentName names a setting without the keys of maps in it, which may be evaluated values.
func argumentName(setting eval.Setting) string {
	if setting.Exact && setting.Expr == setting.Argument.Expr {
		return setting.Path
	}
	return setting.Argument.Name
}
