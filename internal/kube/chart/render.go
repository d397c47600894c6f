package chart

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/template/parse"

	"firstapply/internal/catalog"
	"firstapply/internal/kube/document"
)

const (
	// maxSteps bounds the work for one rendering. A step is a node, or some text.
	maxSteps     = 300_000
	bytesPerStep = 64
	maxIncludes  = 16
)

// renderer runs templates on values of which some are unknown.
type renderer struct {
	chart             *Chart
	budget, includes  int
	skippedDefinition bool
}

// scope holds the dot and the variables of one run of a template.
type scope struct {
	dot       *document.Value
	variables map[string]*document.Value
	out       *strings.Builder
}

func (r *renderer) run(tree *parse.Tree, dot *document.Value) string {
	if tree == nil || r.includes >= maxIncludes {
		return document.Placeholder
	}
	r.includes++
	defer func() { r.includes-- }()
	s := scope{dot, map[string]*document.Value{"$": dot}, &strings.Builder{}}
	r.list(tree.Root, s)
	return s.out.String()
}

func (r *renderer) list(list *parse.ListNode, s scope) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		if r.budget--; r.budget < 0 {
			return
		}
		switch n := node.(type) {
		case *parse.TextNode:
			r.write(s, string(n.Text))
		case *parse.ActionNode:
			if value := r.pipe(n.Pipe, s); len(n.Pipe.Decl) == 0 {
				r.write(s, textOf(value))
			}
		case *parse.TemplateNode:
			r.write(s, r.run(r.chart.named[n.Name], r.pipe(n.Pipe, s)))
		case *parse.IfNode:
			r.branch(&n.BranchNode, s)
		case *parse.WithNode:
			r.branch(&n.BranchNode, s)
		case *parse.RangeNode:
			r.branch(&n.BranchNode, s)
		}
	}
}

func (r *renderer) write(s scope, text string) {
	r.budget -= len(text) / bytesPerStep
	s.out.WriteString(text)
}

func (r *renderer) branch(n *parse.BranchNode, s scope) {
	switch value := r.pipe(n.Pipe, s); {
	case value.IsVague():
		r.skip(n, s)
	case !value.IsSet():
		r.list(n.ElseList, s)
	case n.NodeType == parse.NodeRange:
		for i, item := range value.Items {
			r.iterate(n, s, strconv.Itoa(i), item)
		}
		for _, key := range slices.Sorted(maps.Keys(value.Keys)) {
			r.iterate(n, s, key, value.Keys[key])
		}
	default:
		if n.NodeType == parse.NodeWith {
			s.dot = value
		}
		r.list(n.List, s)
	}
}

// skip passes over a branch that may or may not be taken, and forgets what it might assign.
func (r *renderer) skip(n *parse.BranchNode, s scope) {
	text := n.String()
	r.budget -= len(text) / bytesPerStep
	r.skippedDefinition = r.skippedDefinition || strings.Contains(text, catalog.DefinitionKind)
	for name := range s.variables {
		if strings.Contains(text, name+" = ") || strings.Contains(text, name+" := ") {
			s.variables[name] = document.Unknown()
		}
	}
	if !strings.Contains(text, "\n") {
		r.write(s, document.Placeholder)
	}
}

func (r *renderer) iterate(n *parse.BranchNode, s scope, key string, item *document.Value) {
	if r.budget--; r.budget < 0 {
		return
	}
	if names := n.Pipe.Decl; len(names) > 0 {
		s.variables[names[0].Ident[0]] = r.chart.reader.Text(key)
		s.variables[names[len(names)-1].Ident[0]] = item
	}
	s.dot = item
	r.list(n.List, s)
}

func (r *renderer) pipe(pipe *parse.PipeNode, s scope) (value *document.Value) {
	if pipe == nil {
		return nil
	}
	for i, command := range pipe.Cmds {
		function, isCall := command.Args[0].(*parse.IdentifierNode)
		if !isCall {
			value = r.operand(command.Args[0], s)
			continue
		}
		var arguments []*document.Value
		for _, argument := range command.Args[1:] {
			arguments = append(arguments, r.operand(argument, s))
		}
		if i > 0 {
			arguments = append(arguments, value)
		}
		value = r.call(function.Ident, arguments)
	}
	for _, variable := range pipe.Decl {
		s.variables[variable.Ident[0]] = value
	}
	return value
}

func (r *renderer) operand(node parse.Node, s scope) *document.Value {
	descend := func(value *document.Value, keys []string) *document.Value {
		for _, key := range keys {
			value = value.Key(key)
		}
		return value
	}
	switch n := node.(type) {
	case *parse.DotNode:
		return s.dot
	case *parse.FieldNode:
		return descend(s.dot, n.Ident)
	case *parse.VariableNode:
		return descend(s.variables[n.Ident[0]], n.Ident[1:])
	case *parse.ChainNode:
		return descend(r.operand(n.Node, s), n.Field)
	case *parse.PipeNode:
		return r.pipe(n, s)
	case *parse.StringNode:
		return &document.Value{Text: n.Text}
	case *parse.BoolNode, *parse.NumberNode:
		return &document.Value{Text: n.String()}
	}
	return document.Unknown()
}

func textOf(value *document.Value) string {
	if value == nil {
		return ""
	}
	return value.Text
}
