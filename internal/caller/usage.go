package caller

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
)

// usage says which part of a value is wanted, and what for.
type usage struct {
	path route
	form form
	// against holds the literals that the part, or with ofLength its length, is compared with.
	against  hclsyntax.Expression
	ofLength bool
	// negated is true where a test must come out false to make instances.
	negated bool
	// taker is the block that takes the part, unchanged, in an argument. It is nil for any other use.
	taker *taker
}

// route is a path as text, so that usages can be compared. Each step is a kind, a name and a NUL.
type route string

// The kinds of step. A step without a name leads to any element.
const neededStep, optionalStep = "!", "?"

const toElement route = neededStep + "\x00"

func stepTo(name string, optional bool) route {
	if name = strings.ReplaceAll(name, "\x00", ""); optional {
		return route(optionalStep + name + "\x00")
	}
	return route(neededStep + name + "\x00")
}

func (r route) cut() (name string, optional bool, rest route) {
	step, after, _ := strings.Cut(string(r), "\x00")
	return step[1:], step[:1] == optionalStep, route(after)
}

// below returns the usage of a value of which u is about a part.
func (u usage) below(steps route) usage {
	const deepest = 8
	if u.path = steps + u.path; strings.Count(string(u.path), "\x00") > deepest {
		return usage{}
	}
	return u
}

// site is the place where an expression stands.
type site struct {
	module  *config.Module
	forEach *config.Argument
	symbols *symbol
	// guarded is true inside try and can, where a part may be missing.
	guarded bool
}

// symbol is a name that stands for an element, or a key, of a collection.
type symbol struct {
	name       string
	collection hclsyntax.Expression
	isKey      bool
	site       site
	// iterator is true for that of a dynamic block, which has a key and a value as `each` does.
	iterator bool
}

func (s site) with(name string, collection hclsyntax.Expression, isKey bool) site {
	s.symbols = &symbol{name: name, collection: collection, isKey: isKey, site: s}
	return s
}

// inside returns the site of a nested block's content.
func (s site) inside(block *config.Block) site {
	if block.ForEach != nil {
		s = s.with(block.Iterator, block.ForEach.Expr, false)
		s.symbols.iterator = true
	}
	return s
}

func routeOf(steps hcl.Traversal, optional bool) (path route) {
	for _, step := range steps {
		name := ""
		switch step := step.(type) {
		case hcl.TraverseAttr:
			name = step.Name
		case hcl.TraverseIndex:
			if step.Key.Type() == cty.String && !step.Key.IsNull() {
				name = step.Key.AsString()
			}
		}
		path += stepTo(name, optional)
	}
	return path
}
