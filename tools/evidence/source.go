//go:build devtools

package main

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"firstapply/tools/clone"
)

// A service is one Go package of a provider, read without type information.
type service struct {
	positions *token.FileSet
	// functions is keyed by "name" or "Receiver.name".
	functions map[string]*ast.FuncDecl
	// values holds the package's constants and variables.
	values map[string]ast.Expr
	files  map[string]*ast.File
	// all holds every service, this one included, by the name of its directory.
	all map[string]*service
}

// mineSource reads the create of each resource type that the files register.
func mineSource(files, shared []clone.File) ([]create, error) {
	packages := map[string][]clone.File{}
	for _, file := range files {
		name := path.Base(path.Dir(file.Name))
		packages[name] = append(packages[name], file)
	}
	all := map[string]*service{}
	for name, files := range packages {
		s, err := parseService(slices.Concat(shared, files))
		if err != nil {
			return nil, err
		}
		all[name], s.all = s, all
	}
	var creates []create
	for _, s := range all {
		creates = append(creates, s.creates()...)
	}
	return creates, nil
}

func parseService(files []clone.File) (*service, error) {
	s := &service{
		positions: token.NewFileSet(), functions: map[string]*ast.FuncDecl{}, values: map[string]ast.Expr{},
		files: map[string]*ast.File{},
	}
	for _, file := range files {
		parsed, err := parser.ParseFile(s.positions, file.Name, file.Text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		s.files[file.Name] = parsed
		for _, declaration := range parsed.Decls {
			s.declare(declaration)
		}
	}
	return s, nil
}

func (s *service) declare(declaration ast.Decl) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		name := receiverOf(d) + d.Name.Name
		if name == "init" {
			name = s.positions.Position(d.Pos()).String()
		}
		s.functions[name] = d
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			if value, ok := spec.(*ast.ValueSpec); ok && len(value.Values) == 1 {
				s.values[value.Names[0].Name] = value.Values[0]
			}
		}
	}
}

// receiverOf returns "Receiver." for a method, and "" for a function.
func receiverOf(function *ast.FuncDecl) string {
	if function.Recv == nil {
		return ""
	}
	return rootName(function.Recv.List[0].Type) + "."
}

func (s *service) creates() []create {
	var creates []create
	for typeName, function := range s.registered() {
		r := reading{service: s, create: create{typeName: typeName}, seen: map[*ast.FuncDecl]bool{}}
		if function != nil {
			r.resource(function)
		}
		r.apis = s.apisOf(s.files[r.place])
		creates = append(creates, r.create)
	}
	return creates
}

// registered returns, for each resource type, the function that describes it or its Create method. Where another
// package has that, it is the function that registers the type, or nil.
func (s *service) registered() map[string]*ast.FuncDecl {
	types := map[string]*ast.FuncDecl{}
	for _, function := range s.functions {
		// google registers a type in init, and azurerm in a map or with a method.
		if !slices.Contains([]string{"init", "SupportedResources", "ResourceType"}, function.Name.Name) {
			continue
		}
		create := s.functions[receiverOf(function)+"Create"]
		for node := range ast.Preorder(function) {
			switch n := node.(type) {
			case *ast.ReturnStmt:
				if function.Name.Name == "ResourceType" && create != nil {
					types[s.text(n.Results[0])] = create
				}
			case *ast.KeyValueExpr:
				if function.Name.Name == "SupportedResources" {
					types[s.text(n.Key)] = s.functions[lastName(n.Value)]
				}
			case *ast.AssignStmt:
				if index, ok := n.Lhs[0].(*ast.IndexExpr); ok && function.Name.Name == "SupportedResources" {
					types[s.text(index.Index)] = s.functions[lastName(n.Rhs[0])]
				}
			case *ast.CompositeLit:
				if kind := lastName(field(n, "Type")); kind == "SchemaTypeResource" || kind == "SchemaTypeIAMResource" {
					types[s.text(field(n, "Name"))] = cmp.Or(s.functions[lastName(field(n, "Schema"))], function)
				}
			}
		}
	}
	delete(types, "")
	return types
}

// text returns the value of a string literal, or of a service's constant that is one, or "".
func (s *service) text(e ast.Expr) string {
	if name, ok := e.(*ast.Ident); ok {
		e = s.values[name.Name]
	} else if name, ok := e.(*ast.SelectorExpr); ok && s.all[rootName(name)] != nil {
		e = s.all[rootName(name)].values[name.Sel.Name]
	}
	literal, ok := e.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return ""
	}
	text, _ := strconv.Unquote(literal.Value)
	return strings.TrimSpace(text)
}

// field returns the value of a field in a struct literal, or nil.
func field(literal *ast.CompositeLit, name string) ast.Expr {
	if literal == nil {
		return nil
	}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok && lastName(pair.Key) == name {
			return pair.Value
		}
	}
	return nil
}

// lastName returns the c of a.b.c or a.b.c(), and "" for what is not such a name.
func lastName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.CallExpr:
		return lastName(e.Fun)
	}
	return ""
}

// rootName returns the first identifier in an expression.
func rootName(e ast.Expr) string {
	for node := range ast.Preorder(e) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}
