package why

import (
	"slices"
	"strings"

	"firstapply/internal/analysis"
)

// Complete returns the addresses that start with a prefix, in order. It goes one level at a time: into
// a module, or to a resource's attributes, only once the prefix has reached it.
func Complete(a *analysis.Analysis, prefix string) []string {
	var found []string
	offer := func(address string) {
		if strings.HasPrefix(address, prefix) {
			found = append(found, address)
		}
	}
	for _, n := range a.Graph.Nodes {
		if !strings.HasPrefix(prefix, n.Module.Path) {
			continue
		}
		name := n.Declaration()
		offer(name)
		if schema := a.Catalog.SchemaOf(n); schema != nil && strings.HasPrefix(prefix, name+".") {
			for _, field := range schema.Fields {
				offer(name + "." + field.Name)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
