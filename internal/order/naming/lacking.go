package naming

import (
	"slices"
	"strings"

	"firstapply/internal/analysis"
	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// Lacking returns the type of what a data source reads, if a new object starts without one and the root gives
// the needed object none. A new secret has no version, for example. No edge then mends the failure.
func Lacking(a *analysis.Analysis, need order.Need) string {
	v, read := newView(finderOf(a)), need.Later.Resource
	for _, join := range v.catalog.Joins(read.Mode, read.Type) {
		object := last(join).Object
		if !join.New || !strings.HasPrefix(read.Type, join.Needs) || object == nil || object.Type != need.Earlier.Resource.Type {
			continue
		}
		named := func(s shared) bool { return len(v.partnersOf(&join, s)) > 0 }
		refers := func(partner *graph.Node) bool { return v.graph.MayReach(partner, need.Earlier.Node) }
		if !slices.ContainsFunc(v.sharedValues(need.Later.Instance, &join, false), named) &&
			!slices.ContainsFunc(v.resources(join.Needs), refers) {
			return join.Needs
		}
	}
	return ""
}
