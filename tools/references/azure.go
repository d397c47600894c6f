//go:build devtools

package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"firstapply/tools/clone"
)

func mineAzure(t *table, docs clone.Clone) error {
	pages, err := docs.Files("website/docs/r", `\.markdown$`)
	if err != nil {
		return err
	}
	mineExamples(t, pages)
	// The example of an import shows the form of an id: kinds and names in turn.
	importLine := regexp.MustCompile(`terraform import (azurerm_\w+)\.\S+ "?(/subscriptions/[^\s"|]+)"?\s`)
	kinds := map[string][]string{}
	for _, page := range pages {
		if match := importLine.FindStringSubmatch(page.Text); match != nil && t.settable(match[1], "name") {
			kinds[match[1]] = idKinds(match[2])
		}
	}
	parents := t.parents()
	for typeName := range kinds {
		if within, template := azureID(t, typeName, kinds, parents); template != "" {
			t.objects[typeName] = object{Key: "name", Within: within, Spellings: []spelling{{"id", template}}}
		}
	}
	return t.credit(docs, "hashicorp/terraform-provider-azurerm", "MPL-2.0")
}

// idKinds returns what stands before each name in an id, such as "providers/Microsoft.Network/virtualNetworks".
func idKinds(id string) []string {
	var kinds []string
	prefix := ""
	for pair := range slices.Chunk(strings.Split(strings.Trim(id, "/"), "/"), 2) {
		switch {
		case len(pair) < 2:
			return nil
		case pair[0] == "providers":
			prefix = "providers/" + pair[1] + "/"
		default:
			kinds, prefix = append(kinds, prefix+pair[0]), ""
		}
	}
	return kinds
}

// azureID returns the template of a type's id, and the arguments that fill it.
func azureID(t *table, typeName string, kinds map[string][]string, parents map[string]map[string][]string) (within []string, template string) {
	own := kinds[typeName]
	if len(own) < 3 || !strings.EqualFold(own[1], "resourceGroups") {
		return nil, ""
	}
	// ancestor returns the argument that points at the object whose id is the first n kinds.
	ancestor := func(n int, suffix string) string {
		for _, argument := range slices.Sorted(maps.Keys(parents[typeName])) {
			isAncestor := func(parent string) bool { return slices.EqualFunc(kinds[parent], own[:n], strings.EqualFold) }
			if strings.HasSuffix(argument, suffix) && slices.ContainsFunc(parents[typeName][argument], isAncestor) {
				return argument
			}
		}
		return ""
	}
	last := len(own) - 1
	if argument := ancestor(last, "_id"); argument != "" {
		return []string{argument}, "{" + argument + "...}/" + own[last] + "/{name}"
	}
	if !t.settable(typeName, "resource_group_name") {
		return nil, ""
	}
	within, template = []string{"resource_group_name"}, "/subscriptions/{subscription}/resourceGroups/{resource_group_name}"
	for n := 2; n < last; n++ {
		argument := ancestor(n+1, "_name")
		if argument == "" {
			return nil, ""
		}
		within, template = append(within, argument), template+"/"+own[n]+"/{"+argument+"}"
	}
	return within, template + "/" + own[last] + "/{name}"
}
