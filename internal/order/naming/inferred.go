package naming

import (
	"maps"
	"slices"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// inferredQuestions serves the types whose names the catalog lacks. An argument that is called after
// another type of the same provider, and holds the name of such a block, is taken to point at it.
func (f *finder) inferredQuestions(kind blockKind, add func(string, question)) {
	users := f.blocks[kind]
	if !f.catalog.InfersNames(users[0].Resource.Provider.Source, kind.typeName) {
		return
	}
	arguments := argumentsOf(users)
	for _, other := range f.kinds {
		if other.mode != config.Managed || other == kind || catalog.Family(other.typeName) != catalog.Family(kind.typeName) {
			continue
		}
		for _, argument := range arguments {
			if !catalog.IsCalledAfter(argument, other.typeName) {
				continue
			}
			creators := f.blocks[other]
			isUnshared := func(name string) bool { return !slices.Contains(arguments, name) }
			shared := slices.DeleteFunc(argumentsOf(creators), isUnshared)
			row := catalog.InferredName(argument, other.typeName, shared)
			for _, user := range users {
				if writes(user, row.Argument) && !refersTo(user, row) && f.mayRace(user, creators) {
					add(other.typeName, func(v *view) ([]order.Need, bool) { return v.inferred(user, row) })
				}
			}
		}
	}
}

func (v *view) inferred(user *graph.Node, row catalog.Name) ([]order.Need, bool) {
	needs, counts := v.named(user, row)
	// Nothing says which settings of the provider choose a server.
	needs = slices.DeleteFunc(needs, func(need order.Need) bool { return need.Earlier.ConfiguredBy != user.ConfiguredBy })
	for i := range needs {
		why := &needs[i].Why
		if why.Inferred = true; why.Reference != nil {
			// The provider may respell a name, so the reference may change a deployed object.
			why.Reference.SameText = false
		}
	}
	return needs, counts
}

// argumentsOf returns the names of the arguments that any of the blocks has, in order.
func argumentsOf(blocks []*graph.Node) []string {
	names := map[string]bool{}
	for _, block := range blocks {
		for _, argument := range block.Resource.Body.Arguments {
			names[argument.Name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}
