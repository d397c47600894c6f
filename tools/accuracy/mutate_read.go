//go:build devtools

package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
)

var notFound = regexp.MustCompile(`(?i)not ?found|no matching|NoSuch|couldn't find|not exist|NonExistent|empty result|no results`)

// readMutations puts beside a resource the data source of the same type, with the same key and instances.
// The engine then asks the mock AWS, which is empty.
func readMutations(a *analysis.Analysis) []mutation {
	var all []mutation
	for _, node := range a.Graph.Resources() {
		resource := node.Resource
		twin := a.Catalog.Resource(resource.Provider.Source, config.Data, resource.Type)
		if resource.Mode != config.Managed || resource.Provider.Source != "hashicorp/aws" || twin == nil || len(a.Plan.Instances(node)) == 0 {
			continue
		}
		for operator, key := range lookupKeys(resource, twin) {
			name := uniqueName(node.Address(), operator)
			var text strings.Builder
			fmt.Fprintf(&text, "data %q %q {\nprovider = %s\n", resource.Type, name, resource.Provider.ProviderName)
			for _, argument := range append(key, resource.Repeater(), resource.Body.Argument("region")) {
				if argument != nil && (argument.Name != "region" || twin.Field("region") != nil) {
					text.WriteString(a.Config.Text(argument.Range) + "\n")
				}
			}
			address := node.Module.Address("data." + resource.Type + "." + name)
			all = append(all, mutation{
				operator: operator, site: node.Address(), named: address,
				edits:   []edit{newFile(node.Module, name, text.String()+"}\n")},
				targets: []string{address},
				isFault: func(got answer) bool {
					return slices.ContainsFunc(got.Failures, func(f failure) bool { return f.File == name+".tf" && notFound.MatchString(f.Text) })
				},
			})
		}
	}
	return all
}

// lookupKeys returns, by operator, the arguments of a resource that its data source can take.
func lookupKeys(resource *config.Resource, twin *catalog.Schema) map[string][]*config.Argument {
	var required []*config.Argument
	keys := map[string][]*config.Argument{}
	for _, field := range twin.Fields {
		switch argument := resource.Body.Argument(field.Name); {
		case field.Required && argument == nil:
			return nil
		case field.Required:
			required = append(required, argument)
		case argument == nil || !field.Optional:
		case field.Name == "tags":
			keys["a lookup by tags"] = []*config.Argument{argument}
		case isOwnName(resource.Type, field.Name):
			keys["a lookup by name"] = []*config.Argument{argument}
		}
	}
	if len(required) > 0 {
		return map[string][]*config.Argument{"a lookup by the required arguments": required}
	}
	return keys
}
