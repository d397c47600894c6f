package check

import (
	"maps"
	"slices"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
)

// fetchSchemas returns files with the schemas that a configuration needs and a catalog lacks.
func (c *Checker) fetchSchemas(cfg *config.Config, facts *catalog.Catalog) []string {
	if c.options.FetchSchema == nil {
		return nil
	}
	lacking := map[config.ProviderSource]bool{}
	for _, module := range cfg.Modules {
		for _, resource := range module.Resources.All() {
			source := resource.Provider.Source
			lacking[source] = lacking[source] || facts.Resource(source, resource.Mode, resource.Type) == nil
		}
	}
	var files []string
	for _, source := range slices.Sorted(maps.Keys(lacking)) {
		hasVersion := slices.ContainsFunc(facts.Versions(source), cfg.Wanted(source).AcceptsMajorOf)
		// A schema that the user has passed is the one to go by.
		if source == config.BuiltIn || facts.IsImported(source) || hasVersion && !lacking[source] {
			continue
		}
		if file := c.options.FetchSchema(cfg, source); file != "" {
			files = append(files, file)
		}
	}
	return files
}

// withoutOrderFacts returns the providers of a configuration's resources that have a schema, but no facts about order.
func withoutOrderFacts(cfg *config.Config, facts *catalog.Catalog) []config.ProviderSource {
	used := map[config.ProviderSource]bool{}
	for _, module := range cfg.Modules {
		for _, resource := range module.Resources.All() {
			if resource.Mode == config.Managed {
				used[resource.Provider.Source] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(used)), func(source config.ProviderSource) bool {
		return !facts.LacksOrderFacts(source)
	})
}
