package config

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/addr"
	"firstapply/internal/engine"
)

func (d decoder) call(block *hclsyntax.Block) {
	call := &Call{
		Span: spanOf(block), Name: block.Labels[0], Repetition: d.repetition(block),
		Source: d.required(block, "source"), Version: argument(block, "version"),
		DependsOn: d.addressList(argument(block, "depends_on")),
		Providers: d.passedProviders(argument(block, "providers")),
	}
	meta := []string{"source", "version", "count", "for_each", "depends_on", "providers"}
	if d.engine.Has(engine.IgnoreNestedDeprecations) {
		meta = append(meta, "ignore_nested_deprecations")
	}
	call.Body.Arguments = d.body(block, meta, "lifecycle").Arguments
	d.onlyBlocks(block, "lifecycle", escapeBlock)
	declare(d, &d.contents.Calls, "module.", call.Name, call)
}

func (d decoder) passedProviders(given *Argument) []PassedProvider {
	if given == nil {
		return nil
	}
	object, ok := given.Expr.(*hclsyntax.ObjectConsExpr)
	if !ok {
		d.fail(given.Expr.StartRange(), "`providers` must be a map written in place", "write `providers = { aws = aws.west }`")
		return nil
	}
	var passed []PassedProvider
	for _, item := range object.Items {
		passed = append(passed, PassedProvider{
			InChild: d.providerReference(item.KeyExpr).ProviderName, InParent: d.providerReference(item.ValueExpr),
		})
	}
	return passed
}

func (d decoder) importBlock(block *hclsyntax.Block) {
	i := &Import{
		Span: spanOf(block), To: d.required(block, "to"),
		ID: argument(block, "id"), Identity: argument(block, "identity"), ForEach: argument(block, "for_each"),
	}
	if i.To == nil || !d.supportsBlock(engine.Imports, block) ||
		i.ForEach != nil && !d.supports(engine.ImportForEach, i.ForEach.NameRange, "`for_each` in an `import` block") ||
		i.Identity != nil && !d.supports(engine.ImportIdentity, i.Identity.NameRange, "`identity` in an `import` block") {
		return
	}
	i.To.Expr = unquote(i.To.Expr)
	var ok bool
	if i.Target, ok = d.target(i.To); ok && d.supportsKeys(i.Target) {
		d.contents.Imports = append(d.contents.Imports, i)
	}
}

func (d decoder) supportsKeys(target addr.Written) bool {
	for _, key := range target.Keys {
		for _, traversal := range Traversals(key) {
			if traversal.RootName() != "each" {
				return d.supports(engine.ImportKeyReferences, traversal.SourceRange(), "a reference other than `each` in the `to` of an `import` block")
			}
		}
	}
	return true
}

func (d decoder) moved(block *hclsyntax.Block) {
	from, fromOK := d.target(d.required(block, "from"))
	to, toOK := d.target(d.required(block, "to"))
	if fromOK && toOK {
		d.contents.Moves = append(d.contents.Moves, &Move{Span: spanOf(block), From: from, To: to})
	}
}

func (d decoder) removed(block *hclsyntax.Block) {
	from, ok := d.target(d.required(block, "from"))
	if !ok || !d.supportsBlock(engine.RemovedBlocks, block) {
		return
	}
	removed := &Removed{Span: spanOf(block), From: from, Destroy: d.engine.Has(engine.RemovedDestroys)}
	for _, lifecycle := range blocksOf(block, "lifecycle") {
		removed.Destroy = flag(lifecycle, "destroy", removed.Destroy)
	}
	d.contents.Removed = append(d.contents.Removed, removed)
}
