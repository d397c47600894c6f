package split

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/graph"
)

// part is what one stage holds of a module.
type part struct {
	*builder
	module *config.Module
	stage  int
}

// parts returns the user's own modules that are in a stage, each before those that it calls.
func (b *builder) parts(stage int) []part {
	var parts []part
	for _, m := range b.Config.Modules {
		if !m.Downloaded && (m.Parent == nil || b.has(b.start(m), stage)) {
			parts = append(parts, part{b, m, stage})
		}
	}
	return parts
}

// node returns the node that a top-level block declares, or nil. A block in an override file has the
// node of the block that it changes.
func (p part) node(block *hclsyntax.Block) *graph.Node {
	name := strings.Join(block.Labels, ".")
	switch block.Type {
	case "resource":
		return p.Graph.Find(p.module, graph.Resource, name)
	case "data", "ephemeral":
		return p.Graph.Find(p.module, graph.Resource, block.Type+"."+name)
	case "action":
		return p.Graph.Find(p.module, graph.Action, "action."+name)
	case "module":
		return p.Graph.Find(p.module, graph.Expand, name)
	case "variable":
		return p.Graph.Find(p.module, graph.Variable, name)
	case "output":
		return p.Graph.Find(p.module, graph.Output, name)
	case "check":
		return p.Graph.Find(p.module, graph.Check, name)
	case "provider":
		if alias, ok := literal(block.Body.Attributes["alias"]); ok {
			name += "." + alias
		}
		return p.Graph.Find(p.module, graph.Provider, name)
	}
	return nil
}

// literal returns the value of an argument that is a plain string.
func literal(attribute *hclsyntax.Attribute) (string, bool) {
	if attribute == nil {
		return "", false
	}
	return config.LiteralString(attribute.Expr)
}

func (p part) keeps(block *hclsyntax.Block) bool {
	if !p.divided[p.module] {
		return true
	}
	if n := p.node(block); n != nil {
		// In a called module, a provider block without settings only declares what the call passes.
		proxy := n.Kind == graph.Provider && p.module.Parent != nil && !n.Provider.Configured()
		return p.has(n, p.stage) && !proxy || proxy && p.requires(n.Provider.Source)
	}
	switch block.Type {
	case "locals":
		return slices.ContainsFunc(edit.SortedAttributes(block.Body), p.keepsLocal)
	case "terraform":
		return len(block.Body.Attributes) > 0 || slices.ContainsFunc(block.Body.Blocks, func(inner *hclsyntax.Block) bool { return !p.requiresNone(inner) })
	case "import", "moved", "removed":
		return p.keepsRecord(block.Range())
	}
	return true
}

func (p part) keepsLocal(local *hclsyntax.Attribute) bool {
	n := p.Graph.Find(p.module, graph.Local, local.Name)
	return n == nil || p.has(n, p.stage)
}

// keepsArgument is false for a local of another stage, and for an input that this stage's part of a
// called module lacks.
func (p part) keepsArgument(a argument) bool {
	if len(a.nesting) > 0 {
		return true
	}
	if a.top.Type == "locals" {
		return p.keepsLocal(a.Attribute)
	}
	if call := p.node(a.top); call != nil && call.Kind == graph.Expand {
		variable := p.Graph.Find(call.Callee(), graph.Variable, a.Name)
		return variable == nil || p.has(variable, p.stage)
	}
	return true
}

// arguments returns the arguments of a file that the part keeps, but for those that only give an order.
func (p part) arguments(file *edit.File) []argument {
	var kept []argument
	for _, block := range file.Body.Blocks {
		if !p.keeps(block) || block.Type == "moved" {
			continue
		}
		for _, a := range argumentsOf(block) {
			if p.keepsArgument(a) && !a.ordersOnly() && (block.Type != "removed" || !a.is("from")) {
				kept = append(kept, a)
			}
		}
	}
	return kept
}

func (a argument) ordersOnly() bool {
	inCheck := a.top.Type == "check" && len(a.nesting) == 1 && a.Name == "depends_on"
	return inCheck || a.is("depends_on") && a.top.Type != "locals"
}
