package trace

import (
	"fmt"

	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
)

// Name returns a block's address as a clause, which a headline can cut down to the address in its module.
func Name(node *graph.Node) finding.Clause {
	name := finding.Words("`%s`", node.Address())
	if node.Module.Path != "" {
		name.Short, name.GoesLast = "`"+node.LocalAddress()+"`", true
		name.Apart = fmt.Sprintf("%s is in `%s`", name.Short, node.Module.Path)
	}
	return name
}

// Source returns the name of the value that is born at a step as a clause, which a headline can cut down likewise.
func Source(source *eval.Origin) finding.Clause {
	if source.Instance == nil || source.Kind == eval.Passed {
		return finding.Clause{Text: SourceName(source)}
	}
	name := Name(source.Instance.Node)
	name.Text, name.Short = SourceName(source), "`"+source.Instance.Node.LocalAddress()+"."+source.Name+"`"
	return name
}

// NotKnown returns the clause that follows Source.
func NotKnown(source *eval.Origin) finding.Clause {
	const unknown = " is not known until apply"
	return finding.Clause{Text: ", which" + unknown, Apart: SourceName(source) + unknown, GoesLast: true}
}
