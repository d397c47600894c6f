package output

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// A syntaxPath is a node of an expression with all that encloses it.
type syntaxPath struct {
	node   hclsyntax.Node
	parent *syntaxPath
}

// A pathFinder records the path to each reference in an expression, by the reference's range.
type pathFinder struct {
	current *syntaxPath
	paths   map[hcl.Range]*syntaxPath
}

// Enter implements hclsyntax.Walker.
func (f *pathFinder) Enter(node hclsyntax.Node) hcl.Diagnostics {
	f.current = &syntaxPath{node, f.current}
	if reference, ok := node.(*hclsyntax.ScopeTraversalExpr); ok {
		f.paths[reference.Traversal.SourceRange()] = f.current
	}
	return nil
}

// Exit implements hclsyntax.Walker.
func (f *pathFinder) Exit(hclsyntax.Node) hcl.Diagnostics {
	f.current = f.current.parent
	return nil
}

// A Selection is a place where the text picks one output from a module.
type Selection struct {
	name string
	// step covers `.name` or `["name"]`, and path leads to the expression that ends with it.
	step    hcl.Range
	indexed bool
	path    *syntaxPath
	// ofEach is true where it is picked from each.value, which validation does not look at.
	ofEach bool
	// Edge is the reference that the expression starts from: to the module, or to a local that holds it.
	Edge graph.Edge
}

// A Use says what a reference does with a module. whole means that it may need any output.
type Use struct {
	Selections []Selection
	Whole      bool
	// inLoops holds what a for expression or a for_each over the instances picks from each. It needs them whole.
	inLoops []Selection
}

// Names returns the selected outputs in order.
func (u Use) Names() []string {
	var names []string
	for _, selection := range u.Selections {
		names = append(names, selection.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Shape is what a value that stems from a module call looks like.
type Shape uint8

// The shapes.
const (
	OneInstance Shape = iota
	InstanceList
	InstanceMap
)

// ShapeOf returns the shape of a reference to a whole call.
func ShapeOf(call *config.Call) Shape {
	switch {
	case call.Count != nil:
		return InstanceList
	case call.ForEach != nil:
		return InstanceMap
	}
	return OneInstance
}

// An outputTracker follows references to modules until they pick an output.
type outputTracker struct {
	graph *graph.Graph
	paths map[*config.Argument]map[hcl.Range]*syntaxPath
	held  map[*graph.Node]Use
}

func newOutputTracker(g *graph.Graph) *outputTracker {
	return &outputTracker{graph: g, paths: map[*config.Argument]map[hcl.Range]*syntaxPath{}, held: map[*graph.Node]Use{}}
}

// use follows a written edge that leads to the end of a module call.
func (t *outputTracker) use(edge graph.Edge) Use {
	return t.follow(edge, ShapeOf(edge.To.Call()))
}

func (t *outputTracker) pathTo(edge graph.Edge) *syntaxPath {
	paths, ok := t.paths[edge.Argument]
	if !ok {
		finder := pathFinder{paths: map[hcl.Range]*syntaxPath{}}
		_ = hclsyntax.Walk(edge.Argument.Expr, &finder) // The finder reports nothing.
		paths = finder.paths
		t.paths[edge.Argument] = paths
	}
	return paths[edge.Range]
}

func (t *outputTracker) follow(edge graph.Edge, shape Shape) Use {
	path := t.pathTo(edge)
	for steps := edge.Reference.Rest; path != nil; path = path.parent {
		for _, step := range steps {
			name, indexed := config.StepName(step)
			switch {
			case shape == OneInstance && name != "":
				return Use{Selections: []Selection{{name: name, step: step.SourceRange(), indexed: indexed, path: path, Edge: edge}}}
			case shape == OneInstance, shape == InstanceList && !indexed:
				return Use{Whole: true}
			}
			shape = OneInstance
		}
		if path.parent == nil {
			if edge.From.Kind == graph.Local {
				return t.heldBy(edge.From, shape)
			}
			if edge.Kind == graph.Repetition && edge.Argument.Name == "for_each" && shape == InstanceMap {
				return Use{Whole: true, inLoops: t.selectionsOfEach(edge)}
			}
			break
		}
		if loop, ok := path.parent.node.(*hclsyntax.ForExpr); ok && shape != OneInstance {
			return Use{Whole: true, inLoops: t.selectionsIn(loop, edge)}
		}
		var passed bool
		if steps, shape, passed = passThrough(path, shape); !passed {
			break
		}
	}
	return Use{Whole: true}
}

// selectionsIn returns the outputs that a loop over instances picks from its value variable.
func (t *outputTracker) selectionsIn(loop *hclsyntax.ForExpr, edge graph.Edge) []Selection {
	var selections []Selection
	for _, path := range t.paths[edge.Argument] {
		traversal := path.node.(*hclsyntax.ScopeTraversalExpr).Traversal
		if len(traversal) > 1 && traversal.RootName() == loop.ValVar && binderOf(path, loop.ValVar) == loop {
			if name, indexed := config.StepName(traversal[1]); name != "" {
				selections = append(selections, Selection{name: name, step: traversal[1].SourceRange(), indexed: indexed, path: path, Edge: edge})
			}
		}
	}
	slices.SortFunc(selections, func(x, y Selection) int { return x.step.Start.Byte - y.step.Start.Byte })
	return selections
}

// binderOf returns the innermost for expression around a path that declares a name, or nil.
func binderOf(path *syntaxPath, name string) hclsyntax.Node {
	for ; path != nil; path = path.parent {
		if scope, ok := path.node.(hclsyntax.ChildScope); ok {
			if _, declares := scope.LocalNames[name]; declares {
				return path.parent.node
			}
		}
	}
	return nil
}

// passThrough says what the enclosing expression does to the instances at path, if it is one that
// passes them on: which steps it takes next, and from what shape.
func passThrough(path *syntaxPath, shape Shape) (hcl.Traversal, Shape, bool) {
	switch outer := path.parent.node.(type) {
	case *hclsyntax.ParenthesesExpr:
		return nil, shape, true
	case *hclsyntax.RelativeTraversalExpr:
		return outer.Traversal, shape, true
	case *hclsyntax.IndexExpr:
		return nil, OneInstance, outer.Collection == path.node && shape != OneInstance
	case *hclsyntax.SplatExpr:
		if each, ok := outer.Each.(*hclsyntax.RelativeTraversalExpr); ok && each.Source == outer.Item {
			return each.Traversal, OneInstance, outer.Source == path.node && shape != InstanceMap
		}
	case *hclsyntax.FunctionCallExpr:
		if outer.Name == "values" && shape == InstanceMap {
			return nil, InstanceList, true
		}
		return nil, OneInstance, outer.Name == "one" && shape == InstanceList
	}
	return nil, shape, false
}

// heldBy follows the readers of a local whose whole value is a module's instances.
func (t *outputTracker) heldBy(local *graph.Node, shape Shape) Use {
	use, ok := t.held[local]
	if ok {
		return use
	}
	t.held[local] = Use{Whole: true} // In case the locals form a cycle.
	for _, edge := range t.graph.EdgesTo(local, graph.Edge.Written) {
		further := t.follow(edge, shape)
		use.Selections, use.Whole = append(use.Selections, further.Selections...), use.Whole || further.Whole
		use.inLoops = append(use.inLoops, further.inLoops...)
	}
	t.held[local] = use
	return use
}
