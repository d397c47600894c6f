package addr

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Parse reads the address of a resource or of one of its instances.
func Parse(text string) (Address, error) {
	address, ok := assemble(split(ParseTraversal(text)))
	if !ok || address.IsModule() {
		return Address{}, fmt.Errorf(
			"`%s` is not the address of a resource, such as `module.db.aws_db_instance.main[0]`", text)
	}
	return address, nil
}

// ParseModule reads the address of a module instance, which is "" for the root.
func ParseModule(text string) (calls []Step, ok bool) {
	if text == "" {
		return nil, true
	}
	address, ok := assemble(split(ParseTraversal(text)))
	return address.Calls, ok && address.IsModule()
}

// Provider names a provider configuration, as the engines do in a state.
type Provider struct {
	Calls []Step
	// FullName is "HOST/NAMESPACE/TYPE".
	FullName, Alias string
}

// ParseProvider reads an address such as `module.a.provider["host/namespace/type"].alias`.
func ParseProvider(text string) (Provider, bool) {
	calls, rest := cutCalls(split(ParseTraversal(text)))
	if len(rest) == 0 || len(rest) > 2 || rest[0].Name != "provider" || rest[0].Key == "" {
		return Provider{}, false
	}
	provider := Provider{Calls: calls, FullName: strings.Trim(rest[0].Key, `["]`)}
	if len(rest) == 2 {
		provider.Alias = rest[1].Name
	}
	return provider, true
}

// ParseTraversal reads names and keys of any form, `[*]` included. It returns nil for other text.
func ParseTraversal(text string) hcl.Traversal {
	const longest = 1 << 16
	if len(text) > longest {
		return nil
	}
	traversal, diagnostics := hclsyntax.ParseTraversalPartial([]byte(text), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil
	}
	return traversal
}

// Written is an address in a configuration, whose keys may be expressions.
type Written struct {
	// Address holds only the keys that are literal.
	Address
	// Keys holds the key of each of Steps, literal or not, or nil.
	Keys []hclsyntax.Expression
}

// FromExpression reads the address of a resource or a module in an import, moved or removed block.
func FromExpression(expr hclsyntax.Expression) (Written, bool) {
	parts := Split(expr)
	address, ok := assemble(parts)
	if !ok {
		return Written{}, false
	}
	written := Written{Address: address}
	for i := range address.Calls {
		written.Keys = append(written.Keys, parts[2*i+1].Key)
	}
	if !address.IsModule() {
		written.Keys = append(written.Keys, parts[len(parts)-1].Key)
	}
	return written, true
}

// Part is one name of an address as it is written, with the keys that follow it.
type Part struct {
	Name string
	// Key is the first key, or nil.
	Key hclsyntax.Expression
	// irregular is true where more than a key follows, or the key can be that of no instance.
	irregular bool
}

// Split takes an expression such as a.b[KEY].c apart. It returns nil for any other expression.
func Split(expr hclsyntax.Expression) []Part {
	switch e := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return split(e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		if parts := Split(e.Source); parts != nil {
			return appendParts(parts, e.Traversal)
		}
	case *hclsyntax.IndexExpr:
		if parts := Split(e.Collection); parts != nil {
			parts[len(parts)-1].addKey(e.Key)
			return parts
		}
	}
	return nil
}

func split(traversal hcl.Traversal) []Part { return appendParts(nil, traversal) }

func appendParts(parts []Part, traversal hcl.Traversal) []Part {
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			parts = append(parts, Part{Name: step.Name})
		case hcl.TraverseAttr:
			parts = append(parts, Part{Name: step.Name})
		case hcl.TraverseIndex:
			last := &parts[len(parts)-1]
			last.addKey(&hclsyntax.LiteralValueExpr{Val: step.Key, SrcRange: step.SrcRange})
			last.irregular = last.irregular || !isInstanceKey(step.Key)
		default:
			parts[len(parts)-1].irregular = true
		}
	}
	return parts
}

func (p *Part) addKey(key hclsyntax.Expression) {
	if p.Key == nil {
		p.Key = key
	} else {
		p.irregular = true
	}
}

func isInstanceKey(key cty.Value) bool {
	if key.Type() != cty.Number {
		return key.Type() == cty.String
	}
	_, accuracy := key.AsBigFloat().Int64()
	return accuracy == big.Exact
}

// cutCalls spells the keys of some parts, and takes each `module.NAME` off the front. It returns
// nothing if a part is irregular.
func cutCalls(parts []Part) (calls, rest []Step) {
	for _, part := range parts {
		if part.irregular {
			return nil, nil
		}
		step := Step{Name: part.Name}
		if literal, ok := part.Key.(*hclsyntax.LiteralValueExpr); ok {
			step.Key = SpellKey(literal.Val)
		}
		rest = append(rest, step)
	}
	for len(rest) >= 2 && rest[0] == (Step{Name: "module"}) {
		calls, rest = append(calls, rest[1]), rest[2:]
	}
	return calls, rest
}

func assemble(parts []Part) (Address, bool) {
	calls, rest := cutCalls(parts)
	if len(rest) == 0 {
		return Address{Calls: calls}, len(calls) > 0
	}
	prefix := ""
	switch mode := rest[0]; {
	case mode == Step{Name: "data"}, mode == Step{Name: "ephemeral"} && len(rest) == 3:
		prefix, rest = mode.Name+".", rest[1:]
	case mode == Step{Name: "resource"} && len(rest) == 3:
		rest = rest[1:]
	}
	if len(rest) != 2 || rest[0].Key != "" {
		return Address{}, false
	}
	return Address{calls, Step{prefix + rest[0].Name + "." + rest[1].Name, rest[1].Key}}, true
}
