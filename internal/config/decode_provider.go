package config

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfaddr "github.com/hashicorp/terraform-registry-address"

	"firstapply/internal/addr"
	"firstapply/internal/engine"
)

// settings decodes the terraform and language blocks. An override file replaces required_version as a whole,
// and required_providers entry by entry.
func (d decoder) settings(blocks, overrides []*hclsyntax.Block) {
	for i, block := range append(blocks[:len(blocks):len(blocks)], overrides...) {
		if block.Type == "language" {
			d.language(block)
		}
		if block.Type != "terraform" {
			continue
		}
		override := i >= len(blocks)
		d.requiredVersion(block, override)
		d.backend(block)
		for _, required := range blocksOf(block, "required_providers") {
			for _, entry := range arguments(required.Body) {
				if first := d.contents.Requirements[entry.Name]; first != nil && !override {
					d.duplicate("required_providers."+entry.Name, first.Range, entry.NameRange)
				}
				d.contents.Requirements[entry.Name] = d.requirement(entry)
			}
		}
	}
}

func (d decoder) requirement(entry *Argument) *Requirement {
	requirement := &Requirement{Source: impliedSource(entry.Name), Range: entry.Range}
	object, ok := entry.Expr.(*hclsyntax.ObjectConsExpr)
	if !ok {
		requirement.Constraint = constantString(entry)
		return requirement
	}
	for _, item := range object.Items {
		value := &Argument{Expr: item.ValueExpr}
		switch constantString(&Argument{Expr: item.KeyExpr}) {
		case "version":
			requirement.Constraint = constantString(value)
		case "source":
			requirement.Address = constantString(value)
			if requirement.Source, ok = parseProviderSource(constantString(value)); !ok {
				d.fail(item.ValueExpr.Range(), "invalid provider source", "write it as `\"NAMESPACE/TYPE\"` or `\"HOST/NAMESPACE/TYPE\"`")
			}
		case "configuration_aliases":
			for _, alias := range elements(value) {
				requirement.Aliases = append(requirement.Aliases, d.providerReference(alias).Alias)
			}
		}
	}
	return requirement
}

func parseProviderSource(text string) (ProviderSource, bool) {
	address, err := tfaddr.ParseProviderSource(text)
	switch {
	case err != nil:
		// The library is stricter than OpenTofu, whose names may hold underscores.
		return ShortSource(text)
	case !address.HasKnownNamespace() || address.Namespace == tfaddr.LegacyProviderNamespace:
		return impliedSource(address.Type), true
	}
	return ProviderSource(address.Namespace + "/" + address.Type), true
}

// ShortSource returns the source in a provider's full name, which may start with a registry host.
func ShortSource(fullName string) (source ProviderSource, ok bool) {
	parts := strings.Split(strings.ToLower(fullName), "/")
	source = ProviderSource(strings.Join(parts[max(0, len(parts)-2):], "/"))
	return source, len(parts) == 2 || len(parts) == 3
}

func providerName(block *hclsyntax.Block) ProviderName {
	return ProviderName{Local: block.Labels[0], Alias: constantString(argument(block, "alias"))}
}

func (d decoder) provider(block *hclsyntax.Block) {
	p := &Provider{
		Span: spanOf(block), ProviderName: providerName(block), Source: d.contents.SourceOf(block.Labels[0]),
		Body: d.body(block, []string{"alias", "version", "for_each"}),
	}
	if alias := argument(block, "alias"); alias != nil && p.Alias == "" {
		d.fail(alias.Expr.Range(), "invalid provider alias", "write a name in quotes, without references")
		return
	}
	forEach := argument(block, "for_each")
	if forEach != nil && d.supports(engine.ProviderForEach, forEach.NameRange, "`for_each` in a `provider` block") {
		p.ForEach = forEach
	}
	p.Rejected = forEach != p.ForEach
	declare(d, &d.contents.Providers, "provider.", p.String(), p)
}

// providerReference decodes NAME, NAME.ALIAS or NAME.ALIAS[KEY].
func (d decoder) providerReference(expr hclsyntax.Expression) ProviderReference {
	ref := ProviderReference{Range: expr.Range()}
	steps := addr.Split(unquote(expr))
	if len(steps) == 0 || len(steps) > 2 || steps[0].Key != nil {
		d.fail(ref.Range, "invalid provider reference", "write a provider's name, or its name and alias as in `aws.west`")
		return ref
	}
	ref.Local, ref.Source = steps[0].Name, d.contents.SourceOf(steps[0].Name)
	if len(steps) == 2 {
		ref.Alias = steps[1].Name
		if key := steps[1].Key; key != nil && d.supports(engine.ProviderForEach, ref.Range, "an instance key on a provider") {
			ref.Key = key
		}
	}
	return ref
}

// keyword returns the bare or quoted word that an argument holds, or "".
func keyword(given *Argument) string {
	if given == nil {
		return ""
	}
	return hcl.ExprAsKeyword(unquote(given.Expr))
}
