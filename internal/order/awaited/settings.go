package awaited

import (
	"cmp"
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// BySettings puts each provider after the resources that its unknown settings come from. It takes the
// providers that the findings name, and those fed by a type that the catalog lacks.
func BySettings(a *analysis.Analysis, findings []finding.Finding) []order.Need {
	var needs []order.Need
	for _, n := range a.Graph.Nodes {
		if n.Kind != graph.Provider || len(a.Graph.Users(n)) == 0 {
			continue
		}
		reported := slices.ContainsFunc(findings, func(f finding.Finding) bool {
			return f.Traits.MendedBySplit && f.Subject == n.Subject()
		})
		for _, source := range settingSources(a, n, reported) {
			needs = append(needs, need(n, order.Subject{Node: source}))
		}
	}
	return needs
}

// settingSources returns the resources behind a provider's unknown settings, in any sample.
func settingSources(a *analysis.Analysis, provider *graph.Node, reported bool) []*graph.Node {
	s := sourceSearch{Analysis: a, seen: map[*eval.Instance]bool{}}
	facts := a.Catalog.Connection(provider.Provider.Source)
	a.Plan.Explore(func() {
		for _, instance := range a.Plan.Providers(provider) {
			for _, setting := range instance.Body().Leaves() {
				if facts.Local || facts.Ignores(setting.Path) {
					continue
				}
				for _, origin := range eval.OriginsIn(setting.Value) {
					s.addUncatalogued(origin)
					if reported {
						s.addSources(origin)
					}
				}
			}
		}
	})
	// The first source names its stage and stands in the explanations, so a server goes before its password.
	rank := func(n *graph.Node) int {
		if catalog.ServerWord(n.Resource.Type) != "" {
			return 0
		}
		return 1
	}
	slices.SortFunc(s.found, func(a, b *graph.Node) int { return cmp.Or(rank(a)-rank(b), a.ID-b.ID) })
	return slices.Compact(s.found)
}

type sourceSearch struct {
	*analysis.Analysis
	seen  map[*eval.Instance]bool
	found []*graph.Node
}

func (s *sourceSearch) addSources(origin *eval.Origin) {
	for _, source := range origin.Sources() {
		s.addInstance(source.Instance)
	}
}

// addInstance looks through a postponed read to the resources that postpone it.
func (s *sourceSearch) addInstance(instance *eval.Instance) {
	if instance == nil || s.seen[instance] {
		return
	}
	s.seen[instance] = true
	if instance.Node.IsManaged() {
		s.found = append(s.found, instance.Node)
		return
	}
	for _, awaited := range instance.Awaited() {
		s.addInstance(awaited)
	}
}

// addUncatalogued takes an attribute that is not written, of a resource without a schema, as unknown.
func (s *sourceSearch) addUncatalogued(origin *eval.Origin) {
	gap := origin.Obstacle()
	if gap == nil || gap.Kind != eval.Gap || gap.Module == nil {
		return
	}
	for _, resource := range gap.Module.Resources.All() {
		if resource.Header == gap.Range && resource.Mode == config.Managed {
			s.found = append(s.found, s.Graph.Find(gap.Module, graph.Resource, resource.Address))
		}
	}
}
