//go:build devtools

package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"firstapply/tools/clone"
)

// upjetAPI holds the structs of Crossplane's API and the resource type of each kind, by "directory.Name".
type upjetAPI struct {
	structs map[string]*ast.StructType
	types   map[string]string
}

func mineAWS(t *table, upjet clone.Clone) error {
	api, err := readUpjet(upjet)
	if err != nil {
		return err
	}
	for kind, typeName := range api.types {
		api.mineStruct(t, typeName, "", kind+"Parameters")
		api.mineStruct(t, typeName, "", kind+"InitParameters")
	}
	addSiblingNames(t)
	addAWSObjects(t)
	return t.credit(upjet, "crossplane-contrib/provider-upjet-aws", "Apache-2.0")
}

func readUpjet(repo clone.Clone) (upjetAPI, error) {
	api := upjetAPI{map[string]*ast.StructType{}, map[string]string{}}
	files, err := repo.Files("apis/namespaced", `zz_\w+_(types|terraformed)\.go$`)
	if err != nil {
		return api, err
	}
	resourceType := regexp.MustCompile(`\(mg \*(\w+)\) GetTerraformResourceType\(\) string \{\s*return "(\w+)"`)
	for _, f := range files {
		directory := path.Dir(f.Name)
		if match := resourceType.FindStringSubmatch(f.Text); match != nil {
			api.types[directory+"."+match[1]] = match[2]
			continue
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), f.Name, f.Text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return api, err
		}
		for node := range ast.Preorder(parsed) {
			if spec, ok := node.(*ast.TypeSpec); ok {
				api.structs[directory+"."+spec.Name.Name], _ = spec.Type.(*ast.StructType)
			}
		}
	}
	return api, nil
}

// mineStruct follows the reference markers in the comments of a struct's fields.
func (api upjetAPI) mineStruct(t *table, typeName, prefix, name string) {
	const maxDepth = 6
	if api.structs[name] == nil || strings.Count(prefix, ".") > maxDepth {
		return
	}
	directory, _, _ := strings.Cut(name, ".")
	for _, field := range api.structs[name].Fields.List {
		if field.Tag == nil {
			continue
		}
		argument, _, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("tf"), ",")
		if _, marker, found := strings.Cut(field.Doc.Text(), "reference:type="); found {
			kind, _, _ := strings.Cut(marker, "\n")
			target := api.types[kind[max(0, strings.Index(kind, "apis/")):]]
			t.add(reference{typeName, prefix + argument, target, extracted(marker)})
		}
		for node := range ast.Preorder(field.Type) {
			if inner, ok := node.(*ast.Ident); ok && argument != "-" {
				api.mineStruct(t, typeName, prefix+argument+".", directory+"."+inner.Name)
			}
		}
	}
}

// extracted returns the attribute that a marker's extractor reads.
func extracted(marker string) string {
	if _, rest, found := strings.Cut(marker, `ExtractParamPath("`); found {
		attribute, _, _ := strings.Cut(rest, `"`)
		return attribute
	}
	if strings.Contains(marker, "ARNExtractor") {
		return "arn"
	}
	return "id"
}

// addSiblingNames covers the types that Crossplane lacks: a required X_name names the type X of the same service.
func addSiblingNames(t *table) {
	for _, typeName := range t.types() {
		service := strings.Join(strings.SplitN(typeName, "_", 3)[:2], "_")
		for _, field := range t.schema(typeName).Fields {
			noun, isName := strings.CutSuffix(field.Name, "_name")
			if target := service + "_" + noun; isName && field.Required && !strings.HasSuffix(typeName, noun) {
				t.add(reference{typeName, field.Name, target, "name"})
				t.add(reference{typeName, field.Name, target, field.Name})
			}
		}
	}
}

// addAWSObjects finds the key of each type that is referred to by name. ARNs have no source, and are written by hand.
func addAWSObjects(t *table) {
	keys := map[string]string{}
	for r := range t.references {
		argument := r.argument[strings.LastIndex(r.argument, ".")+1:]
		if !strings.HasSuffix(strings.TrimSuffix(argument, "s"), "name") || r.attribute == "arn" {
			continue
		}
		for _, key := range []string{"name", argument} {
			if t.settable(r.to, key) && (r.attribute == "id" || r.attribute == key) && (keys[r.to] == "" || key < keys[r.to]) {
				keys[r.to] = key
				break
			}
		}
	}
	parents := t.parents()
	for typeName, key := range keys {
		o := object{Key: key}
		for _, argument := range slices.Sorted(maps.Keys(parents[typeName])) {
			if argument != key && (strings.HasSuffix(argument, "_id") || strings.HasSuffix(argument, "_name")) {
				o.Within = append(o.Within, argument)
			}
		}
		if t.has(typeName, "region") {
			o.Within = append(o.Within, "region")
		}
		t.objects[typeName] = o
	}
}
