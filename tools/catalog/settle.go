//go:build devtools && linux

package main

import (
	"cmp"
	"slices"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
)

// combine returns one set of schemas that serves all releases of a provider. A wrong Unknown or
// Replaces is a false alarm and the opposite only a miss, so every doubt goes the other way.
func combine(releases []*contents, probed results) catalog.Schemas {
	all := catalog.Schemas{}
	stated := map[*catalog.Field]bool{}
	for _, r := range releases {
		settle(r, probed)
		if r.From == fromProgram {
			markReplacing(r.schemas, probed)
		}
		for key, schema := range r.schemas {
			if all[key] == nil {
				all[key] = &catalog.Schema{LegacySDK: schema.LegacySDK}
			}
			merger{from: r.From, isProbed: probed != nil, stated: stated}.merge(all[key], schema)
		}
	}
	return all
}

// merger adds one release to the schemas of those before it.
type merger struct {
	from     origin
	isProbed bool
	// stated holds the fields of which a published schema has said whether they force replacement.
	stated map[*catalog.Field]bool
}

func (m merger) merge(into, other *catalog.Schema) {
	var added []*catalog.Field
	for _, theirs := range other.Fields {
		f := into.Field(theirs.Name)
		if f == nil {
			f = new(*theirs)
			if added = append(added, f); theirs.Nested != nil {
				f.Nested = &catalog.Schema{LegacySDK: theirs.Nested.LegacySDK}
			}
		}
		if f.Computed && !theirs.Computed && !theirs.Block {
			f.Unset = catalog.Supplied // their release plans a null here
		}
		switch m.from {
		case fromSDKSchema:
			f.Replaces = theirs.Replaces && (f.Replaces || !m.stated[f])
			m.stated[f] = true
		case fromGoSource:
			// A literal shows what always replaces, and not what the provider's code adds to that.
			f.Replaces = f.Replaces || theirs.Replaces && (f.Nested == nil) == (theirs.Nested == nil)
			if f.Block && theirs.Block && !m.isProbed {
				f.Unset = theirs.Unset
			}
		default:
		}
		if f.Nested != nil && theirs.Nested != nil {
			m.merge(f.Nested, theirs.Nested)
		}
	}
	into.Fields = append(into.Fields, added...)
	slices.SortFunc(into.Fields, func(a, b *catalog.Field) int { return cmp.Compare(a.Name, b.Name) })
}

// settle puts the probe's results into the resource types.
func settle(r *contents, probed results) {
	everKnown := map[string]bool{}
	for _, result := range probed {
		for _, name := range result.known {
			everKnown[name] = true
		}
	}
	for key, schema := range r.schemas {
		// On the newer SDK a default is a computed attribute, so there the cautious guess stands.
		keepsGuess := r.From == fromDocs || r.From == fromSchema && !schema.LegacySDK
		if key.Mode != config.Managed || keepsGuess {
			continue
		}
		result := probed[key.Type]
		for _, f := range schema.Fields {
			switch {
			case f.Block && result != nil && slices.Contains(result.unknown, f.Name):
				f.Unset = catalog.Unknown
			case !f.Computed:
			case isMerged(f.Name):
				f.Unset = catalog.Supplied
			case result != nil:
				f.Unset = unknownUnless(slices.Contains(result.known, f.Name))
			default:
				f.Unset = unknownUnless(f.Name != "id" && (everKnown[f.Name] || f.Optional && !schema.LegacySDK))
			}
			settleNested(f.Nested)
		}
	}
}

// markReplacing puts what the probe found to force replacement into a release's resource types.
func markReplacing(schemas catalog.Schemas, probed results) {
	for typeName, result := range probed {
		schema := schemas[catalog.Key{Mode: config.Managed, Type: typeName}]
		for _, path := range result.replacing {
			names := catalog.ParsePath(path)
			if f := schema.At(names); f != nil && f.Name == names[len(names)-1] {
				f.Replaces = true
			}
		}
	}
}

// settleNested relies on the older SDK letting a provider plan only the attributes at the top,
// short of replacing a whole block. With the newer one, the guess from the schema stands.
func settleNested(schema *catalog.Schema) {
	if schema == nil {
		return
	}
	for _, f := range schema.Fields {
		if f.Computed && schema.LegacySDK {
			f.Unset = unknownUnless(isMerged(f.Name))
		}
		settleNested(f.Nested)
	}
}

// isMerged reports whether an attribute adds the provider's defaults to the user's tags or labels.
func isMerged(name string) bool {
	return slices.Contains([]string{"tags_all", "terraform_labels", "effective_labels", "effective_annotations"}, name)
}

func unknownUnless(known bool) catalog.Unset {
	if known {
		return catalog.Supplied
	}
	return catalog.Unknown
}
