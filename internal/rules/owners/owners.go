// Package owners reports two blocks that own one setting, so that each run undoes the last.
package owners

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/rule"
)

// Conflicting is the rule `conflicting-owners`.
var Conflicting = rule.Rule{
	Name: "conflicting-owners", Severity: finding.Warning,
	Summary: "Two blocks own one setting, so each run undoes the last.",
	InRoot:  conflictingOwners,
}

// rivalry is one way in which the blocks of two types can clash.
type rivalry struct {
	catalog.Ownership
	owners, rivals []*graph.Node
	// content lists the arguments that hold the setting, where the rival may repeat the owner's without harm.
	// It is nil where that does not help, or Unless says when it does.
	content func(argument string) bool
}

// isAmongEquals reports whether the rivals are of the owners' own type.
func (r *rivalry) isAmongEquals() bool { return r.owners[0].Resource.Type == r.Rival }

// clash is an owner, and the blocks that it clashes with.
type clash struct {
	*rivalry
	owner      *eval.Instance
	rivals     []*eval.Instance
	assumption string
}

type finder struct {
	*analysis.Analysis
	byType map[string][]*graph.Node
}

// conflictingOwners looks at a first run, since the clash lies in the configuration and not in one change.
func conflictingOwners(a *analysis.Analysis) rule.Result {
	f := &finder{Analysis: a.FromNothing(), byType: map[string][]*graph.Node{}}
	var types []string
	for _, node := range a.Graph.Resources() {
		if r := node.Resource; r.Mode == config.Managed && !a.Graph.Blocked(node) {
			if f.byType[r.Type] = append(f.byType[r.Type], node); len(f.byType[r.Type]) == 1 {
				types = append(types, r.Type)
			}
		}
	}
	var clashes []*clash
	for _, typeName := range types {
		for _, r := range f.rivalriesOf(typeName) {
			clashes = append(clashes, f.clashesIn(r)...)
		}
	}
	return rule.Result{Findings: f.findings(merged(clashes))}
}

// merged makes one clash of those that one change to an owner mends.
func merged(clashes []*clash) []*clash {
	type cause struct {
		owner   hcl.Range
		setting string
	}
	byCause := map[cause]*clash{}
	return slices.DeleteFunc(clashes, func(c *clash) bool {
		key := cause{c.owner.Node.Range, c.Setting}
		first := byCause[key]
		if first == nil {
			byCause[key] = c
			return false
		}
		for _, rival := range c.rivals {
			if !slices.ContainsFunc(first.rivals, func(known *eval.Instance) bool {
				return known.Node.Range == rival.Node.Range
			}) {
				first.rivals = append(first.rivals, rival)
			}
		}
		return true
	})
}

// rivalriesOf turns the three kinds of fact about a type into one form.
func (f *finder) rivalriesOf(typeName string) []*rivalry {
	var all []*rivalry
	add := func(fact catalog.Ownership, content func(string) bool) {
		if rivals := f.byType[fact.Rival]; rivals != nil {
			all = append(all, &rivalry{fact, f.byType[typeName], rivals, content})
		}
	}
	facts := catalog.OfType(config.Managed, typeName)
	for _, fact := range facts.Owns {
		add(fact, nil)
	}
	if single := facts.Singleton; single != nil {
		fact := catalog.Ownership{Rival: typeName, Setting: single.Setting}
		for _, argument := range single.Per {
			fact.On = append(fact.On, catalog.Pairing{Argument: argument, Attribute: argument, ByName: single.ByName})
		}
		add(fact, func(argument string) bool { return !slices.Contains(single.Per, argument) })
	}
	for _, authority := range facts.Authorities {
		isContent := func(argument string) bool { return slices.Contains(authority.Content, argument) }
		for _, suffix := range authority.Rivals {
			rival := strings.TrimSuffix(typeName, authority.Suffix) + suffix
			if on := f.sharedArguments(typeName, rival, isContent); on != nil {
				add(catalog.Ownership{Rival: rival, Setting: authority.Setting, On: on}, isContent)
			}
		}
	}
	return all
}

// sharedArguments pairs the arguments that two types of the root have in common, but for some.
func (f *finder) sharedArguments(owner, rival string, except func(string) bool) []catalog.Pairing {
	if f.byType[rival] == nil {
		return nil
	}
	ours, theirs := f.Catalog.SchemaOf(f.byType[owner][0]), f.Catalog.SchemaOf(f.byType[rival][0])
	if ours == nil || theirs == nil {
		return nil
	}
	var shared []catalog.Pairing
	for _, field := range ours.Fields {
		name := field.Name
		if path := (catalog.Path{name}); ours.Settable(path) && theirs.Settable(path) && !except(name) && name != "id" &&
			name != "timeouts" {
			shared = append(shared, catalog.Pairing{Argument: name, Attribute: name})
		}
	}
	return shared
}
