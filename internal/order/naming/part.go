package naming

import (
	"slices"
	"strings"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/eval"
)

// A part is what a mention says about one scope or parent of an object.
type part struct {
	// text is "" where the configuration does not say.
	text string
	// through is the instance whose provider chooses the scope, where the block does not.
	through *eval.Instance
	// setting is the argument of the block that gives the text, if one does.
	setting eval.Setting
	// lookedUp is true for a scope that a data source was told to find, which is not the provider's own.
	lookedUp bool
	// parent is set where the part is another object, and says more about it than its name.
	parent *mention
}

// bucket returns a text that is equal for parts which can match, or "" if it can match any.
func (p part) bucket(scope *catalog.Scope) string {
	if scope != nil && (scope.Zoned || scope.Login) {
		return ""
	}
	return p.text
}

// partOf takes a part from the spelling, or else from the block, or else from its provider.
func (v *view) partOf(object *catalog.Object, m *mention, name string) part {
	p, cached := m.parts[name]
	if cached {
		return p
	}
	scope := v.catalog.Scope(object.Type, name)
	if p = (part{text: m.holes[name]}); p.text == "" {
		if fromParent, ok := v.partOfParent(object, m, name); ok {
			return fromParent
		}
		p = v.writtenPart(object, m, name, scope)
	}
	switch {
	case scope != nil:
		p = v.inScope(scope, m.instance, p)
	case p.text == "":
		p.text = object.Defaults[name]
	default:
		if parent := v.parentOf(object, name); parent != nil {
			resolved := v.resolve(parent, m.instance, value{p.setting, p.text})
			if p.text = resolved.key; resolved.spelling != nil || resolved.isCreator {
				p.parent = resolved
			}
		}
	}
	p.text = fold(object, p.text)
	if m.parts == nil {
		m.parts = map[string]part{}
	}
	m.parts[name] = p
	return p
}

// partOfParent takes a part from the parent whose id a spelling starts with, such as the group of a network.
func (v *view) partOfParent(object *catalog.Object, m *mention, name string) (part, bool) {
	if m.spelling == nil || m.spelling.Template.Start() == "" {
		return part{}, false
	}
	hole := m.spelling.Template.Start()
	if parent := v.parentOf(object, hole); parent != nil && slices.Contains(parent.Within, name) {
		if resolved := v.partOf(object, m, hole).parent; resolved != nil {
			return v.partOf(parent, resolved, name), true
		}
	}
	return part{}, false
}

// inScope fills in what the provider chooses, also where a data source reports that choice.
func (v *view) inScope(scope *catalog.Scope, instance *eval.Instance, p part) part {
	if p.text != "" {
		if !v.plan.HasToken(p.text) {
			return p
		}
		var lookup *eval.Instance
		for _, attribute := range scope.Lookups {
			if found := v.lookupOf(attribute, p.text); found != nil && len(found.Node.Resource.Body.Arguments) == 0 {
				lookup = found
			} else if found != nil && v.catalog.Object(attribute.Type) == nil {
				p.lookedUp = true
			}
		}
		if lookup == nil {
			return v.throughScopeObject(scope, instance, p)
		}
		instance = lookup
	}
	if provider := instance.Provider(); provider != nil && !scope.Login {
		for _, path := range scope.Settings {
			if values := v.values(provider.Body(), path); len(values) > 0 {
				return part{text: values[0].text, through: instance}
			}
		}
	}
	return part{through: instance}
}

// throughScopeObject turns another attribute of a scope's own block, such as a project's number, into its name.
func (v *view) throughScopeObject(scope *catalog.Scope, instance *eval.Instance, p part) part {
	for _, attribute := range scope.Lookups {
		if object := v.catalog.Object(attribute.Type); object != nil {
			lookup := v.lookupAmong(attribute.Type, scope.Aliases, p.text)
			if lookup != nil && !writes(lookup.Node, object.Key) {
				return v.inScope(scope, lookup, part{})
			}
			p.text = v.resolve(object, instance, value{p.setting, p.text}).key
		}
	}
	return p
}

// writtenPart looks beside the argument that names the object, and then at the top of the block.
func (v *view) writtenPart(object *catalog.Object, m *mention, name string, scope *catalog.Scope) part {
	names := []string{name}
	if scope != nil {
		names = scope.Arguments
	}
	var paths []catalog.Path
	if path := m.arguments[name]; path != nil {
		paths = append(paths, path)
	}
	if dot := strings.LastIndexByte(m.setting.Path, '.'); dot >= 0 && !m.isCreator {
		for _, name := range names {
			paths = append(paths, catalog.ParsePath(m.setting.Path[:dot+1]+name))
		}
	}
	for _, name := range names {
		paths = append(paths, catalog.ParsePath(name))
	}
	if parent := v.parentOf(object, name); parent != nil && scope == nil {
		resource := m.instance.Node.Resource
		for _, row := range v.catalog.Names(resource.Provider.Source, resource.Mode, resource.Type) {
			if row.Target == parent {
				paths = append(paths, row.Argument)
			}
		}
	}
	for _, path := range paths {
		if values := v.values(m.instance.Body(), path); len(values) > 0 && path.String() != m.setting.Path {
			nearest := nearestTo(m.setting, values)
			return part{text: nearest.text, setting: nearest.setting}
		}
	}
	return part{}
}

// nearestTo picks, among the values of repeated blocks, the one that is written closest to a setting.
func nearestTo(setting eval.Setting, values []value) value {
	if setting.Expr == nil {
		return values[0]
	}
	distance := func(v value) int {
		lines := v.setting.Expr.Range().Start.Line - setting.Expr.Range().Start.Line
		return max(lines, -lines)
	}
	return slices.MinFunc(values, func(a, b value) int { return distance(a) - distance(b) })
}

// parentOf returns what an argument of an object's own block names, or nil.
func (v *view) parentOf(object *catalog.Object, argument string) *catalog.Object {
	for _, row := range v.catalog.Names("", config.Managed, object.Type) {
		if len(row.Argument) == 1 && row.Argument[0] == argument {
			return row.Target
		}
	}
	return nil
}
