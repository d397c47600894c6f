//go:build devtools && linux

package main

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/catalog"
)

// replacing returns the arguments whose change replaces an object, and the blocks whose addition does.
// Many providers replace only for some changes, such as a disk that shrinks. To leave those out, an
// argument must force replacement from either value to the other.
func (t *trial) replacing() []string {
	arguments := []experiment{t.changing(first, second), t.changing(second, first)}
	blocks := []experiment{t.changing(omitted, first)}
	if t.schema.LegacySDK {
		arguments, blocks = append(arguments, t.creating), append(blocks, t.creating)
	}
	isArgument := func(path string) bool { return !t.isBlock(path) }
	return slices.Concat(
		t.blamed(slices.DeleteFunc(paths(t.schema, ""), t.isBlock), arguments),
		t.blamed(slices.DeleteFunc(paths(t.schema, ""), isArgument), blocks),
	)
}

func (t *trial) isBlock(path string) bool { return t.schema.At(catalog.ParsePath(path)).Nested != nil }

// An experiment plans something for one path, or for all of them at once.
type experiment func(path string) (a answer, ok bool)

const allPaths = ""

// blamed returns the paths that every experiment gives as a cause of replacement. One plan settles
// most. A path is tried alone where that plan fails, or blames only what holds it or lies in it.
func (t *trial) blamed(candidates []string, experiments []experiment) []string {
	together := make([]answer, len(experiments))
	for i, run := range experiments {
		if len(candidates) == 0 {
			return nil
		}
		var ok bool
		if together[i], ok = run(allPaths); ok {
			candidates = slices.DeleteFunc(candidates, func(path string) bool { return !together[i].blames(path) })
		}
	}
	slices.SortStableFunc(candidates, func(a, b string) int { return strings.Count(a, ".") - strings.Count(b, ".") })
	return slices.DeleteFunc(candidates, func(path string) bool {
		for i, run := range slices.Backward(experiments) {
			if !t.isBlock(path) && slices.Contains(together[i].replacing, path) {
				continue
			}
			if t.effort += t.size; t.effort > mostEffort {
				return true
			}
			if alone, ok := run(path); !ok || !alone.blames(path) {
				return true
			}
		}
		return false
	})
}

// creating leaves out more of what depends on the values. The older SDK reports an argument that
// always forces replacement even for a new object, where the providers' own conditions seldom hold.
func (t *trial) creating(path string) (answer, bool) {
	written := t.block(only(path, first))
	a, ok := t.plan(cty.NullVal(t.schema.Type()), written, written)
	// What is given for every type, such as the region of aws, goes by the changes alone.
	for name := range t.given {
		if !strings.Contains(name, ".") {
			a.replacing = append(a.replacing, name)
		}
	}
	return a, ok
}

// blames reports whether a plan gives a path, something in it or what holds it as a cause of replacement.
func (a answer) blames(path string) bool {
	return slices.ContainsFunc(a.replacing, func(cause string) bool {
		return isWithin(path, cause) || isWithin(cause, path)
	})
}

// changing plans the edit of a deployed object. There is no answer if that leaves the block as it is.
func (t *trial) changing(from, to setting) experiment {
	return func(path string) (answer, bool) {
		stored, written := cty.UnknownAsNull(t.block(only(path, from))), t.block(only(path, to))
		if stored.RawEquals(written) {
			return answer{}, false
		}
		return t.plan(t.withID(stored), t.withID(written), written)
	}
}

func (t *trial) withID(block cty.Value) cty.Value {
	attributes := block.AsValueMap()
	if id, ok := attributes["id"]; !ok || !id.IsNull() || id.Type() != cty.String {
		return block
	}
	attributes["id"] = cty.StringVal(t.values("id")[first])
	return cty.ObjectVal(attributes)
}
