//go:build devtools

package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"firstapply/tools/clone"
)

// definition is the part of a Magic Modules product or resource that we read.
type definition struct {
	Name       string
	LegacyName string `yaml:"legacy_name"`
	BaseURL    string `yaml:"base_url"`
	SelfLink   string `yaml:"self_link"`
	IDFormat   string `yaml:"id_format"`
	Versions   []struct {
		BaseURL string `yaml:"base_url"`
	}
	Parameters, Properties []property
}

type property struct {
	Name, Type, Resource string
	Properties           []property
	Item                 *property `yaml:"item_type"`
}

func mineGoogle(t *table, docs, magicModules clone.Clone) error {
	pages, err := docs.Files("website/docs/r", `\.markdown$`)
	if err != nil {
		return err
	}
	mineExamples(t, pages)
	if err := mineMagicModules(t, magicModules); err != nil {
		return err
	}
	// The types that are written by hand have their path only in the docs.
	idLine := regexp.MustCompile("`id` - an identifier for the resource with format `([^`]+)`")
	for _, page := range pages {
		typeName := "google_" + strings.TrimPrefix(strings.TrimSuffix(path.Base(page.Name), ".html.markdown"), "google_")
		if match := idLine.FindStringSubmatch(page.Text); match != nil && t.objects[typeName].Key == "" {
			addGoogleObject(t, typeName, match[1])
		}
	}
	return errors.Join(t.credit(docs, "hashicorp/terraform-provider-google", "MPL-2.0"),
		t.credit(magicModules, "GoogleCloudPlatform/magic-modules", "Apache-2.0"))
}

// squashed makes snake case and camel case comparable.
func squashed(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func mineMagicModules(t *table, repo clone.Clone) error {
	files, err := repo.Files("mmv1/products", `\.yaml$`)
	if err != nil {
		return err
	}
	types := map[string]string{}
	for _, typeName := range t.types() {
		types[squashed(typeName)] = typeName
	}
	definitions := map[string]definition{}
	for _, f := range files {
		var d definition
		if err := yaml.Unmarshal([]byte(f.Text), &d); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
		definitions[f.Name] = d
	}
	for _, f := range files {
		d, product := definitions[f.Name], definitions[path.Join(path.Dir(f.Name), "product.yaml")]
		typeOf := func(name string) string {
			return types[squashed("google"+cmp.Or(product.LegacyName, product.Name)+name)]
		}
		typeName := cmp.Or(d.LegacyName, typeOf(d.Name))
		if t.schema(typeName) == nil || len(product.Versions) == 0 {
			continue
		}
		addGoogleObject(t, typeName, cmp.Or(d.IDFormat, d.SelfLink, d.BaseURL+"/{{name}}"))
		addResourceRefs(t, typeName, "", slices.Concat(d.Parameters, d.Properties), typeOf)
		if service := serviceOf(product.Versions[0].BaseURL); service != "" && t.settable(typeName, "project") {
			t.services[typeName] = service
		}
	}
	return nil
}

// serviceOf returns the API behind an endpoint, which may have a region in front.
func serviceOf(endpoint string) string {
	parsed, err := url.Parse(regexp.MustCompile(`\{\{\w+\}\}[-.]`).ReplaceAllString(endpoint, ""))
	if err != nil || strings.Count(parsed.Host, ".") != 2 || strings.HasPrefix(parsed.Host, "www.") {
		return ""
	}
	return parsed.Host
}

func addResourceRefs(t *table, typeName, prefix string, properties []property, typeOf func(string) string) {
	wordStart := regexp.MustCompile(`([a-z0-9])([A-Z])`)
	for _, p := range properties {
		argument := prefix + strings.ToLower(wordStart.ReplaceAllString(p.Name, "${1}_${2}"))
		if p.Item != nil {
			p = *p.Item
		}
		if p.Type == "ResourceRef" {
			t.add(reference{typeName, argument, typeOf(p.Resource), "id"})
		}
		addResourceRefs(t, typeName, argument+".", p.Properties, typeOf)
	}
}

// addGoogleObject turns a pattern like "projects/{{project}}/topics/{{name}}" into an object, if the
// user sets all that is in it.
func addGoogleObject(t *table, typeName, pattern string) {
	hole := regexp.MustCompile(`\{\{%?(\w+)\}\}`)
	var names []string
	for _, match := range hole.FindAllStringSubmatch(pattern, -1) {
		if !t.settable(typeName, match[1]) {
			return
		}
		names = append(names, match[1])
	}
	if len(names) < 2 || !strings.HasSuffix(pattern, "}}") || strings.ContainsAny(pattern, "? ") {
		return
	}
	key := names[len(names)-1]
	if t.catalog.Scope(typeName, key) != nil {
		return
	}
	template := hole.ReplaceAllString(pattern, "{$1}")
	// A pattern that starts with its parent holds that parent's whole path.
	template = regexp.MustCompile(`^\{(\w+)\}/([a-zA-Z]+/)`).ReplaceAllString(template, "{$1...}/$2")
	o := object{Key: key, Within: names[:len(names)-1], Spellings: []spelling{{"id", template}}}
	if partial, ok := strings.CutPrefix(template, "projects/{project}/"); ok && t.has(typeName, "self_link") {
		o.Spellings = append(o.Spellings, spelling{"self_link", "https://{*}/" + template}, spelling{"", partial})
	}
	t.objects[typeName] = o
}
