package catalog

import "firstapply/internal/graph"

// SchemaOf returns the schema of a resource block or of a provider's settings, or nil.
func (c *Catalog) SchemaOf(n *graph.Node) *Schema {
	switch {
	case n.Resource != nil:
		return c.Resource(n.Resource.Provider.Source, n.Resource.Mode, n.Resource.Type)
	case n.Provider != nil:
		return c.Settings(n.Provider.Source)
	}
	return nil
}
