package replacement

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/catalog"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/state"
)

// victim is a deployed object that this run destroys.
type victim struct {
	address  addr.Address
	typeName string
	prior    *eval.Prior
	// instance is nil unless the object is replaced, and node is nil where its block is gone.
	instance *eval.Instance
	node     *graph.Node
	// destroyedFirst is true where it surely goes before the creations and updates.
	destroyedFirst bool
}

// inThisRun returns the hazards that the run on a deployed root meets.
func (f *finder) inThisRun() []*hazard {
	var hazards []*hazard
	checks := []func(victim) *hazard{f.isProtected, f.isLocked, f.isHeld, f.isNameTaken, f.isRenamed, f.isDetached}
	judge := func(victims func() []victim) {
		// The fullest sample tells whether the others are worth trying.
		if len(victims()) == 0 {
			return
		}
		for _, check := range checks {
			verdict := eval.Judge(f.Plan, func() (eval.Outcome, *hazard) {
				for _, v := range victims() {
					if h := check(v); h != nil {
						h.object, h.address, h.typeName, h.instance = v.address, v.address.Block(), v.typeName, v.instance
						return eval.Fails, h
					}
				}
				return eval.Passes, nil
			})
			if h := verdict.Evidence; verdict.Outcome >= eval.MayFail {
				if verdict.Outcome == eval.MayFail {
					h.severity, h.assumption = finding.Warning, verdict.Assumption
				}
				hazards = append(hazards, h)
			}
		}
	}
	for _, node := range f.managed {
		judge(func() []victim { return f.replacedIn(node) })
	}
	byBlock, blocks := map[string][]*state.Object{}, []string{}
	for _, object := range f.Plan.Destroyed() {
		block := object.Address.Block()
		if byBlock[block] = append(byBlock[block], object); len(byBlock[block]) == 1 {
			blocks = append(blocks, block)
		}
	}
	for _, block := range blocks {
		judge(func() []victim { return f.destroyedAmong(byBlock[block]) })
	}
	return hazards
}

func (f *finder) replacedIn(node *graph.Node) []victim {
	var victims []victim
	for _, instance := range f.Plan.Instances(node) {
		if instance.Change().Action != state.Replace || !instance.Certain() {
			continue
		}
		if prior := instance.Prior(); prior != nil {
			victims = append(victims, victim{instance.Address(), node.Resource.Type, prior, instance, node,
				f.Graph.CreatesFirst(node) == nil})
		}
	}
	return victims
}

func (f *finder) destroyedAmong(objects []*state.Object) []victim {
	var victims []victim
	for _, object := range objects {
		node := f.Graph.Block(f.Config.Root, object.Address)
		createdFirst, known := f.Plan.WasCreatedFirst(object)
		first := known && !createdFirst && (node == nil || f.Graph.CreatesFirst(node) == nil)
		if prior := f.Plan.PriorOf(object); prior != nil {
			victims = append(victims, victim{object.Address, object.Type(), prior, nil, node, first})
		}
	}
	return victims
}

func (f *finder) isProtected(v victim) *hazard {
	if v.node == nil || v.node.Resource.PreventDestroy == nil || f.Plan.Deployment().Plan() != nil {
		return nil
	}
	setting := v.node.Resource.PreventDestroy.Expr
	// The expression can refer to no instance, so the root serves where the object's own is gone.
	value := cty.NilVal
	if v.instance != nil {
		value = v.instance.Evaluate(setting)
	} else if v.node.Module.Parent == nil || len(setting.Variables()) == 0 {
		value = f.Plan.Root().Evaluate(setting)
	}
	if text, _ := f.Plan.Text(value); text != "true" {
		return nil
	}
	return &hazard{kind: protected, severity: finding.Error}
}

func (f *finder) isLocked(v victim) *hazard {
	lock := factsOf(v.typeName).Protection
	if lock == nil {
		return nil
	}
	value := v.prior.Argument(lock.Argument)
	switch text, _ := f.Plan.Text(value); {
	case text == "true":
		return &hazard{kind: locked, argument: lock.Argument, severity: finding.Error}
	case value.IsNull() && lock.ByDefault && !f.Plan.Deployment().HasState():
		// Older versions of the provider lack the flag.
		return &hazard{kind: locked, argument: lock.Argument, severity: finding.Warning}
	}
	return nil
}

// stayingUsers returns the deployed instances of a type that waited for a victim, and that the run does not replace.
func (f *finder) stayingUsers(typeName string, v victim) []*eval.Instance {
	everyBlock := func(*graph.Node) bool { return true }
	return slices.DeleteFunc(f.instancesOf(typeName, everyBlock), func(user *eval.Instance) bool {
		waits := v.node != nil && f.Graph.Reaches(user.Node, v.node) ||
			user.Object() != nil && f.Plan.WaitedFor(user.Object(), v.address)
		return !waits || user.Change().Creates() || user.Prior() == nil
	})
}

func (f *finder) isHeld(v victim) *hazard {
	if !v.destroyedFirst {
		return nil
	}
	for _, holder := range factsOf(v.typeName).Holders {
		for _, user := range f.stayingUsers(holder.Type, v) {
			argument := f.argumentHolding(user.Prior(), f.handles(v.prior, v.typeName, holder.Attributes...))
			if argument != "" {
				return &hazard{kind: held, other: user, argument: argument, holder: holder, severity: finding.Error}
			}
		}
	}
	return nil
}

func (f *finder) isNameTaken(v victim) *hazard {
	if v.instance == nil || v.destroyedFirst || !f.takesNameOf(v.instance, v.prior) {
		return nil
	}
	return &hazard{kind: nameTaken, severity: finding.Error}
}

func (f *finder) isRenamed(v victim) *hazard {
	if v.instance != nil {
		return nil
	}
	sameProvider := func(node *graph.Node) bool {
		return node.ConfiguredBy == nil || node.ConfiguredBy.Provider.Alias == ""
	}
	for _, successor := range f.instancesOf(v.typeName, sameProvider) {
		if successor.Change().Action == state.Create && successor.Certain() && f.takesNameOf(successor, v.prior) {
			return &hazard{kind: renamed, other: successor, severity: finding.Warning}
		}
	}
	return nil
}

// takesNameOf reports whether the object that an instance creates surely has the name, and the place, of an old one.
func (f *finder) takesNameOf(instance *eval.Instance, old *eval.Prior) bool {
	unique := factsOf(instance.Node.Resource.Type).UniqueName
	if unique == nil || instance.Argument(unique.Argument).IsNull() {
		return false
	}
	// A state also holds what the provider fills in, such as the region, and that stays as it is.
	names := instance.AsApplied().Names()
	if !f.Plan.Deployment().HasState() {
		names = append(names, old.Names()...)
	}
	return !slices.ContainsFunc(names, func(name string) bool {
		if name != unique.Argument && !catalog.GlobAny(unique.Within, name) {
			return false
		}
		now := instance.Argument(name)
		isUnsetInState := now.IsNull() && f.Plan.Deployment().HasState()
		return eval.CertainOrigin(now) != nil || !isUnsetInState &&
			!slices.Equal(f.Plan.Texts(now), f.Plan.Texts(old.Argument(name)))
	})
}

func (f *finder) isDetached(v victim) *hazard {
	if v.instance == nil {
		return nil
	}
	for _, attached := range factsOf(v.typeName).Attachments {
		for _, user := range f.stayingUsers(attached.Type, v) {
			if f.names(user.Prior(), attached.Argument, f.handles(v.prior, v.typeName)) {
				return &hazard{kind: detached, other: user, argument: attached.Argument, attached: attached,
					severity: finding.Warning}
			}
		}
	}
	return nil
}

// names reports whether an argument is one of some texts, or a path that ends in one.
func (f *finder) names(block *eval.Prior, argument string, texts []string) bool {
	return slices.ContainsFunc(f.Plan.Texts(block.Argument(argument)), func(text string) bool {
		return slices.Contains(texts, text) || slices.Contains(texts, text[strings.LastIndexByte(text, '/')+1:])
	})
}
