package unknown

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
)

// A rekeying gives the for_each of one block keys that every plan knows.
type rekeying struct {
	*analysis.Analysis
	edit *edit.Editor
	// first is the plan of a first run. With a state, ids are known that make no lasting keys.
	first    *eval.Plan
	required *eval.Requirement
	// block is the site of for_each, and expr its value, or that of a local which nothing else uses.
	block *site
	expr  hclsyntax.Expression
	keyedMap
}

// keysFix turns each for_each of a failure into a map whose keys are known.
func (s *failure) keysFix(a *analysis.Analysis) []finding.Fix {
	var all []*rekeying
	for _, required := range s.arguments {
		r := &rekeying{Analysis: a, edit: a.Editor, first: a.Plan.FirstRun(), required: required}
		if required.Import || required.Argument.Name != "for_each" || !r.findMap() {
			return nil
		}
		all = append(all, r)
	}
	var splices []edit.Splice
	for i, r := range all {
		uses, ok := r.keyUses(all)
		if !ok || !r.referrersIgnoreKeys(all) {
			return nil
		}
		// The calls of one module share its text.
		if !slices.ContainsFunc(all[:i], func(other *rekeying) bool { return other.expr.Range() == r.expr.Range() }) {
			splices = slices.Concat(splices, r.splices, uses)
		}
	}
	subject := fmt.Sprintf("`%s`", s.arguments[0].Address)
	if len(all) > 1 {
		subject = fmt.Sprintf("%d blocks", len(all))
	}
	title := fmt.Sprintf("give %s keys that the plan knows; this changes the addresses of the instances", subject)
	return withMoves(a.Editor.Fix(title, false, splices...), all)
}

// findMap picks the first rewrite of for_each whose keys are known in every instance.
func (r *rekeying) findMap() bool {
	r.expr = r.required.Expr
	if r.block = siteAt(r.edit, r.required.Module, r.expr.Range()); r.block == nil {
		return false
	}
	if local := r.privateLocal(); local != nil {
		r.expr = local.Expr
	}
	if r.edit.Source(r.expr.Range().Filename) == nil {
		return false
	}
	for _, r.keyedMap = range r.candidates() {
		if !r.edit.LosesComment(r.splices) && r.block.always(r.first, isKnownMap, parseProbe(r.newText())) {
			return true
		}
	}
	return false
}

func (r *rekeying) newText() string { return r.edit.TextWith(r.expr.Range(), r.splices...) }

// privateLocal returns the local that for_each names, if nothing else refers to it.
func (r *rekeying) privateLocal() *config.Local {
	bare, ok := r.expr.(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return nil
	}
	reference := config.ParseReference(bare.Traversal)
	other := func(edge graph.Edge) bool { return edge.Range != bare.SrcRange }
	if reference.Kind != config.ToLocal || len(reference.Rest) > 0 || slices.ContainsFunc(r.referrers(config.ToLocal, reference.Name), other) {
		return nil
	}
	return r.required.Module.Locals.Get(reference.Name)
}

// referrers returns the references to a declaration in the block's module.
func (r *rekeying) referrers(kind config.ReferenceKind, name string) []graph.Edge {
	var edges []graph.Edge
	for _, n := range r.Graph.Nodes {
		for _, edge := range n.Edges {
			if edge.Scope == r.required.Module && edge.Reference != nil && edge.Reference.Kind == kind && edge.Reference.Name == name {
				edges = append(edges, edge)
			}
		}
	}
	return edges
}

// declared returns the block as a reference would name it, and its body after overrides.
func (r *rekeying) declared() (kind config.ReferenceKind, name string, body *config.Body) {
	module := r.required.Module
	for _, call := range module.Calls.All() {
		if call.ForEach == r.required.Argument {
			return config.ToModule, call.Name, &call.Body
		}
	}
	for _, resource := range module.Resources.All() {
		if resource.ForEach == r.required.Argument {
			return config.ToResource, resource.Address, &resource.Body
		}
	}
	return config.Malformed, "", nil
}

// keyUses rewrites each.key, which meant the old key. It fails where the engines allow nothing else.
func (r *rekeying) keyUses(all []*rekeying) (splices []edit.Splice, ok bool) {
	_, _, body := r.declared()
	if ok = body != nil; ok {
		body.Walk(func(argument *config.Argument, _ []string) {
			ok = ok && encloses(r.block.block.Range(), argument.Range)
		})
	}
	_ = hclsyntax.VisitAll(r.block.block.Body, func(node hclsyntax.Node) hcl.Diagnostics {
		use, isReference := node.(*hclsyntax.ScopeTraversalExpr)
		if !isReference || !isEach(use, "key") {
			return nil
		}
		at := siteAt(r.edit, r.required.Module, use.SrcRange)
		switch {
		case slices.ContainsFunc(at.loops[min(2, len(at.loops)):], func(l hclsyntax.ForExpr) bool { return l.KeyVar == "each" || l.ValVar == "each" }):
		case slices.ContainsFunc(all, func(twin *rekeying) bool { return r.indexes(twin, at.parent()) }):
		case r.oldKey == "" || needsKeyItself(r.block.block, use.SrcRange):
			ok = false
		default:
			splices = append(splices, edit.Replace(use.SrcRange, r.oldKey))
		}
		return nil
	})
	return splices, ok
}

func isEach(expr hclsyntax.Expression, attribute string) bool {
	use, ok := expr.(*hclsyntax.ScopeTraversalExpr)
	if !ok || len(use.Traversal) != 2 || use.Traversal.RootName() != "each" {
		return false
	}
	name, _ := config.StepName(use.Traversal[1])
	return name == attribute
}

// indexes reports whether an expression in r's block is `twin[each.key]`, where both get the same keys.
func (r *rekeying) indexes(twin *rekeying, expr hclsyntax.Expression) bool {
	index, ok := expr.(*hclsyntax.IndexExpr)
	if !ok || !isEach(index.Key, "key") || twin.required.Module != r.required.Module || twin.newText() != r.newText() {
		return false
	}
	return encloses(r.block.block.Range(), index.Range()) && r.required.Module.Address(r.Config.Text(index.Collection.Range())) == twin.required.Address
}

// needsKeyItself reports whether a range lies where each.key is allowed, but not each.value.
func needsKeyItself(block *hclsyntax.Block, at hcl.Range) bool {
	onDestroy := func(b *hclsyntax.Block) bool {
		when := b.Body.Attributes["when"]
		return b.Type == "provisioner" && when != nil && hcl.ExprAsKeyword(when.Expr) != "create"
	}
	return slices.ContainsFunc(block.Body.Blocks, func(b *hclsyntax.Block) bool {
		if triggers := b.Body.Attributes["replace_triggered_by"]; triggers != nil && encloses(triggers.SrcRange, at) {
			return true
		}
		connectsOnDestroy := b.Type == "connection" && slices.ContainsFunc(block.Body.Blocks, onDestroy)
		return encloses(b.Range(), at) && (onDestroy(b) || connectsOnDestroy)
	})
}

// referrersIgnoreKeys reports whether all that refers to the block means the same with other keys.
func (r *rekeying) referrersIgnoreKeys(all []*rekeying) bool {
	kind, name, _ := r.declared()
	// An import names an instance by its key.
	imported := func(block *config.Import) bool {
		return strings.HasPrefix(block.Target.Block()+".", r.required.Address+".")
	}
	if slices.ContainsFunc(r.Config.Root.Imports, imported) {
		return false
	}
	return !slices.ContainsFunc(r.referrers(kind, name), func(edge graph.Edge) bool { return !r.ignoresKeys(edge, all) })
}

func (r *rekeying) ignoresKeys(edge graph.Edge, all []*rekeying) bool {
	at := siteAt(r.edit, edge.Scope, edge.Range)
	if at == nil || len(edge.Reference.Rest) > 0 {
		return false
	}
	switch parent := at.parent().(type) {
	case nil:
		return edge.From.Kind == graph.Output && edge.From.Module.Parent == nil
	case *hclsyntax.FunctionCallExpr:
		return parent.Name == "values" || parent.Name == "length"
	case *hclsyntax.ForExpr:
		return parent.CollExpr.Range() == edge.Range && parent.KeyVar == ""
	case *hclsyntax.IndexExpr:
		return slices.ContainsFunc(all, func(twin *rekeying) bool { return twin.indexes(r, parent) })
	}
	return edge.Kind == graph.DependsOn
}
