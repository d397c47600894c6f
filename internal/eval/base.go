package eval

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/graph"
	"firstapply/internal/state"
)

// A base revision has a plan of its own, in which everything is applied: nothing is pending, and what a
// provider computes is sampled. The two plans share their samples, so a variable without a value is the
// same token in both, and an argument that the change leaves alone compares as equal.

// atBase sets the samples of a base revision apart from those of the working tree.
const atBase = " at the base"

// SetBase takes another revision of the root as applied, and returns the objects that it declares. Call it
// first, and then From with the deployment of that snapshot.
func (p *Plan) SetBase(name string, cfg *config.Config, g *graph.Graph) *state.Snapshot {
	p.base = New(cfg, g, p.catalog)
	p.base.successor, p.base.sampler = p, p.sampler
	snapshot := &state.Snapshot{Name: name, Declared: true}
	p.base.root.declare(snapshot, false)
	slices.Sort(snapshot.Unlisted)
	snapshot.Unlisted = slices.Compact(snapshot.Unlisted)
	return snapshot
}

// Base returns the plan of the base revision, or nil. Its origins and ranges belong to that revision's text.
func (p *Plan) Base() *Plan { return p.base }

// Config returns the configuration that the plan evaluates.
func (p *Plan) Config() *config.Config { return p.config }

func (p *Plan) isApplied() bool { return p.successor != nil }

func (p *Plan) comparesRevisions() bool { return p.base != nil || p.successor != nil }

// declare adds the objects of a module instance, which may itself be uncertain, to a snapshot.
func (m *ModuleInstance) declare(snapshot *state.Snapshot, uncertain bool) {
	for _, resource := range m.Module.Resources.All() {
		if resource.Mode == config.Ephemeral {
			continue
		}
		block := m.resource(resource)
		doubtful := block.isDoubtful() || uncertain
		if doubtful {
			snapshot.Unlisted = append(snapshot.Unlisted, block.node.Address())
		}
		for _, instance := range m.Instances(resource) {
			snapshot.Objects = append(snapshot.Objects, &state.Object{
				Address: instance.Address(), Data: resource.Mode == config.Data, Uncertain: doubtful,
				Provider: providerAddress(block.node),
			})
		}
	}
	for _, call := range m.Module.Calls.All() {
		child := m.Module.Children[call.Name]
		if child == nil {
			snapshot.Unlisted = append(snapshot.Unlisted, m.Module.Address("module."+call.Name))
			continue
		}
		doubtful := m.call(call).isDoubtful()
		if doubtful && !uncertain {
			snapshot.Unlisted = appendBlocks(snapshot.Unlisted, child)
		}
		for _, instance := range m.Children(call) {
			instance.declare(snapshot, doubtful || uncertain)
		}
	}
}

// isDoubtful reports whether the block's real instances may be others than those that we list.
func (b *repeatedBlock) isDoubtful() bool {
	var expanded *expansion
	read := b.module.plan.observe(func() { expanded = b.expansion() })
	return expanded.doubt != nil || read.isSampled() || read.guessed || b.hasTokenKeys()
}

// appendBlocks adds the address of each resource in and below a module, and of each call that is not installed.
func appendBlocks(addresses []string, module *config.Module) []string {
	for _, resource := range module.Resources.All() {
		addresses = append(addresses, module.Address(resource.Address))
	}
	for _, call := range module.Calls.All() {
		if child := module.Children[call.Name]; child != nil {
			addresses = appendBlocks(addresses, child)
		} else {
			addresses = append(addresses, module.Address("module."+call.Name))
		}
	}
	return addresses
}

func providerAddress(resource *graph.Node) state.ProviderAddress {
	address := state.ProviderAddress{Source: resource.Resource.Provider.Source, Known: true}
	if provider := resource.ConfiguredBy; provider != nil {
		address.Alias = provider.Provider.Alias
		for module := provider.Module; module.Parent != nil; module = module.Parent {
			address.Calls = slices.Insert(address.Calls, 0, addr.Step{Name: module.Call.Name})
		}
	}
	return address
}

// fromBase runs a computation on the base revision's plan, and returns what it read.
func (p *Plan) fromBase(compute func()) influences {
	outer := p.base.frame
	p.base.frame = frame{}
	compute()
	read := p.base.frame.influences
	p.base.frame = outer
	// A sample that only the base refuses still says something about the working tree.
	read.rejected = false
	p.frame.add(read)
	return read
}

// former returns the instance of the base revision that declares the same object, or nil.
func (i *Instance) former() *Instance {
	p := i.Module.plan
	if p.base == nil {
		return nil
	}
	object := i.Object()
	if object == nil {
		return nil
	}
	defer p.forgetInvented()()
	var former *Instance
	p.fromBase(func() { former = p.base.instanceAt(p.deployment.FormerAddress(object)) })
	if former == nil || former.Node.Resource.Type != i.Node.Resource.Type {
		return nil
	}
	return former
}

// instanceAt returns nil where the current sample lacks an instance that the first one has.
func (p *Plan) instanceAt(address addr.Address) *Instance {
	m := p.root
	for _, step := range address.Calls {
		block := m.call(m.Module.Calls.Get(step.Name))
		key, found := block.expansion().spelled(step.Key)
		if !found {
			return nil
		}
		m = block.member(key).(*ModuleInstance)
	}
	block := m.resource(m.Module.Resources.Get(address.Resource.Name))
	key, found := block.expansion().spelled(address.Resource.Key)
	if !found {
		return nil
	}
	return block.member(key).(*Instance)
}

// formerAttribute returns an attribute as the base revision leaves it, unless the working tree decides it.
func (i *Instance) formerAttribute(former *Instance, name string, field *catalog.Field) (cty.Value, bool) {
	p := i.Module.plan
	if !i.ignores(name) && !i.written(name).IsNull() {
		return cty.NilVal, false
	}
	var value cty.Value
	var wasWritten bool
	p.fromBase(func() { value, wasWritten = former.Attribute(name), !former.written(name).IsNull() })
	if wasWritten && !i.ignores(name) && (field == nil || !field.Computed) {
		return cty.NilVal, false
	}
	if !value.ContainsMarked() {
		return value, true
	}
	// The origins point into the other revision. Whatever they are, the state holds the value.
	s, at := i.scope(), place(i.Node.Range)
	plain, _ := value.UnmarkDeep()
	stored := s.supplied(at, "`"+i.Node.Address()+"."+name+"`", former.address()+atBase+"."+name)
	return p.settle(plain.Mark(OriginOf(stored)), s.step(LostInSet, "", at)), true
}

// identity describes a token that tells a deployed object from all others of its kind.
type identity struct {
	// kind is the type and the attribute.
	kind string
	// length is that of the real text, or 0 where that varies.
	length int
}

// isIdentifiedBy reports whether no other object of the instance's type has the same value of an attribute.
func (i *Instance) isIdentifiedBy(attribute string, field *catalog.Field) bool {
	return field.Type() == cty.String && catalog.Identifies(attribute) && !i.Imported()
}

// identityToken returns the value of such an attribute. It reads no choice, since no other sample of it is of use.
func (i *Instance) identityToken(attribute string) cty.Value {
	sampler, address := i.Module.plan.sampler, i.address()
	token := sampler.token(address+atBase+"."+attribute, nil)
	if i.Certain() && !sampler.hasToken(address) {
		id := identity{kind: i.Node.Resource.Type + "." + attribute}
		if i.Node.Resource.Provider.Source == config.BuiltIn {
			id.length = len("00000000-0000-0000-0000-000000000000")
		}
		sampler.identities[token] = id
	}
	return cty.StringVal(token)
}

// noteLostTokens notes a call that turns a token into something that looks like a real value.
func (p *Plan) noteLostTokens(arguments []cty.Value, result cty.Value) {
	isToken := func(argument cty.Value) bool { return argument.Type() == cty.String && p.sampler.holdsToken(argument) }
	if p.comparesRevisions() && slices.ContainsFunc(arguments, isToken) && !p.sampler.holdsToken(result) {
		p.inventFromTokens()
		// Another digest would serve as well, but another length or flag may decide a count.
		p.frame.guessed = p.frame.guessed || result.Type() != cty.String
	}
}

// forgetInvented returns a function that drops what has been invented since. It is for a decision, such as
// whether an object is replaced, whose inputs do not go into the values of those who ask for it.
func (p *Plan) forgetInvented() func() {
	earlier := p.frame.invented
	return func() { p.frame.invented = earlier }
}

// inventFromTokens notes that the result hangs on the text of tokens, some of which belong to no choice.
func (p *Plan) inventFromTokens() {
	text, _ := p.sampler.choice("the text of a token", false, fullVariant())
	p.frame.invented.add(text.bits)
	p.frame.invented.add(p.frame.choices)
}
