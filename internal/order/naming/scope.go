package naming

import (
	"slices"
	"strings"

	"firstapply/internal/catalog"
	"firstapply/internal/eval"
)

// likeness says whether two mentions point at one object.
type likeness uint8

const (
	different likeness = iota
	// probable means that nothing tells them apart, but that something is left to the environment.
	probable
	identical
)

// compare looks at all but the names of two mentions, and at the scopes of their parents.
func (v *view) compare(object *catalog.Object, user, creator *mention) likeness {
	result := v.compareParts(object, user, creator)
	for _, name := range object.Within {
		if a, b := v.partOf(object, user, name).parent, v.partOf(object, creator, name).parent; a != nil && b != nil {
			result = min(result, v.compareParts(v.parentOf(object, name), a, b))
		}
	}
	return result
}

func (v *view) compareParts(object *catalog.Object, user, creator *mention) likeness {
	result := identical
	for _, name := range object.Within {
		a, b := v.partOf(object, user, name), v.partOf(object, creator, name)
		if scope := v.catalog.Scope(object.Type, name); scope != nil {
			result = min(result, v.compareScopes(scope, user, a, b))
		} else if a.text == "" || b.text == "" {
			result = min(result, probable)
		} else if a.text != b.text {
			return different
		}
	}
	// A spelling may say more than it takes to find the object, such as the group of a storage account.
	for name := range user.holes {
		if name == object.Key.String() || slices.Contains(object.Within, name) || name == "*" {
			continue
		}
		if a, b := v.partOf(object, user, name), v.partOf(object, creator, name); a.text != b.text {
			result = min(result, probable)
		}
	}
	return result
}

func (v *view) compareScopes(scope *catalog.Scope, user *mention, a, b part) likeness {
	switch {
	case scope.Login && a.text != "":
		return v.compareWithLogin(scope, user, a.text, b.through)
	case a.text != "" && b.text != "":
		if a.text == b.text || scope.Zoned && (isZoneOf(a.text, b.text) || isZoneOf(b.text, a.text)) {
			return identical
		}
		return different
	case a.text == "" && b.text == "":
		if v.sameProvider(scope, a.through, b.through) {
			return identical
		}
		return different
	case a.setting.Path == scope.Name || a.lookedUp:
		// Whoever sets a scope on just one of two blocks means another than the default.
		return different
	case !v.sameProvider(scope, user.instance, b.through) && b.through != nil:
		return different
	}
	return probable
}

// compareWithLogin compares the name of an account with the one that an instance's provider logs in to.
func (v *view) compareWithLogin(scope *catalog.Scope, user *mention, account string, creator *eval.Instance) likeness {
	var stated []value
	if creator != nil && creator.Provider() != nil {
		for _, side := range scope.Stated {
			stated = append(stated, v.valuesOn(side, v.values(creator.Provider().Body(), side.Argument))...)
		}
	}
	switch {
	case slices.ContainsFunc(stated, func(s value) bool { return s.text == account }):
		return probable
	case len(stated) > 0, slices.Contains(scope.Reserved, account), !v.sameProvider(scope, user.instance, creator):
		return different
	}
	return probable
}

func isZoneOf(zone, region string) bool {
	suffix, ok := strings.CutPrefix(zone, region+"-")
	return ok && len(suffix) == 1
}

// sameProvider reports whether the providers of two instances lead to the same scope. Default
// configurations do unless their settings differ. Aliases do only if their settings are equal.
func (v *view) sameProvider(scope *catalog.Scope, a, b *eval.Instance) bool {
	if a == nil || b == nil {
		return true
	}
	first, second := a.Provider(), b.Provider()
	if first == second {
		return first != nil || a.Node.Resource.Provider.Alias == b.Node.Resource.Provider.Alias
	}
	one, other := v.providerSettings(scope, first), v.providerSettings(scope, second)
	strict := isAlias(first) || isAlias(second)
	for name, text := range one {
		if otherText, set := other[name]; set && otherText != text || !set && strict {
			return false
		}
	}
	return !strict || len(one) == len(other)
}

func isAlias(provider *eval.ProviderInstance) bool {
	return provider != nil && provider.Node.Provider.Alias != ""
}

// providerSettings returns the settings that choose a scope, each under the last name of its path.
func (v *view) providerSettings(scope *catalog.Scope, provider *eval.ProviderInstance) map[string]string {
	if provider == nil {
		return nil
	}
	settings := map[string]string{}
	for _, path := range slices.Concat(scope.Settings, scope.Hints) {
		for _, value := range v.values(provider.Body(), path) {
			settings[path[len(path)-1]] += value.text + "\n"
		}
	}
	return settings
}
