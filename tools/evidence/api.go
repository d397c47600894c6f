//go:build devtools

package main

import (
	"go/ast"
	"regexp"
	"strings"
)

var apiHost = regexp.MustCompile(`([a-z0-9]+)(?:\.(?:\{\{\w+\}\}\.)?rep)?\.googleapis\.com`)

// api returns the host of a google service. An endpoint may have a region in it, and www is no API's name.
func (s *service) api() []string {
	product, _ := s.values["Product"].(*ast.CompositeLit)
	if match := apiHost.FindStringSubmatch(s.text(field(product, "BaseUrl"))); match != nil && match[1] != "www" {
		return []string{match[1] + ".googleapis.com"}
	}
	return nil
}

// apisOf returns the hosts of the clients that a file makes, or else that of its own service. A service's
// directory can hold another API's types: service accounts are beside projects.
func (s *service) apisOf(file *ast.File) []string {
	if file == nil {
		return s.api()
	}
	var apis []string
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		name := lastName(call)
		isOwnClient := name == "NewClient" && rootName(call) == name
		isOwnEndpoint := name == "BaseUrl" && len(call.Args) > 0 && rootName(call.Args[0]) == "Product"
		switch {
		case isOwnClient || isOwnEndpoint:
			apis = append(apis, s.api()...)
		case name == "NewClient":
			if other := s.imported(file, rootName(call)); other != nil {
				apis = append(apis, other.api()...)
			}
		}
	}
	if len(apis) == 0 {
		return s.api()
	}
	return apis
}

// imported returns the service that a file imports, or imports a part of, under a name. It may be nil.
func (s *service) imported(file *ast.File, name string) *service {
	for _, spec := range file.Imports {
		_, rest, isService := strings.Cut(s.text(spec.Path), "/services/")
		directory, _, _ := strings.Cut(rest, "/")
		local := directory
		if spec.Name != nil {
			local = spec.Name.Name
		}
		if isService && local == name {
			return s.all[directory]
		}
	}
	return nil
}
