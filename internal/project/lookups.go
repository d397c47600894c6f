package project

import (
	"path"
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/order"
	"firstapply/internal/order/naming"
)

// Loaded is a root with its analysis.
type Loaded struct {
	Root
	*analysis.Analysis
}

// Lookups returns the needs of a root for objects that exactly one other of some roots creates: those that
// it looks up, and the bucket that holds its state. Unlike the rest, it takes all those roots loaded.
func (p *Project) Lookups(root Loaded, all []Loaded) (needs []order.Need) {
	for _, lookup := range naming.Lookups(root.Analysis) {
		why := order.Evidence{Link: order.Named, Block: lookup.Address, At: lookup.At}
		needs = append(needs, needsFor(root, all, lookup, why)...)
	}
	needs = append(needs, p.storeNeeds(root, all)...)
	return slices.CompactFunc(
		needs,
		func(a, b order.Need) bool { return a.Earlier == b.Earlier && a.Why.At == b.Why.At },
	)
}

func (p *Project) storeNeeds(root Loaded, all []Loaded) []order.Need {
	state := p.State(root.Root)
	if len(state.Backends) != 1 || state.Block == nil {
		return nil
	}
	own := state.Backends[0]
	lookup, named := naming.LookupOf(root.Catalog, catalog.StateStoreType(own.Kind), own.StoreName())
	if !named || naming.CreatorFor(root.Analysis, lookup) != nil {
		return nil
	}
	needs := needsFor(
		root,
		all,
		lookup,
		order.Evidence{Link: order.Stored, Block: "backend." + own.Kind, At: state.Block.Header},
	)
	// A root that keeps its own state in there was started by other means, so the bucket exists.
	return slices.DeleteFunc(needs, func(need order.Need) bool {
		theirs := p.State(RootOf(need.Earlier)).Backends
		return len(theirs) > 0 && theirs[0].StoreName() == own.StoreName()
	})
}

func needsFor(root Loaded, all []Loaded, lookup naming.Lookup, why order.Evidence) (needs []order.Need) {
	var creators []Root
	for _, other := range all {
		apart := root.Environment != "" && other.Environment != "" && root.Environment != other.Environment
		if other.Dir == root.Dir || apart {
			continue
		}
		if node := naming.CreatorFor(other.Analysis, lookup); node != nil {
			creators, why.Creator = append(creators, other.Root), node.Address()
		}
	}
	if len(directories(creators)) != 1 || slices.ContainsFunc(all, creators[0].mayHaveTwin) {
		return nil
	}
	for _, creator := range creators {
		needs = append(
			needs,
			order.Need{Later: root.subject(), Earlier: creator.subject(), Phase: order.Plan, Why: why},
		)
	}
	return needs
}

// mayHaveTwin reports whether another root has a folder of the same name and a module that we could not read.
// It is likely to create the same objects in another account.
func (r Root) mayHaveTwin(other Loaded) bool {
	isUnread := len(other.Config.Unchecked) > 0 && len(other.Graph.Resources()) == 0
	return isUnread && other.Dir != r.Dir && path.Base(other.Dir) == path.Base(r.Dir)
}
