// Package why answers questions about a root with plain data: what an address names, what the plan
// knows about it, and why one block waits for another.
//
// It reads the same graph and plan as the rules do. No answer holds an evaluated value.
package why

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/graph"
	"firstapply/internal/suggest"
)

// Address is a declaration that a user has named, and perhaps an instance or a part of it.
type Address struct {
	// Text is the address as it was written.
	Text string
	// Node is the declaration. For a whole module it is the end of the call.
	Node *graph.Node

	// callKeys holds the instance keys of the calls on the way, and key that of a resource or a provider.
	callKeys map[*config.Call]cty.Value
	key      cty.Value
	// path leads to a part of the value.
	path hcl.Traversal
}

var errNotInstalled = errors.New("is not installed")

// Lookup finds what an address names. Its error suggests the nearest address that exists.
func Lookup(a *analysis.Analysis, text string) (*Address, error) {
	plain := addr.Undecorate(text)
	if provider, isProvider := addr.ParseProvider(plain); isProvider {
		return lookupProvider(a, text, provider)
	}
	steps := addr.ParseTraversal(plain)
	if steps == nil {
		return nil, fmt.Errorf("`%.200s` is not an address\n"+
			"write one as `TYPE.NAME`, `local.NAME` or `module.NAME.var.NAME`, "+
			"and a key as `[0]` or `[\"key\"]` in single quotes", text)
	}
	address := &Address{Text: text}
	if err := address.resolve(a, a.Config.Root, steps); err != nil {
		return nil, err
	}
	return address, nil
}

// lookupProvider finds the block behind the engines' name for a provider configuration.
func lookupProvider(a *analysis.Analysis, text string, provider addr.Provider) (*Address, error) {
	source, _ := config.ShortSource(provider.FullName)
	if module, _ := a.Config.Root.Descend(provider.Calls); module != nil {
		for _, block := range module.Providers.All() {
			if block.Source == source && block.Alias == provider.Alias {
				return &Address{Text: text, Node: a.Graph.Find(module, graph.Provider, block.String())}, nil
			}
		}
	}
	return nil, fmt.Errorf("no `provider` block configures `%.200s`, so it waits for nothing", text)
}

// Nodes returns the nodes that the address covers: its own, or for a module both ends of the call
// and all that is inside.
func (d *Address) Nodes(g *graph.Graph) []*graph.Node {
	if d.Node.Call() == nil {
		return []*graph.Node{d.Node}
	}
	var nodes []*graph.Node
	for _, n := range g.Nodes {
		if n.Module == d.Node.Module && n.Call() == d.Node.Call() || n.Module.Within(d.Node.Callee()) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// resolve follows the steps from a module, down through its calls.
func (d *Address) resolve(a *analysis.Analysis, module *config.Module, steps hcl.Traversal) error {
	names := addr.LeadingNames(steps)
	if len(names) < 2 || names[0] != "module" {
		return d.resolveInside(a, module, steps)
	}
	call := module.Calls.Get(names[1])
	if call == nil {
		return notDeclared(a, module, steps)
	}
	d.Node = a.Graph.Find(module, graph.Close, call.Name)
	key, rest := addr.CutKey(steps[2:])
	if key != cty.NilVal && !d.Node.Repeated() {
		return takesNoKey(d.Node)
	}
	if d.callKeys == nil {
		d.callKeys = map[*config.Call]cty.Value{}
	}
	d.callKeys[call] = key
	switch child := module.Children[call.Name]; {
	case len(rest) == 0:
		return nil
	case child == nil:
		return fmt.Errorf("`%s` %w, so we cannot look inside it\nrun `%s get`, or add `--get`", d.Node.Declaration(), errNotInstalled, a.Config.Engine.Kind)
	default:
		return d.resolve(a, child, rest)
	}
}

func (d *Address) resolveInside(a *analysis.Analysis, module *config.Module, steps hcl.Traversal) error {
	node, used := declaration(a.Graph, module, addr.LeadingNames(steps))
	if node == nil {
		return notDeclared(a, module, steps)
	}
	d.Node, d.path = node, steps[used:]
	if node.Repeated() || node.Provider != nil && node.Provider.ForEach != nil {
		d.key, d.path = addr.CutKey(d.path)
	} else if key, _ := addr.CutKey(d.path); node.Resource != nil && key != cty.NilVal && key.Type() == cty.Number {
		return takesNoKey(node)
	}
	return nil
}

func takesNoKey(n *graph.Node) error {
	return fmt.Errorf("`%s` has no `count` or `for_each`, so it takes no key", n.Declaration())
}

// declaration returns the node that the first names stand for, and how many names that takes.
func declaration(g *graph.Graph, module *config.Module, names []string) (*graph.Node, int) {
	forms := []struct {
		keyword  string
		kind     graph.Kind
		from, to int
	}{
		{"var", graph.Variable, 1, 2}, {"local", graph.Local, 1, 2}, {"output", graph.Output, 1, 2},
		{"provider", graph.Provider, 1, 3}, {"provider", graph.Provider, 1, 2}, {"check", graph.Check, 1, 2},
		{"action", graph.Action, 0, 3}, {"resource", graph.Resource, 1, 3},
		{"", graph.Resource, 0, 3}, {"", graph.Resource, 0, 2},
	}
	for _, form := range forms {
		if len(names) >= form.to && (form.keyword == "" || form.keyword == names[0]) {
			if node := g.Find(module, form.kind, strings.Join(names[form.from:form.to], ".")); node != nil {
				return node, form.to
			}
		}
	}
	if len(names) > 0 && module.Parent != nil {
		return g.Find(module, graph.Output, names[0]), 1
	}
	return nil, 0
}

// notDeclared names the nearest declaration: one of the same name in another module, or else one
// that is spelt most alike.
func notDeclared(a *analysis.Analysis, module *config.Module, steps hcl.Traversal) error {
	names := addr.LeadingNames(steps)
	length := 2
	if len(names) > 0 && (names[0] == "data" || names[0] == "ephemeral" || names[0] == "action") {
		length = 3
	}
	local := strings.Join(names[:min(length, len(names))], ".")
	var here, elsewhere []string
	for _, n := range a.Graph.Nodes {
		switch name := n.Declaration(); {
		case n.Kind == graph.Expand:
		case n.Module == module && strings.HasSuffix("."+n.LocalDeclaration(), "."+local):
			elsewhere = append([]string{name}, elsewhere...)
		case n.Module == module && n.Kind == graph.Output && module.Parent != nil:
			here = append(here, n.Name, n.LocalDeclaration())
		case n.Module == module:
			here = append(here, n.LocalDeclaration())
		case strings.HasSuffix(name, "."+local):
			elsewhere = append(elsewhere, name)
		}
	}
	missing := strings.TrimSuffix(module.Address(local), ".")
	switch {
	case len(elsewhere) > 0:
		return fmt.Errorf("nothing is called `%s`; the nearest is `%s`", missing, elsewhere[0])
	case len(here) > 0:
		return fmt.Errorf("nothing is called `%s`; the nearest is `%s`", missing, module.Address(suggest.Nearest(local, here)))
	}
	return fmt.Errorf("nothing is called `%s`", missing)
}
