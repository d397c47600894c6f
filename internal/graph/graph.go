// Package graph says who waits for whom, as the engines' dependency graph does. It depends on the
// text alone, and every edge remembers the text that made it.
package graph

import (
	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/addr"
	"firstapply/internal/config"
)

// Kind says what a node stands for.
type Kind uint8

// The kinds of node.
const (
	Resource Kind = iota // a resource, a data source or an ephemeral resource
	Local
	Variable
	Output
	Provider
	Check
	Action
	// Expand and Close are the start and the end of a module call.
	Expand
	Close
)

// Node is one declaration, for all of its instances.
type Node struct {
	// ID is the node's index in Graph.Nodes.
	ID   int
	Kind Kind
	// Module holds the declaration. For Expand and Close it is the calling module.
	Module *config.Module
	// Name is the key in the module's table of that kind. For Expand and Close it names the call.
	Name string
	// Range covers the header of the block, or the name of a local.
	Range hcl.Range
	// Edges lead to what the node waits for.
	Edges []Edge

	// Resource is set on a Resource node, and Provider on a Provider node.
	Resource *config.Resource
	Provider *config.Provider
	// ConfiguredBy is the Provider node that a Resource node uses. It is nil where no provider block applies.
	ConfiguredBy *Node

	// SelfReferences holds the references to the node itself, which are not among its Edges.
	SelfReferences []Edge
	// ApplyEdges holds what a resource also waits for in the apply graph: the actions that run
	// before it, and their conditions.
	ApplyEdges []Edge

	mentions []mention
}

// EdgeKind says why one node waits for another.
type EdgeKind uint8

// The kinds of edge that someone wrote.
const (
	// Value is a reference in an argument, a nested block, a local or an output's value.
	Value EdgeKind = iota
	// Repetition is a reference in count, for_each, enabled or a provider's instance key.
	Repetition
	DependsOn
	// Condition is a reference in a validation, a precondition, a postcondition or an assertion.
	Condition
	// Lifecycle is a reference in replace_triggered_by, a provisioner, a connection or an action trigger.
	Lifecycle
	// Import is a reference in an import block whose target is the node.
	Import
	// Function is a call of a provider's function.
	Function
)

// The structural kinds of edge, which nobody wrote.
const (
	// InModule leads from a node to the Expand of its module.
	InModule EdgeKind = iota + Function + 1
	// Contains leads from a Close to its Expand and to everything in the module.
	Contains
	// UsesProvider leads from a resource to its provider's configuration.
	UsesProvider
	// AfterEveryResource leads from a check's data source to a managed resource, in the apply graph only.
	AfterEveryResource
)

// Edge says that From waits for To.
type Edge struct {
	From, To *Node
	Kind     EdgeKind
	// ApplyOnly is true for the edges in Node.ApplyEdges.
	ApplyOnly bool
	// Range covers the reference, and Argument is the argument that holds it. Structural edges have neither.
	Range    hcl.Range
	Argument *config.Argument
	// Scope is the module whose text holds the reference, or nil for a structural edge. It differs
	// from From.Module for a call's argument and for an import block.
	Scope *config.Module
	// Reference is nil for a structural edge and for a Function edge.
	Reference *config.Reference
}

// Written reports whether the edge comes from a reference in the text.
func (e Edge) Written() bool { return e.Kind <= Function }

// Graph is the dependency graph of one root.
type Graph struct {
	Nodes []*Node
	index map[nodeKey]*Node

	resources  []*Node
	users      map[*Node][]*Node
	undeclared []UndeclaredOutput
	// certain follows the edges. possible also guesses at the inside of modules that are not installed.
	certain, possible func() *reachability
	// incoming lists the edges that lead to each node, by ID.
	incoming func() [][]*Edge
	// createsFirst holds the answers of CreatesFirst.
	createsFirst func() map[*Node]*Node
}

type nodeKey struct {
	module *config.Module
	kind   Kind
	name   string
}

// Block returns the node of the resource at an address that is relative to a module, or nil.
func (g *Graph) Block(from *config.Module, address addr.Address) *Node {
	module, _ := from.Descend(address.Calls)
	return g.Find(module, Resource, address.Resource.Name)
}

// Named returns the node that a reference in a module names, or nil. For a call that is its end.
func (g *Graph) Named(m *config.Module, reference config.Reference) *Node {
	switch reference.Kind {
	case config.ToVariable:
		return g.Find(m, Variable, reference.Name)
	case config.ToLocal:
		return g.Find(m, Local, reference.Name)
	case config.ToResource:
		return g.Find(m, Resource, reference.Name)
	case config.ToAction:
		return g.Find(m, Action, reference.Name)
	case config.ToModule:
		return g.Find(m, Close, reference.Name)
	}
	return nil
}

// Find returns the node for a declaration, or nil.
func (g *Graph) Find(module *config.Module, kind Kind, name string) *Node {
	return g.index[nodeKey{module, kind, name}]
}
