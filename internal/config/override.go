package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// applyOverrides merges the blocks of override files into copies of those that they name. Locals and
// settings are left out, since those merge by entry and not by block.
func (d decoder) applyOverrides(blocks, overrides []*hclsyntax.Block) []*hclsyntax.Block {
	if len(overrides) == 0 {
		return blocks
	}
	index := make(map[string]int, len(blocks))
	for i, block := range blocks {
		index[blockName(block)] = i
	}
	for _, override := range overrides {
		name := blockName(override)
		i, found := index[name]
		switch {
		case override.Type == "terraform" || override.Type == "locals":
		case slices.Contains([]string{"moved", "import", "removed", "check"}, override.Type):
			d.notInOverride(override.DefRange(), "a `"+override.Type+"` block")
		case found:
			blocks[i] = d.merge(blocks[i], override)
		case override.Type == "provider" && providerName(override).Alias == "":
			index[name], blocks = len(blocks), append(blocks, override)
		default:
			d.nothingToOverride(override.DefRange(), name)
		}
	}
	return blocks
}

func (d decoder) overrideLocals(overrides []*hclsyntax.Block) {
	for _, block := range overrides {
		if block.Type != "locals" {
			continue
		}
		for _, local := range arguments(block.Body) {
			if base := d.contents.Locals.Get(local.Name); base != nil {
				*base = *local
			} else {
				d.nothingToOverride(local.NameRange, "local."+local.Name)
			}
		}
	}
}

func blockName(block *hclsyntax.Block) string {
	if block.Type == "provider" {
		return "provider." + providerName(block).String()
	}
	return strings.Join(append([]string{block.Type}, block.Labels...), ".")
}

func (d decoder) nothingToOverride(at hcl.Range, name string) {
	if !d.incomplete {
		d.fail(at, fmt.Sprintf("there is no `%s` to override", name), "declare it in a file whose name does not end in `override`")
	}
}

func (d decoder) notInOverride(at hcl.Range, what string) {
	d.fail(at, "an override file cannot hold "+what, "move it to a file whose name does not end in `override`")
}

func (d decoder) merge(base, override *hclsyntax.Block) *hclsyntax.Block {
	changes := &hclsyntax.Body{Attributes: maps.Clone(override.Body.Attributes)}
	if dependsOn := argument(override, "depends_on"); dependsOn != nil {
		if len(elements(dependsOn)) > 0 {
			d.notInOverride(dependsOn.NameRange, "`depends_on`")
		}
		delete(changes.Attributes, "depends_on")
	}
	for _, block := range override.Body.Blocks {
		switch {
		case block.Type == "lifecycle" && base.Type != "provider":
			changes.Blocks = append(changes.Blocks, d.mergeLifecycle(base, block))
		case base.Type == "variable" && block.Type == "validation", base.Type == "output" && block.Type == "precondition":
			d.notInOverride(block.DefRange(), "a `"+block.Type+"` block")
		default:
			changes.Blocks = append(changes.Blocks, block)
		}
	}
	return withChanges(base, changes)
}

// mergeLifecycle keeps all of the base's lifecycle but what the engines let an override change.
func (d decoder) mergeLifecycle(parent, override *hclsyntax.Block) *hclsyntax.Block {
	changes := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, Blocks: blocksOf(override, "action_trigger")}
	for _, condition := range append(blocksOf(override, "precondition"), blocksOf(override, "postcondition")...) {
		d.notInOverride(condition.DefRange(), "a `"+condition.Type+"` block")
	}
	if ignored := argument(override, "ignore_changes"); len(elements(ignored)) > 0 || keyword(ignored) == "all" {
		changes.Attributes[ignored.Name] = override.Body.Attributes[ignored.Name]
	}
	for _, name := range []string{"create_before_destroy", "prevent_destroy"} {
		if attribute := override.Body.Attributes[name]; attribute != nil {
			changes.Attributes[name] = attribute
		}
	}
	if bases := blocksOf(parent, "lifecycle"); len(bases) > 0 {
		return withChanges(bases[0], changes)
	}
	merged := *override
	merged.Body = changes
	return &merged
}

// withChanges returns a copy of a block in which the changes displace all that has their names.
// Arguments and blocks share one set of names, since JSON does not tell them apart.
func withChanges(base *hclsyntax.Block, changes *hclsyntax.Body) *hclsyntax.Block {
	changed, escaped := namesIn(changes), map[string]bool{}
	for _, block := range changes.Blocks {
		if block.Type == escapeBlock {
			maps.Copy(escaped, namesIn(block.Body))
		}
	}
	// A name means the same inside and outside the escape block, unless the language claims it.
	for _, name := range slices.Concat(slices.Collect(maps.Keys(changed)), slices.Collect(maps.Keys(escaped))) {
		if !slices.Contains(metaNames(base.Type), name) {
			changed[name], escaped[name] = true, true
		}
	}
	merged := without(base, changed)
	for i, block := range merged.Body.Blocks {
		if block.Type == escapeBlock {
			merged.Body.Blocks[i] = without(block, escaped)
		}
	}
	maps.Copy(merged.Body.Attributes, changes.Attributes)
	merged.Body.Blocks = append(merged.Body.Blocks, changes.Blocks...)
	return merged
}

func metaNames(blockType string) []string {
	switch blockType {
	case "provider":
		return []string{"alias", "version", "for_each"}
	case "module":
		return []string{"source", "version", "providers", "count", "for_each", "depends_on", "lifecycle"}
	}
	return []string{"provider", "count", "for_each", "depends_on", "lifecycle", "connection", "provisioner"}
}

func namesIn(body *hclsyntax.Body) map[string]bool {
	names := map[string]bool{}
	for name := range body.Attributes {
		names[name] = true
	}
	for _, block := range body.Blocks {
		names[generatedType(block)] = true
	}
	delete(names, escapeBlock)
	return names
}

func generatedType(block *hclsyntax.Block) string {
	if block.Type == "dynamic" && len(block.Labels) == 1 {
		return block.Labels[0]
	}
	return block.Type
}

func without(block *hclsyntax.Block, names map[string]bool) *hclsyntax.Block {
	rest := *block
	rest.Body = &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: block.Body.SrcRange}
	for name, attribute := range block.Body.Attributes {
		if !names[name] {
			rest.Body.Attributes[name] = attribute
		}
	}
	for _, nested := range block.Body.Blocks {
		if !names[generatedType(nested)] {
			rest.Body.Blocks = append(rest.Body.Blocks, nested)
		}
	}
	return &rest
}
