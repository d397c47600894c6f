package owners

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
	"firstapply/internal/order/naming"
)

// clashesIn finds the pairs of blocks that clash in the fullest sample, and then tries each in the others.
func (f *finder) clashesIn(r *rivalry) []*clash {
	var clashes []*clash
	tried := map[[2]*graph.Node]bool{}
	for _, pair := range f.pairs(r, r.owners, r.rivals) {
		owner, rival := pair[0].Node, pair[1].Node
		if tried[[2]*graph.Node{owner, rival}] {
			continue
		}
		tried[[2]*graph.Node{owner, rival}] = true
		verdict := eval.Judge(f.Plan, func() (eval.Outcome, struct{}) {
			if len(f.pairs(r, []*graph.Node{owner}, []*graph.Node{rival})) > 0 {
				return eval.Fails, struct{}{}
			}
			return eval.Passes, struct{}{}
		})
		if verdict.Outcome >= eval.MayFail {
			clashes = append(clashes, &clash{r, pair[0], []*eval.Instance{pair[1]}, verdict.Assumption})
		}
	}
	return clashes
}

// pairs returns each rival that clashes in the current sample, with the first owner that it clashes with.
func (f *finder) pairs(r *rivalry, owners, rivals []*graph.Node) [][2]*eval.Instance {
	byTarget := map[string]*eval.Instance{}
	for _, owner := range f.certainInstances(owners) {
		if !f.claims(r, owner) {
			continue
		}
		if target, ok := f.targetOf(owner, r.On, func(p catalog.Pairing) string {
			return p.Attribute
		}); ok && byTarget[target] == nil {
			byTarget[target] = owner
		}
	}
	if len(byTarget) == 0 {
		return nil
	}
	var pairs [][2]*eval.Instance
	for _, rival := range f.certainInstances(rivals) {
		target, ok := f.targetOf(rival, r.On, func(p catalog.Pairing) string { return p.Argument })
		owner := byTarget[target]
		if ok && owner != nil && owner != rival && naming.Meets(f.Analysis, rival, r.Given) && !f.agree(r, owner, rival) {
			pairs = append(pairs, [2]*eval.Instance{owner, rival})
		}
	}
	return pairs
}

func (f *finder) certainInstances(nodes []*graph.Node) []*eval.Instance {
	var instances []*eval.Instance
	for _, node := range nodes {
		if !node.Resource.IgnoreAll {
			instances = append(instances, f.Plan.Instances(node)...)
		}
	}
	return slices.DeleteFunc(instances, func(instance *eval.Instance) bool { return !instance.Certain() })
}

// claims reports whether an instance surely takes charge of the whole setting.
func (f *finder) claims(r *rivalry, owner *eval.Instance) bool {
	if r.Argument == "" {
		return !slices.ContainsFunc(owner.Node.Resource.IgnoreChanges, func(name string) bool {
			return r.content != nil && r.content(name)
		})
	}
	value := owner.Argument(r.Argument)
	switch {
	case owner.Ignores(r.Argument):
		return false
	case r.EvenUnset:
		return true
	case value.IsNull() || !value.IsKnown():
		// An unknown string is set, but an unknown list may turn out empty.
		return eval.CertainOrigin(value) != nil && value.Type() == cty.String
	case len(f.Plan.Texts(value)) == 0:
		return r.EvenEmpty && owner.Node.Resource.Body.Argument(r.Argument) != nil
	}
	text, isText := f.Plan.Text(value)
	return !isText || text != ""
}

// targetOf returns a text that is the same for two blocks only if they set up the same object.
func (f *finder) targetOf(instance *eval.Instance, on []catalog.Pairing, side func(catalog.Pairing) string) (string,
	bool) {
	var parts []string
	isOwnObject := false
	for _, pairing := range on {
		name := side(pairing)
		value := instance.Argument(name)
		if field := instance.Schema.Field(name); name == "id" || field != nil && !field.Required && !field.Optional &&
			!field.Block {
			value = instance.Attribute(name)
		} else if value.IsNull() && side(pairing) != pairing.Argument {
			// The provider makes up the name that the rival refers to.
			value = instance.Attribute(name)
		}
		made := f.attributeBehind(value)
		if isOwnObject = isOwnObject || made != nil && catalog.Identifies(made.Name); pairing.ByName && made != nil &&
			made.Name == "id" {
			if object := f.Catalog.Object(made.Instance.Node.Resource.Type); object != nil {
				value, isOwnObject = made.Instance.Attribute(object.Key[0]), false
			}
		}
		texts := f.Plan.Texts(value)
		if slices.ContainsFunc(texts, f.Plan.Invented) || isOpaque(value) {
			return "", false
		}
		parts = append(parts, strings.Join(texts, "\x01"))
	}
	if !isOwnObject {
		// A name means another object in another account, project or region.
		parts = append(parts, fmt.Sprintf("%p", instance.Provider()),
			strings.Join(f.Plan.Texts(instance.Argument("region")), ""))
	}
	return strings.Join(parts, "\x00"), true
}

// attributeBehind returns the attribute of a new object that a value is, unchanged, or nil.
func (f *finder) attributeBehind(value cty.Value) *eval.Origin {
	origin := eval.OriginOf(value)
	if !origin.Certain() || origin.Path()[0].Kind != eval.Created {
		return nil
	}
	source := origin.Path()[0]
	if !slices.Equal(f.Plan.Texts(value), f.Plan.Texts(source.Instance.Attribute(source.Name))) {
		return nil
	}
	return source
}

// agree reports whether the owner may already hold all that the rival sets.
func (f *finder) agree(r *rivalry, owner, rival *eval.Instance) bool {
	var ours, theirs []cty.Value
	switch {
	case r.Unless != nil:
		ours, theirs = []cty.Value{owner.Argument(r.Unless.Attribute)}, []cty.Value{rival.Argument(r.Unless.Argument)}
		if theirs[0].IsNull() {
			theirs[0] = rival.Attribute(r.Unless.Argument)
		}
	case r.content != nil:
		if ours, theirs = contentOf(owner, r.content), contentOf(rival, r.content); theirs == nil && !r.isAmongEquals() {
			return false
		}
	default:
		return false
	}
	if isOpaque(slices.Concat(ours, theirs)...) {
		return true
	}
	owned, added := f.Plan.Texts(cty.TupleVal(ours)), f.Plan.Texts(cty.TupleVal(theirs))
	if r.isAmongEquals() {
		slices.Sort(owned)
		slices.Sort(added)
		return slices.Equal(slices.Compact(owned), slices.Compact(added))
	}
	if r.content != nil {
		owned = append(owned, f.textsOfLookups(owner)...)
	}
	// The owner may list the addition inside a JSON document.
	isListed := func(text string) bool {
		return slices.ContainsFunc(owned, func(own string) bool { return own == text || strings.Contains(own, `"`+text+`"`) })
	}
	return !slices.ContainsFunc(added, func(text string) bool { return !isListed(text) })
}

// textsOfLookups returns what is written in the data sources that a block refers to, such as one that builds a policy.
func (f *finder) textsOfLookups(block *eval.Instance) []string {
	var texts []string
	for _, node := range block.Node.Awaited(graph.Along(graph.Value)) {
		if node.Resource == nil || node.Resource.Mode != config.Data {
			continue
		}
		for _, lookup := range block.Module.Instances(node.Resource) {
			texts = append(texts, f.Plan.Texts(cty.TupleVal(contentOf(lookup, func(string) bool { return true })))...)
		}
	}
	return texts
}

// isOpaque reports whether any part of some values is unknown only because we could not work it out.
func isOpaque(values ...cty.Value) bool {
	return slices.ContainsFunc(eval.OriginsIn(values...), func(origin *eval.Origin) bool { return !origin.Certain() })
}

func contentOf(instance *eval.Instance, isContent func(string) bool) []cty.Value {
	var values []cty.Value
	for _, name := range instance.AsApplied().Names() {
		if isContent(name) && !catalog.OnlyDescribes(name) {
			values = append(values, instance.Argument(name))
		}
	}
	return values
}
