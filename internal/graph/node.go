package graph

import (
	"firstapply/internal/config"
	"firstapply/internal/finding"
)

// Address returns the node's absolute address, without instance keys.
func (n *Node) Address() string { return n.Module.Address(n.LocalAddress()) }

// LocalAddress returns the node's address inside its module.
func (n *Node) LocalAddress() string {
	switch n.Kind {
	case Local:
		return "local." + n.Name
	case Variable:
		return "var." + n.Name
	case Output:
		return "output." + n.Name
	case Provider:
		return "provider." + n.Name
	case Check:
		return "check." + n.Name
	case Expand:
		return "module." + n.Name + " (start)"
	case Close:
		return "module." + n.Name + " (end)"
	}
	return n.Name
}

// IsManaged reports whether the node is a `resource` block.
func (n *Node) IsManaged() bool { return n.Kind == Resource && n.Resource.Mode == config.Managed }

// Call returns the module block of an Expand or Close node, and nil for any other.
func (n *Node) Call() *config.Call {
	if n.Kind != Expand && n.Kind != Close {
		return nil
	}
	return n.Module.Calls.Get(n.Name)
}

// Callee returns the module that an Expand or Close node calls. It is nil for any other node, and
// for a module that is not installed.
func (n *Node) Callee() *config.Module {
	if n.Kind != Expand && n.Kind != Close {
		return nil
	}
	return n.Module.Children[n.Name]
}

// KeepsSelfReference reports whether a reference of a resource to itself survives into the apply
// graph, where it is a cycle. The engines mean to drop them all, but they overwrite each with the
// block's last reference and do not look at that one again.
func (n *Node) KeepsSelfReference() bool {
	var own []bool
	for _, m := range n.mentions {
		if m.reference != nil && m.kind != Import && !m.applyOnly {
			own = append(own, m.reference.Kind == config.ToResource && m.reference.Name == n.Name)
		}
	}
	for i := 0; i < len(own); i++ {
		if last := len(own) - 1; own[i] {
			if i < last && own[last] {
				return true
			}
			own = own[:last]
		}
	}
	return false
}

// Declaration returns the node's address as a user writes it: both ends of a call are just the call.
func (n *Node) Declaration() string { return n.Module.Address(n.LocalDeclaration()) }

// LocalDeclaration is Declaration inside the node's module.
func (n *Node) LocalDeclaration() string {
	if n.Call() != nil {
		return "module." + n.Name
	}
	return n.LocalAddress()
}

// Definition returns the argument that gives a local, an output or a called module's variable its
// value, or nil.
func (n *Node) Definition() *config.Argument {
	switch module := n.Module; {
	case n.Kind == Local:
		return module.Locals.Get(n.Name)
	case n.Kind == Output:
		return module.Outputs.Get(n.Name).Value
	case n.Kind == Variable && module.Parent != nil:
		return module.Call.Body.Argument(n.Name)
	}
	return nil
}

// Variable returns the declaration of a Variable node, and nil for any other.
func (n *Node) Variable() *config.Variable {
	if n.Kind != Variable {
		return nil
	}
	return n.Module.Variables.Get(n.Name)
}

// ValueSource returns the text that makes the node's value: an argument, which for a block is its
// for_each, and a body. Either may be nil.
func (n *Node) ValueSource() (*config.Argument, *config.Body) {
	switch n.Kind {
	case Resource:
		return n.Resource.ForEach, &n.Resource.Body
	case Provider:
		return nil, &n.Provider.Body
	case Expand:
		return n.Call().ForEach, nil
	}
	return n.Definition(), nil
}

// Subject returns the declaration as a finding holds it.
func (n *Node) Subject() finding.Subject {
	return finding.Subject{Module: n.Module.Path, Name: n.LocalDeclaration()}
}

// Repetition returns the count, for_each and enabled of a resource or of either end of a call.
func (n *Node) Repetition() config.Repetition {
	if n.Resource != nil {
		return n.Resource.Repetition
	}
	if call := n.Call(); call != nil {
		return call.Repetition
	}
	return config.Repetition{}
}

// Repeated reports whether the node is a resource or a call with count or for_each.
func (n *Node) Repeated() bool { return n.Repetition().Count != nil || n.Repetition().ForEach != nil }
