package naming

import (
	"fmt"
	"slices"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// joinQuestions asks once for each argument of a block and each error. Those joins are alternatives: any one will do.
func (f *finder) joinQuestions(kind blockKind, add func(string, question)) {
	joins := slices.DeleteFunc(f.catalog.Joins(kind.mode, kind.typeName), func(join catalog.Join) bool {
		return len(f.resources(join.Needs)) == 0 || join.New && len(f.resources(last(join).Object.Type)) == 0
	})
	for len(joins) > 0 {
		argument := last(joins[0]).Argument
		var alternatives []*catalog.Join
		var rest []catalog.Join
		for i, join := range joins {
			if slices.Equal(last(join).Argument, argument) && join.Error == joins[0].Error {
				alternatives = append(alternatives, &joins[i])
			} else {
				rest = append(rest, join)
			}
		}
		for _, user := range f.blocks[kind] {
			mayRace := func(join *catalog.Join) bool { return f.mayRace(user, f.resources(join.Needs)) }
			mayHaveValue := writes(user, argument) || f.catalog.Scope(kind.typeName, argument.String()) != nil
			if mayHaveValue && slices.ContainsFunc(alternatives, mayRace) {
				add(joins[0].Needs, func(v *view) ([]order.Need, bool) { return v.joined(user, alternatives), true })
			}
		}
		joins = rest
	}
}

func last(join catalog.Join) catalog.Shared { return join.On[len(join.On)-1] }

// joined returns the needs of a block for which no alternative comes in time.
func (v *view) joined(user *graph.Node, alternatives []*catalog.Join) []order.Need {
	var needs []order.Need
	for _, instance := range v.plan.Instances(user) {
		var found []order.Need
		var keys, met []string
		for _, join := range alternatives {
			for _, s := range v.sharedValues(instance, join, false) {
				servesAnother := func(p *mention) bool { return v.servesAnother(join.For, instance, p.instance) }
				partners := slices.DeleteFunc(v.partnersOf(join, s), servesAnother)
				if len(partners) == 0 || !v.applies(join, instance, s) {
					continue
				}
				if join.Every {
					isInTime := func(p *mention) bool { return v.timingOf(instance, p) == inTime }
					partners = slices.DeleteFunc(partners, isInTime)
				} else if !v.late(instance, partners) || v.enabled(instance, join, s) {
					met = append(met, s.text)
					continue
				} else {
					partners = partners[:1]
				}
				for _, partner := range partners {
					need := v.need(order.Joined, &mention{instance: instance, setting: s.setting}, partner, join.Error)
					need.Why.Others = s.others
					found, keys = append(found, need), append(keys, s.text)
				}
			}
		}
		for i, need := range found {
			if !slices.Contains(met, keys[i]) {
				needs = append(needs, need)
			}
		}
	}
	return needs
}

// applies reports whether a join holds for an instance and one set of its values.
func (v *view) applies(join *catalog.Join, instance *eval.Instance, s shared) bool {
	return v.meets(instance, join.When) && (!join.New || v.isNew(last(*join).Object, s.object))
}

// servesAnother reports whether a partner is limited to another object than the instance's own.
func (v *view) servesAnother(limit *catalog.Shared, instance, partner *eval.Instance) bool {
	if limit == nil {
		return false
	}
	own, other := v.sideValues(instance, limit.Side), v.sideValues(partner, limit.Other())
	if len(own) != 1 || len(other) != 1 {
		return false
	}
	served := v.resolve(limit.Object, partner, other[0])
	isRecognised := served.spelling != nil || served.isCreator
	return isRecognised && !catalog.Glob(served.key, v.resolve(limit.Object, instance, own[0]).key)
}

// shared is one set of the values that a block joins on.
type shared struct {
	// text holds them all as written. In key the last is read as object, where the join names one.
	text    string
	key     string
	object  *mention
	setting eval.Setting
	others  []eval.Setting
}

func (v *view) sharedValues(instance *eval.Instance, join *catalog.Join, isPartner bool) []shared {
	side := func(on catalog.Shared) catalog.Side {
		if isPartner {
			return on.Other()
		}
		return on.Side
	}
	var prefix shared
	for _, on := range join.On[:len(join.On)-1] {
		values := v.sideValues(instance, side(on))
		if len(values) == 0 {
			return nil
		}
		prefix.key, prefix.others = prefix.key+values[0].text+"\n", append(prefix.others, values[0].setting)
	}
	var all []shared
	on := last(*join)
	for _, value := range v.sideValues(instance, side(on)) {
		s, holder := shared{key: prefix.key + value.text, setting: value.setting, others: prefix.others}, instance
		if onward := side(on).Onward; onward != nil {
			if holder, value = v.onward(instance, value, onward); holder == nil {
				continue
			}
			s.key, s.others = prefix.key+value.text, append(slices.Clone(s.others), value.setting)
		}
		if s.text = s.key; on.Object != nil {
			s.object = v.resolve(on.Object, holder, value)
			s.key = prefix.key + s.object.key
		}
		all = append(all, s)
	}
	return all
}

// onward returns the block that a value refers to, and what that holds at a path. The block may be nil.
func (v *view) onward(instance *eval.Instance, reference value, path catalog.Path) (*eval.Instance, value) {
	resource := instance.Node.Resource
	for _, row := range v.catalog.Names(resource.Provider.Source, resource.Mode, resource.Type) {
		if row.Argument.String() != reference.setting.Path {
			continue
		}
		if referent := v.referentsOf(row.Target)[reference.text]; referent != nil {
			if values := v.values(referent.instance.Body(), path); len(values) > 0 {
				return referent.instance, values[0]
			}
		}
	}
	return nil, value{}
}

// sideValues returns the values of one side. A scope that the block leaves out is its provider's.
func (v *view) sideValues(instance *eval.Instance, side catalog.Side) []value {
	values := v.values(instance.Body(), side.Argument)
	if len(values) == 0 {
		values = v.inherited(instance, side.Argument, side.Argument.String())
	}
	return v.valuesOn(side, values)
}

// partnerKey tells apart the joins that index different instances.
type partnerKey struct {
	needs, argument, given string
	object                 *catalog.Object
}

// partnersOf returns the instances that a join needs and that hold the same values.
func (v *view) partnersOf(join *catalog.Join, s shared) []*mention {
	on := last(*join)
	key := partnerKey{needs: join.Needs, given: fmt.Sprint(join.Given), object: on.Object}
	for _, on := range join.On {
		key.argument += on.Other().Argument.String() + " "
	}
	if v.partners[key] == nil {
		v.partners[key] = v.indexPartners(join)
	}
	var found []*mention
	for _, partner := range v.partners[key][s.key] {
		if on.Object == nil || v.compare(on.Object, s.object, partner.about) != different {
			found = append(found, partner)
		}
	}
	return found
}

func (v *view) indexPartners(join *catalog.Join) map[string][]*mention {
	byKey := map[string][]*mention{}
	for _, node := range v.resources(join.Needs) {
		for _, instance := range v.plan.Instances(node) {
			if !v.meets(instance, join.Given) {
				continue
			}
			for _, s := range v.sharedValues(instance, join, true) {
				byKey[s.key] = append(byKey[s.key], &mention{instance: instance, setting: s.setting, about: s.object})
			}
		}
	}
	return byKey
}

// isNew reports whether the run creates the object that a mention points at.
func (v *view) isNew(object *catalog.Object, m *mention) bool {
	if m.isCreator {
		return m.instance.Node.Resource.Mode == config.Managed && m.instance.Change().Creates()
	}
	creates := func(creator *mention) bool { return creator.instance.Change().Creates() }
	return slices.ContainsFunc(v.creatorsOf(object, m), creates)
}

// enabled reports whether the instance waits for a block that meets the need as a side effect.
func (v *view) enabled(instance *eval.Instance, join *catalog.Join, s shared) bool {
	return slices.ContainsFunc(join.EnabledBy, func(enabler catalog.Enabler) bool {
		on := last(*join)
		on.OtherArgument, on.OtherTemplate = enabler.Argument, ""
		partners := v.partnersOf(&catalog.Join{Needs: enabler.Type, On: []catalog.Shared{on}, Given: enabler.Given}, s)
		return len(partners) > 0 && !v.late(instance, partners)
	})
}
