package trace

import (
	"fmt"

	"firstapply/internal/graph"
)

// EdgeSentence says why one node waits for another. It ends with the name of the other.
func EdgeSentence(edge graph.Edge) string {
	from, to := "`"+edge.From.Declaration()+"`", AwaitedName(edge)
	switch kind := edge.From.Kind; {
	case edge.Kind == graph.InModule:
		return fmt.Sprintf("%s starts no sooner than %s", from, to)
	case edge.Kind == graph.UsesProvider:
		return fmt.Sprintf("%s uses %s", from, to)
	case edge.Kind == graph.AfterEveryResource:
		return fmt.Sprintf("%s stands in a `check`, and so waits for %s", from, to)
	case !edge.Written():
		return fmt.Sprintf("%s includes %s", from, to)
	case edge.Kind == graph.Function:
		return fmt.Sprintf("%s calls a function that runs on %s", from, to)
	case edge.Kind == graph.DependsOn:
		return fmt.Sprintf("the `depends_on` of %s waits for %s", from, to)
	case edge.Kind == graph.Condition && kind == graph.Variable:
		return fmt.Sprintf("a validation of %s waits for %s", from, to)
	case edge.Kind == graph.Condition:
		return fmt.Sprintf("a condition of %s waits for %s", from, to)
	case edge.Kind == graph.Import:
		return fmt.Sprintf("the import of %s waits for %s", from, to)
	case kind == graph.Local || kind == graph.Output:
		return fmt.Sprintf("%s waits for %s", from, to)
	case kind == graph.Variable:
		return fmt.Sprintf("the input `%s` of `%s` waits for %s", edge.From.Name, edge.From.Module.Path, to)
	}
	return fmt.Sprintf("`%s` in %s waits for %s", edge.Argument.Name, from, to)
}

// AwaitedName names what an edge leads to.
func AwaitedName(edge graph.Edge) string {
	name := "`" + edge.To.Declaration() + "`"
	switch {
	case edge.To.Kind == graph.Close:
		return "everything in " + name
	case edge.To.Kind == graph.Expand && edge.Written():
		return "the start of " + name
	}
	return name
}
