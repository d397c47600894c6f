//go:build devtools && linux

package main

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"firstapply/internal/catalog"
)

// specimen makes up blocks of one resource type. Each argument has two values, so that it can change.
type specimen struct {
	typeName string
	schema   *catalog.Schema
	// given holds the values from providers.hcl.
	given map[string][]string
	// mended holds the values that took the place of rejected ones, and tried how many of those there were.
	mended map[string]pair
	tried  map[string]int
}

// pair is the two values of an argument, as text. The zero pair stands for an unknown value.
type pair [2]string

// setting says which of an argument's values a block has.
type setting int

const (
	first setting = iota
	second
	omitted
)

// chooser decides on each optional field. A required one that it omits has its first value.
type chooser func(path string, f *catalog.Field) setting

// deepest is the number of names in the longest optional path that is probed.
const deepest = 3

func newSpecimen(typeName string, schema *catalog.Schema, given map[string][]string) *specimen {
	return &specimen{typeName: typeName, schema: schema, given: given, mended: map[string]pair{}, tried: map[string]int{}}
}

func onlyRequired(string, *catalog.Field) setting { return omitted }

// only sets one argument, or all for allPaths, and adds the blocks that hold it.
func only(wanted string, to setting) chooser {
	return func(path string, _ *catalog.Field) setting {
		switch {
		case path == wanted, wanted == allPaths:
			return to
		case isWithin(wanted, path):
			return first
		}
		return omitted
	}
}

func isWithin(path, outer string) bool { return strings.HasPrefix(path+".", outer+".") }

// canProbe reports whether the probe gives an optional field a value.
func canProbe(path string, f *catalog.Field) bool {
	if !f.Optional && !f.Required || f.WriteOnly || path == "timeouts" || strings.Count(path, ".") >= deepest {
		return false
	}
	if f.Nested != nil {
		return true
	}
	element := f.Type()
	if element.IsCollectionType() {
		element = element.ElementType()
	}
	return element.IsPrimitiveType() && (path != "id" || f.Required)
}

// paths returns the paths of all that the probe can set.
func paths(schema *catalog.Schema, prefix string) []string {
	var found []string
	for _, f := range schema.Fields {
		if path := prefix + f.Name; canProbe(path, f) {
			if found = append(found, path); f.Nested != nil {
				found = append(found, paths(f.Nested, path+".")...)
			}
		}
	}
	return found
}

func (s *specimen) block(choose chooser) cty.Value { return s.object(s.schema, "", choose) }

func (s *specimen) object(schema *catalog.Schema, prefix string, choose chooser) cty.Value {
	attributes := make(map[string]cty.Value, len(schema.Fields))
	for _, f := range schema.Fields {
		path, chosen := prefix+f.Name, omitted
		if canProbe(path, f) {
			chosen = choose(path, f)
		}
		if chosen == omitted && (f.Required || s.isAlwaysSet(path)) {
			chosen = first
		}
		switch {
		case chosen == omitted:
			attributes[f.Name] = leftOut(f)
		case f.Nested != nil:
			attributes[f.Name] = collect(f.Nesting, s.object(f.Nested, path+".", choose))
		default:
			attributes[f.Name] = madeUp(f.Type(), s.values(path)[chosen], chosen)
		}
	}
	return cty.ObjectVal(attributes)
}

// isAlwaysSet reports whether providers.hcl gives this very type a value at or below a path.
func (s *specimen) isAlwaysSet(path string) bool {
	for key := range s.given {
		if rest, ok := strings.CutPrefix(key, s.typeName+"."); ok && isWithin(rest, path) {
			return true
		}
	}
	return false
}

func leftOut(f *catalog.Field) cty.Value {
	switch ty := f.Type(); {
	case f.Block && ty.IsListType():
		return cty.ListValEmpty(ty.ElementType())
	case f.Block && ty.IsSetType():
		return cty.SetValEmpty(ty.ElementType())
	default:
		return cty.NullVal(ty)
	}
}

func collect(nesting catalog.Nesting, object cty.Value) cty.Value {
	switch nesting {
	case catalog.List:
		return cty.ListVal([]cty.Value{object})
	case catalog.Set:
		return cty.SetVal([]cty.Value{object})
	case catalog.Map:
		return cty.MapVal(map[string]cty.Value{"probe": object})
	default:
		return object
	}
}

// madeUp returns a value of a type, made of the text where that fits.
func madeUp(ty cty.Type, text string, chosen setting) cty.Value {
	switch {
	case text == "":
		return cty.UnknownVal(ty)
	case ty.IsListType():
		return collect(catalog.List, madeUp(ty.ElementType(), text, chosen))
	case ty.IsSetType():
		return collect(catalog.Set, madeUp(ty.ElementType(), text, chosen))
	case ty.IsMapType():
		return collect(catalog.Map, madeUp(ty.ElementType(), text, chosen))
	case ty.IsObjectType():
		attributes := map[string]cty.Value{}
		for name, attribute := range ty.AttributeTypes() {
			attributes[name] = madeUp(attribute, text, chosen)
		}
		return cty.ObjectVal(attributes)
	}
	if value, err := convert.Convert(cty.StringVal(text), ty); err == nil {
		return value
	}
	switch ty {
	case cty.Bool:
		return cty.BoolVal(chosen == first)
	case cty.Number:
		return cty.NumberIntVal(int64(chosen) + 1)
	}
	return cty.UnknownVal(ty)
}

var (
	names     = pair{"probename", "probeother"}
	arns      = pair{"arn:aws:iam::123456789012:role/probe", "arn:aws:iam::123456789012:role/other"}
	documents = pair{`{"Id":"probe"}`, `{"Id":"other"}`}
	times     = pair{"2040-01-01T00:00:00Z", "2040-02-01T00:00:00Z"}
	networks  = pair{"10.1.0.0/16", "10.2.0.0/16"}

	// shapes are tried in turn on a rejected argument. The last is unknown, which every check passes.
	shapes = []pair{
		arns, documents, times, networks, {"10.1.0.1", "10.2.0.1"}, {"1h", "2h"}, {"111111111111", "222222222222"},
		{"https://probe.test/a", "https://probe.test/b"},
		{"11111111-1111-4111-8111-111111111111", "22222222-2222-4222-8222-222222222222"}, {},
	}
)

func (s *specimen) values(path string) pair {
	name := path[strings.LastIndexByte(path, '.')+1:]
	for _, key := range []string{s.typeName + "." + path, name} {
		if given := s.given[key]; given != nil {
			return pair{given[0], given[len(given)-1]}
		}
	}
	if mended, ok := s.mended[path]; ok {
		return mended
	}
	switch name[strings.LastIndexByte(name, '_')+1:] {
	case "arn", "arns":
		return arns
	case "policy", "json":
		return documents
	case "rfc3339":
		return times
	}
	return names
}

// choices matches how the SDKs list the values of an enumeration.
var choices = regexp.MustCompile(`(?is)(?:one of|valid values)[^\[]{0,20}\[([^]]+)]`)

// mend gives other values to the arguments that the provider has rejected, and reports whether it could.
func (s *specimen) mend(complaints []complaint) (changed bool) {
	done := map[string]bool{}
	for _, c := range complaints {
		f := s.schema.At(catalog.ParsePath(cmp.Or(c.path, "?")))
		// Conflicts are expected, and the plan does not mind them.
		isAboutValue := !strings.Contains(c.text, "conflicts with") && !strings.Contains(c.text, "specified")
		if f == nil || f.Nested != nil || !isAboutValue || done[c.path] || s.tried[c.path] >= len(shapes) {
			continue
		}
		next := shapes[s.tried[c.path]]
		if listed := listedIn(c.text); len(listed) > 0 && s.tried[c.path] == 0 {
			next = pair{listed[0], listed[len(listed)-1]}
		}
		s.mended[c.path], done[c.path], changed = next, true, true
		s.tried[c.path]++
	}
	return changed
}

func listedIn(text string) []string {
	match := choices.FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	listed := strings.FieldsFunc(match[1], func(r rune) bool { return strings.ContainsRune("\"\\, \n", r) })
	slices.Sort(listed) // some providers list a map's keys
	return listed
}
