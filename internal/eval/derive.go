package eval

import (
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/catalog"
)

// derivation evaluates the catalog's account of how a provider works out one attribute.
type derivation struct {
	planner
	path string
}

func (p planner) derive(field *catalog.Field, path string) cty.Value {
	i := p.instance
	inner := (&scope{plan: p.plan, module: p.module, derived: &derivation{p, path}}).
		with("self", referent{member: i}).
		with("config", referent{member: writtenArguments{i}}).
		with("provider", referent{member: writtenSettings{i}})

	var missing []*Origin
	for _, need := range field.Derived.Needs {
		if value, failure := inner.attempt(need.Syntax); failure == nil {
			missing = append(missing, OriginsIn(value)...)
		}
	}
	if missing = certainOnly(missing); allCertain(missing) {
		step := p.step(LostInProvider, path, p.at(), missing...)
		step.Instance, step.shadow = i, i.shadow(path)
		if expr := field.Derived.Value.Syntax; expr != nil {
			value, _ := inner.attempt(expr)
			step.shadow = func() cty.Value { return p.plan.shadow(value) }
		}
		return p.unknown(cty.UnknownVal(field.Type()), step)
	}
	undecided := func() cty.Value {
		return i.opaque(path, "we cannot tell what the provider plans for `"+i.Node.Address()+"."+path+"`")
	}
	for _, origin := range missing {
		if !origin.KnownToEngine() {
			return undecided()
		}
	}
	if field.Derived.Value.Syntax == nil {
		return p.providerDefault(field, path, p.plan.read(p.plan.defaults()))
	}
	value, failure := inner.attempt(field.Derived.Value.Syntax)
	if failure != nil {
		return undecided()
	}
	return p.typed(value, field.Type())
}

// call answers the functions that only the catalog may use.
func (d *derivation) call(c *call) (cty.Value, bool) {
	if len(c.arguments) != 1 {
		return cty.NilVal, false
	}
	switch argument := c.arguments[0]; c.name {
	case "after_apply":
		if d.plan.isApplied() || d.instance.computedEarlier(d.path) {
			return argument, true
		}
		ty := argument.Type()
		if OriginOf(argument) != nil && ty == cty.DynamicPseudoType && !OriginOf(argument).Certain() {
			return d.instance.opaque(d.path, "we cannot tell the type of `"+d.instance.Node.Address()+"."+d.path+"`"), true
		}
		return d.born(Created, ty, false, d.path), true
	case "if_known":
		if origins := certainOnly(OriginsIn(argument)); allCertain(origins) {
			return cty.NullVal(cty.DynamicPseudoType), true
		}
		return argument, true
	case "supplied":
		label, _ := knownString(argument)
		return cty.StringVal(d.plan.sampler.token(label, nil)), true
	}
	return cty.NilVal, false
}

// writtenArguments is `config` in a derivation.
type writtenArguments struct{ *Instance }

func (w writtenArguments) part(name string) (cty.Value, bool) { return w.written(name), true }

// writtenSettings is `provider` in a derivation.
type writtenSettings struct{ *Instance }

func (w writtenSettings) part(name string) (cty.Value, bool) {
	if provider := w.Provider(); provider != nil {
		return provider.Setting(name), true
	}
	return cty.NullVal(cty.DynamicPseudoType), true
}
