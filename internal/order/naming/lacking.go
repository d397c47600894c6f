package naming

import (
	"slices"
	"strings"

	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// Lacking returns the type of what a data source reads, if a new object starts without one and the root gives
// the needed object none. A new secret has no version, for example. No edge then mends the failure.
func Lacking(a *analysis.Analysis, need order.Need) string {
	v, read := newView(finderOf(a)), need.Later.Resource
	joins := catalog.OfType(read.Mode, read.Type).Needs
	for i := range joins {
		join := &joins[i]
		readsChild := join.New && join.On != nil && strings.HasPrefix(read.Type, join.Type)
		if !readsChild || !slices.Contains(join.On[len(join.On)-1].Types, need.Earlier.Resource.Type) {
			continue
		}
		refers := func(partner *graph.Node) bool { return v.graph.MayReach(partner, need.Earlier.Node) }
		if len(v.follow(need.Later.Instance, &join.Hop)) == 0 && !slices.ContainsFunc(v.resources(join.Type), refers) {
			return join.Type
		}
	}
	return ""
}
