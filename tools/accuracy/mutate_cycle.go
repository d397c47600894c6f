//go:build devtools

package main

import (
	"fmt"
	"strings"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
)

func cycleMutations(a *analysis.Analysis) []mutation {
	var all []mutation
	isCycle := func(got answer) bool { return got.has("", "Cycle: ") }
	for _, module := range a.Config.Modules {
		o := outlineOf(module)
		for _, block := range o.blocks {
			isProvider := strings.HasPrefix(block, "provider.")
			for _, traversal := range o.mentions[block] {
				reference, call := config.ParseReference(traversal), blockOf(traversal)
				if reference.Kind != config.ToModule || len(reference.Rest) == 0 || !isProvider && !o.leadsTo(call, block) {
					continue
				}
				at := traversal[:2].SourceRange()
				site := siteOf(module, at)
				name := uniqueName(site)
				all = append(all, mutation{
					operator: "a named output becomes the whole module", site: site, isFault: isCycle,
					edits: []edit{{at, "local." + name}, newFile(module, name, fmt.Sprintf("locals {\n  %s = %s\n}\n", name, call))},
				})
			}
			for _, call := range module.Calls.All() {
				address := "module." + call.Name
				if call.DependsOn == nil && block != address && isWaitable(block) && o.leadsTo(block, address) {
					all = append(all, mutation{
						operator: "a module gets depends_on", site: module.Address(address) + " on " + block, isFault: isCycle,
						edits: []edit{addDependsOn(call, block)},
					})
				}
			}
		}
	}
	return all
}

func isWaitable(block string) bool {
	return !strings.HasPrefix(block, "provider.") && !strings.HasPrefix(block, "local.")
}
