package eval

import (
	"slices"

	"firstapply/internal/graph"
)

// Recurs reports whether a source is unknown in every plan, whatever has been applied: it is a function
// such as timestamp(), or hangs on a resource that one of those changes in every run.
func (o *Origin) Recurs() bool { return restless{}.recurs(o) }

// restless holds, for each instance that was looked at, the arguments that change in every run.
type restless map[*Instance][]string

func (r restless) recurs(source *Origin) bool {
	switch source.Kind {
	case Created:
		edited, edits := r.arguments(source.Instance), source.Instance.edits()
		return slices.ContainsFunc(edited, edits.Replaces) || edits.Recomputes(source.Name, edited)
	case Postponed:
		p := source.Instance.Module.plan
		return slices.ContainsFunc(source.Instance.awaitedAmong(func(node *graph.Node) []*graph.Node {
			if !r.mayRecurUpstream(p, node) {
				return nil
			}
			return upstream(node)
		}), r.changesEveryRun)
	}
	return source.Kind == Impure
}

func (r restless) changesEveryRun(i *Instance) bool { return i != nil && len(r.arguments(i)) > 0 }

// mayRecurUpstream looks at a node and all that it waits for, in every instance of their modules.
func (r restless) mayRecurUpstream(p *Plan, node *graph.Node) bool {
	inCycle := func() bool { return true }
	return memoIn(p.recurring, node).get(p, inCycle, func() bool {
		recursIn := func(module *ModuleInstance) bool { return r.changesEveryRun(p.pendingIn(node, module).instance) }
		return slices.ContainsFunc(node.Edges, func(edge graph.Edge) bool {
			return graph.InPlan(edge) && r.mayRecurUpstream(p, edge.To)
		}) || node.Kind == graph.Resource && slices.ContainsFunc(p.ModuleInstances(node.Module), recursIn)
	})
}

// arguments looks only at the utility providers. That is where such triggers are written, and their blocks are cheap to evaluate.
func (r restless) arguments(i *Instance) []string {
	if names, seen := r[i]; seen || i.key.kind == removedKey || !i.edits().Exact {
		return names
	}
	r[i] = nil
	r[i] = slices.DeleteFunc(i.Body().names(), func(name string) bool {
		return i.ignores(name) || !slices.ContainsFunc(OriginsIn(i.written(name)), func(origin *Origin) bool {
			return slices.ContainsFunc(origin.Sources(), r.recurs)
		})
	})
	return r[i]
}
