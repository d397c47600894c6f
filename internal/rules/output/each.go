package output

import (
	"slices"

	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// selectionsOfEach returns the outputs that a block picks from each.value, given the reference by
// which its for_each runs over the instances of a module.
func (t *outputTracker) selectionsOfEach(forEach graph.Edge) []Selection {
	var selections []Selection
	collect := func(from *graph.Node, argument *config.Argument) {
		for _, traversal := range config.Traversals(argument.Expr) {
			if len(traversal) < 3 || traversal.RootName() != "each" {
				continue
			}
			field, _ := config.StepName(traversal[1])
			if name, indexed := config.StepName(traversal[2]); field == "value" && name != "" {
				edge := forEach
				edge.From, edge.Kind, edge.Argument, edge.Range = from, graph.Value, argument, traversal.SourceRange()
				if path := t.pathTo(edge); path != nil {
					selections = append(selections, Selection{name: name, step: traversal[2].SourceRange(), indexed: indexed, path: path, ofEach: true, Edge: edge})
				}
			}
		}
	}
	switch from := forEach.From; {
	case from.Kind == graph.Resource:
		from.Resource.Body.Walk(func(argument *config.Argument, iterators []string) {
			if !slices.Contains(iterators, "each") {
				collect(from, argument)
			}
		})
	case from.Kind == graph.Expand && from.Callee() != nil:
		for _, argument := range from.Call().Body.Arguments {
			if variable := t.graph.Find(from.Callee(), graph.Variable, argument.Name); variable != nil {
				collect(variable, argument)
			}
		}
	}
	return selections
}
