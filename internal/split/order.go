package split

import (
	"fmt"

	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
	"firstapply/internal/order"
	"firstapply/internal/stage"
)

// findLevels finds the level of every node, and the modules that cannot stay whole.
func (p *placement) findLevels(providers, definitions []order.Need) error {
	for {
		p.levels = stage.NewLevels(p.Graph, p.dormant)
		for _, b := range providers {
			if p.levels.Meet(b) {
				p.needs = append(p.needs, b)
			}
		}
		stuck := p.keepDownloadedWhole()
		if stuck == nil {
			break
		}
		if !p.findDormant(stuck) {
			return p.explainDownloaded(stuck)
		}
	}
	for _, b := range definitions {
		if p.levels.Meet(b) {
			p.needs = append(p.needs, b)
		} else {
			p.note("`%s` may need a kind that `%s` defines, but no cut can come between them", b.Later.Declaration(), b.Earlier.Declaration())
		}
	}
	if err := p.keepTriggersTogether(); err != nil {
		return err
	}
	for _, m := range p.Config.Modules[1:] {
		if !m.Downloaded && p.divided[m.Parent] && !p.keepWhole(m) {
			p.divided[m] = true
		}
	}
	p.count = p.levels.Count()
	return nil
}

// keepWhole ties a module's start to its end, and so all that is in it to one level.
func (p *placement) keepWhole(m *config.Module) bool {
	return p.levels.Add(stage.Constraint{Node: p.start(m), After: p.Graph.Find(m.Parent, graph.Close, m.Call.Name)})
}

func (p *placement) start(m *config.Module) *graph.Node {
	return p.Graph.Find(m.Parent, graph.Expand, m.Call.Name)
}

// keepDownloadedWhole returns the first module of someone else that the cut would go through, or nil.
func (p *placement) keepDownloadedWhole() *config.Module {
	for _, m := range p.Config.Modules {
		if m.Downloaded && !m.Parent.Downloaded && !p.keepWhole(m) {
			return m
		}
	}
	return nil
}

// findDormant lets a module's blocks without instances do without their provider, and reports whether
// it found any. Many cluster modules hold such a block behind a switch.
func (p *placement) findDormant(m *config.Module) bool {
	found := false
	for _, n := range p.Graph.Resources() {
		if n.ConfiguredBy == nil || p.dormant[n] || !n.Module.Within(m) || n.ConfiguredBy.Module.Within(m) {
			continue
		}
		if p.levels.Of(n.ConfiguredBy) > 0 && !hasInstances(p.Plan, n) {
			p.dormant[n], found = true, true
			p.note("`%s` has no instances, and stays in a stage that does not configure `%s`; keep it switched off",
				n.Declaration(), n.ConfiguredBy.Declaration())
		}
	}
	return found
}

func (p *placement) explainDownloaded(m *config.Module) error {
	end := p.Graph.Find(m.Parent, graph.Close, m.Call.Name)
	var early, late *graph.Node
	for _, b := range p.needs {
		if p.Graph.Reaches(end, b.Later.Node) && p.Graph.Reaches(b.Earlier.Node, p.start(m)) {
			early, late = b.Earlier.Node, b.Later.Node
			break
		}
	}
	if early == nil {
		early, late = p.needs[0].Earlier.Node, p.needs[0].Later.Node
	}
	other := "the module has parts on both sides"
	for _, n := range p.Graph.Resources() {
		if n.Module.Within(m) && p.level(n) > p.level(early) && hasInstances(p.Plan, n) {
			other = fmt.Sprintf("`%s` can come only after that", n.Declaration())
			break
		}
	}
	twice := fmt.Sprintf("`%s apply -target=%s`", p.Config.Engine.Kind, early.Declaration())
	if p.Config.Engine.Has(engine.ExcludeFlag) {
		twice += " (or `-exclude` for what uses the provider)"
	}
	return refusal(m.Call.Header, "the cut goes through `%s`, which is someone else's module: `%s` must be applied before `%s` is configured, "+
		"and %s\n"+
		"nothing was written; the choices are:\n"+
		"  1. if an input switches off what uses that provider, set it, manage those objects outside the module, and split again\n"+
		"  2. copy the module into your repository, point `source` at the copy, and split again\n"+
		"  3. keep one root and apply it twice, first with %s",
		m.Path, early.Declaration(), late.Declaration(), other, twice)
}

// keepTriggersTogether moves what replace_triggered_by names to the stage of its block, since no value
// can stand in for such a reference.
func (p *placement) keepTriggersTogether() error {
	for _, n := range p.Graph.Resources() {
		list := n.Resource.ReplaceTriggeredBy
		for _, edge := range n.Edges {
			if list != nil && edge.Argument == list.Argument && !p.levels.Add(stage.Constraint{Node: edge.To, After: n}) {
				return refusal(edge.Range, "`replace_triggered_by` cannot reach from `%s` to `%s` in an earlier stage; "+
					"name a `%s` whose triggers hold that value instead, apply, and split again", n.Declaration(), edge.To.Declaration(), p.Config.Engine.InertResource())
			}
		}
	}
	return nil
}

// hasInstances reports whether a resource block may have an instance, in any sample.
func hasInstances(plan *eval.Plan, n *graph.Node) bool {
	some := false
	plan.Explore(func() { some = some || len(plan.Instances(n)) > 0 })
	return some
}
