package naming

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
)

// Lookup is an object that a root looks up and does not create, in terms that hold in another root too.
type Lookup struct {
	// Address names the data source, and At is the text that names the object.
	Address string
	At      hcl.Range

	object *catalog.Object
	// name is empty for a search, which has terms instead.
	name  eval.Pattern
	terms []term
	// parts holds what the lookup says of the object's scopes and parents.
	parts map[string]eval.Pattern
	// logins holds the provider's settings that choose an account, by scope and name.
	logins map[[2]string]eval.Pattern
}

type term struct {
	searchKey
	text       eval.Pattern
	singlesOut bool
}

// LookupOf returns the lookup of an object that is known by its type and its name alone.
func LookupOf(facts *catalog.Catalog, typeName string, name eval.Pattern) (Lookup, bool) {
	object := facts.Object(typeName)
	return Lookup{object: object, name: name}, object != nil && name != "" && name.Known()
}

// Lookups returns what a root's data sources ask for by name or by tag, unless the root creates it.
func Lookups(a *analysis.Analysis) (lookups []Lookup) {
	v := newView(finderOf(a))
	for _, kind := range v.kinds {
		if kind.mode != config.Data {
			continue
		}
		for _, node := range v.blocks[kind] {
			for _, instance := range v.plan.Instances(node) {
				lookups = slices.Concat(lookups, v.lookupsByName(instance), v.lookupsBySearch(instance))
			}
		}
	}
	return slices.DeleteFunc(lookups, func(l Lookup) bool { return v.creatorFor(l) != nil })
}

// saysEnough reports whether a text has more than a letter or two of its own.
func saysEnough(text eval.Pattern) bool {
	return text != "" && text.Known() ||
		slices.ContainsFunc(text.Words(), func(word string) bool { return len(word) > 2 })
}

func (v *view) lookupsByName(instance *eval.Instance) (lookups []Lookup) {
	resource := instance.Node.Resource
	for _, row := range v.catalog.Names(resource.Provider.Source, resource.Mode, resource.Type) {
		if !writes(instance.Node, row.Argument) || !v.meets(instance, row.When) {
			continue
		}
		for _, value := range v.namesIn(instance, row) {
			m := readings(row.Target, instance, value)[0]
			m.arguments = row.Parts
			if lookup := v.newLookup(row.Target, m); saysEnough(v.plan.PatternOf(m.key)) {
				lookup.name = v.plan.PatternOf(m.key)
				lookups = append(lookups, lookup)
			}
		}
	}
	return lookups
}

func (v *view) lookupsBySearch(instance *eval.Instance) (lookups []Lookup) {
	typeName := instance.Node.Resource.Type
	for _, search := range catalog.OfType(config.Data, typeName).Searches {
		criteria, understood := v.criteria(instance, search)
		first := slices.IndexFunc(
			criteria,
			func(c criterion) bool { return c.singlesOut && saysEnough(v.plan.PatternOf(c.text)) },
		)
		if !understood || first < 0 || !v.meets(instance, search.When) {
			continue
		}
		object := &catalog.Object{Type: search.Target, Within: catalog.SearchStyleOf(typeName).Within}
		lookup := v.newLookup(object, &mention{instance: instance, setting: criteria[first].setting})
		for i, c := range criteria {
			lookup.terms = append(lookup.terms, term{c.searchKey, v.plan.PatternOf(c.text), i == first})
		}
		lookups = append(lookups, lookup)
	}
	return lookups
}

func (v *view) newLookup(object *catalog.Object, m *mention) Lookup {
	node := m.instance.Node
	lookup := Lookup{
		Address: node.Address(),
		At:      m.setting.Expr.Range(),
		object:  object,
		parts:   map[string]eval.Pattern{},
	}
	if outermost := node.Module.OutermostDownloaded(); outermost != nil {
		lookup.At = outermost.Call.Header
	}
	for _, name := range object.Within {
		lookup.parts[name] = v.plan.PatternOf(v.partOf(object, m, name).text)
	}
	lookup.logins = v.loginsOf(object, m.instance)
	return lookup
}

func (v *view) loginsOf(object *catalog.Object, instance *eval.Instance) map[[2]string]eval.Pattern {
	logins := map[[2]string]eval.Pattern{}
	for _, name := range object.Within {
		if scope := v.catalog.Scope(object.Type, name); scope != nil && scope.Login {
			for setting, text := range v.providerSettings(scope, instance.Provider()) {
				logins[[2]string{name, setting}] = v.plan.PatternOf(text)
			}
		}
	}
	return logins
}

var viewOf = analysis.Shared(func(a *analysis.Analysis) *view { return newView(finderOf(a)) })

// CreatorFor returns the block of a root that creates what another root looks up, or nil.
func CreatorFor(a *analysis.Analysis, lookup Lookup) *graph.Node { return viewOf(a).creatorFor(lookup) }

func (v *view) creatorFor(l Lookup) *graph.Node {
	for _, node := range v.resources(l.object.Type) {
		for _, instance := range v.plan.Instances(node) {
			m := &mention{instance: instance, isCreator: true}
			if l.name != "" {
				if m = v.own(
					l.object,
					instance,
				); v.plan.PatternOf(m.key) != l.name ||
					!v.meets(instance, l.object.When) {
					continue
				}
			}
			lacks := func(t term) bool { return !v.meetsTerm(instance, t) }
			if !slices.ContainsFunc(l.terms, lacks) && v.isWithin(l, m) {
				return node
			}
		}
	}
	return nil
}

func (v *view) meetsTerm(instance *eval.Instance, t term) bool {
	return slices.ContainsFunc(v.held(instance, t.searchKey), func(held value) bool {
		text := v.plan.PatternOf(held.text)
		return text == t.text || !t.singlesOut && text.MayEqual(t.text)
	})
}

// isWithin reports whether nothing that both roots know puts the object elsewhere.
func (v *view) isWithin(l Lookup, creator *mention) bool {
	for name, sought := range l.parts {
		text := v.plan.PatternOf(v.partOf(l.object, creator, name).text)
		if sought != "" && text != "" && !sought.MayEqual(text) {
			return false
		}
	}
	for setting, theirs := range v.loginsOf(l.object, creator.instance) {
		if ours, set := l.logins[setting]; set && !ours.MayEqual(theirs) {
			return false
		}
	}
	return true
}
