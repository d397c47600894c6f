//go:build devtools && linux

package main

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"strconv"
	"strings"

	"firstapply/internal/catalog"
)

// goSource reads the schemas that a provider on the older SDK writes out as literals. It runs nothing,
// so it passes over each type and field that is put together in any other way.
type goSource struct {
	// values holds each variable's value and each function's result, by "directory.name".
	values map[string]located
	types  sdkProvider
}

// located is an expression with the name of its package's directory.
type located struct {
	ast.Expr
	directory string
}

func readGoSource(source fs.FS) (catalog.Schemas, error) {
	g := &goSource{values: map[string]located{}}
	g.types.Resources, g.types.DataSources = map[string]*sdkField{}, map[string]*sdkField{}
	var literals []located
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err == nil {
			literals = append(literals, g.index(file, path.Base(path.Dir(name)))...)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, literal := range literals {
		g.register(literal)
	}
	if len(g.types.Resources) == 0 {
		return nil, errors.New("the source holds no resource type that is written as a literal")
	}
	return g.types.schemas()
}

// index notes a file's declarations, and returns the literals that may register types.
func (g *goSource) index(file *ast.File, directory string) (literals []located) {
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			if result := resultOf(d); result != nil {
				g.values[directory+"."+d.Name.Name] = located{result, directory}
			}
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				if v, ok := spec.(*ast.ValueSpec); ok && len(v.Values) == 1 {
					g.values[directory+"."+v.Names[0].Name] = located{v.Values[0], directory}
				}
			}
		}
	}
	for node := range ast.Preorder(file) {
		literal, ok := node.(*ast.CompositeLit)
		if ok && (isType(literal, "schema.Provider") || isType(literal, "registry.Schema")) {
			literals = append(literals, located{literal, directory})
		}
	}
	return literals
}

// resultOf returns the expression that a function ends by returning, or nil.
func resultOf(function *ast.FuncDecl) ast.Expr {
	if function.Recv != nil || function.Body == nil || len(function.Body.List) == 0 {
		return nil
	}
	last, ok := function.Body.List[len(function.Body.List)-1].(*ast.ReturnStmt)
	if !ok || len(last.Results) != 1 {
		return nil
	}
	return last.Results[0]
}

func isType(literal *ast.CompositeLit, name string) bool {
	selector, ok := literal.Type.(*ast.SelectorExpr)
	return ok && nameOf(selector.X)+"."+selector.Sel.Name == name
}

func isCall(expr ast.Expr) bool {
	_, ok := expr.(*ast.CallExpr)
	return ok
}

// nameOf returns the last name in an identifier or a selector, or the text of a string.
func nameOf(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value)
		return text
	}
	return ""
}

// register adds the types of a provider's maps, or the one type of an entry in google's registry.
func (g *goSource) register(literal located) {
	add := func(into map[string]*sdkField, name string, resource located) {
		if fields := g.fields(g.entries(resource)["Schema"]); len(fields) > 0 {
			// The types of google's IAM are made by one function from the fields that it is given.
			if call, ok := resource.Expr.(*ast.CallExpr); ok && len(call.Args) > 0 {
				maps.Copy(fields, g.fields(located{call.Args[0], resource.directory}))
			}
			into[name] = &sdkField{Schema: fields}
		}
	}
	entries := g.entries(literal)
	for name, resource := range g.entries(entries["ResourcesMap"]) {
		add(g.types.Resources, name, resource)
	}
	for name, resource := range g.entries(entries["DataSourcesMap"]) {
		add(g.types.DataSources, name, resource)
	}
	switch kind := nameOf(entries["Type"].Expr); {
	case kind == "":
		g.types.Schema = g.fields(entries["Schema"])
	case strings.HasSuffix(kind, "Resource"):
		add(g.types.Resources, nameOf(entries["Name"].Expr), entries["Schema"])
	case strings.HasSuffix(kind, "DataSource"):
		add(g.types.DataSources, nameOf(entries["Name"].Expr), entries["Schema"])
	}
}

// resolve follows variables and calls to a literal, or to a call that merges maps.
func (g *goSource) resolve(at located) located {
	const longestChain = 8
	for range longestChain {
		switch e := at.Expr.(type) {
		case *ast.UnaryExpr:
			at.Expr = e.X
		case *ast.CallExpr:
			if strings.HasPrefix(nameOf(e.Fun), "Merge") {
				return at
			}
			at.Expr = e.Fun
		case *ast.Ident:
			at = g.values[at.directory+"."+e.Name]
		case *ast.SelectorExpr:
			at = g.values[nameOf(e.X)+"."+e.Sel.Name]
		default:
			return at
		}
	}
	return located{}
}

// entries returns the keyed elements of a struct or a map.
func (g *goSource) entries(at located) map[string]located {
	at = g.resolve(at)
	entries := map[string]located{}
	switch e := at.Expr.(type) {
	case *ast.CallExpr:
		for _, argument := range e.Args {
			// A merge of merges could hold itself.
			if merged := g.resolve(located{argument, at.directory}); !isCall(merged.Expr) {
				maps.Copy(entries, g.entries(merged))
			}
		}
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			pair, ok := element.(*ast.KeyValueExpr)
			if !ok {
				continue
			}
			key := pair.Key
			if _, isMap := e.Type.(*ast.MapType); isMap {
				key = g.resolve(located{key, at.directory}).Expr // it may be a constant
			}
			if name := nameOf(key); name != "" {
				entries[name] = located{pair.Value, at.directory}
			}
		}
	}
	return entries
}

func (g *goSource) fields(at located) map[string]*sdkField {
	fields := map[string]*sdkField{}
	for name, entry := range g.entries(at) {
		if f := g.field(entry, 0); f != nil && (f.Required || f.Optional || f.Computed) {
			fields[name] = f
		}
	}
	return fields
}

// field reads a schema.Schema, or the schema.Resource that is its element. It is nil if a part is not plain.
func (g *goSource) field(at located, depth int) *sdkField {
	const deepestNesting = 12 // a schema may hold itself
	if depth > deepestNesting {
		return nil
	}
	entries := g.entries(at)
	f := &sdkField{Type: nameOf(entries["Type"].Expr)}
	if nameOf(entries["ConfigMode"].Expr) == "SchemaConfigModeAttr" {
		f.ConfigMode = "Attribute"
	}
	for name, flag := range map[string]*bool{
		"Required": &f.Required, "Optional": &f.Optional, "Computed": &f.Computed,
		"ForceNew": &f.ForceNew, "WriteOnly": &f.WriteOnly,
	} {
		value, isSet := entries[name]
		if *flag = nameOf(value.Expr) == "true"; isSet && !*flag && nameOf(value.Expr) != "false" {
			return nil
		}
	}
	if sensitive, isSet := entries["Sensitive"]; isSet {
		f.Sensitive = nameOf(sensitive.Expr) != "false"
	}
	if element, isSet := entries["Elem"]; isSet {
		f.Elem = g.field(element, depth+1)
	}
	for name, entry := range g.entries(entries["Schema"]) {
		if inner := g.field(entry, depth+1); inner != nil {
			if f.Schema == nil {
				f.Schema = map[string]*sdkField{}
			}
			f.Schema[name] = inner
		}
	}
	lacksElement := (f.Type == "TypeList" || f.Type == "TypeSet") && f.Elem == nil
	if lacksElement || !strings.HasPrefix(f.Type, "Type") && f.Schema == nil {
		return nil
	}
	return f
}
