package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
)

// productFiles parses the code under internal/, without its tests, and yields it with its package's folder.
func productFiles(t *testing.T, yield func(dir, name string, file *ast.File)) {
	err := fs.WalkDir(os.DirFS("../../internal"), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || strings.Contains(path.Dir(name), "test") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../internal/"+name, nil, parser.SkipObjectResolution)
		if err == nil {
			yield(path.Dir(name), name, file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// The table in docs/architecture.md is the rule: a package imports only those above it.
func TestImportsPointOneWay(t *testing.T) {
	page, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	var order []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z/]+)` \\|").FindAllStringSubmatch(string(page), -1) {
		order = append(order, row[1])
	}
	productFiles(t, func(dir, name string, file *ast.File) {
		place := slices.Index(order, dir)
		if place < 0 {
			t.Fatalf("docs/architecture.md does not list %s", dir)
		}
		for _, spec := range file.Imports {
			imported, own := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "firstapply/internal/")
			if own && !slices.Contains(order[:place], imported) {
				t.Errorf("%s imports %s, which is not above it in docs/architecture.md", name, imported)
			}
		}
	})
}

func TestOnlyTheCatalogNamesAProvidersTypes(t *testing.T) {
	facts, types := catalog.New(), map[string]bool{}
	for _, provider := range []config.ProviderSource{"aws", "azurerm", "google", "helm", "kubernetes", "vault", "random", "tls", "time", "local", "archive"} {
		for _, name := range slices.Concat(facts.Types("hashicorp/"+provider, config.Managed), facts.Types("hashicorp/"+provider, config.Data)) {
			types[name] = true
		}
	}
	if !types["helm_release"] {
		t.Fatal("the catalog lists no types")
	}
	word := regexp.MustCompile(`\w+`)
	productFiles(t, func(dir, name string, file *ast.File) {
		if dir == "catalog" {
			return
		}
		for node := range ast.Preorder(file) {
			// A sentence may show an address as an example.
			literal, ok := node.(*ast.BasicLit)
			if ok && !strings.Contains(literal.Value, " ") && slices.ContainsFunc(word.FindAllString(literal.Value, -1), func(w string) bool { return types[w] }) {
				t.Errorf("%s names a provider's type in %s", name, literal.Value)
			}
		}
	})
}
