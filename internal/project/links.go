package project

import (
	"slices"
	"strings"

	"firstapply/internal/analysis"
	"firstapply/internal/backend"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/order"
	"firstapply/internal/paths"
)

// Link is a read of a state, with the roots that write it.
type Link struct {
	backend.Read
	// Needs is empty for a state that no root here writes, for the root's own, and where there are Rivals.
	Needs []order.Need
	// Complete is true where each place that is read has its writer.
	Complete bool
	// Rivals lists the directories that fit equally well, where more than one does.
	Rivals []string
	// OtherWorkspace is true where the writer fits only in a workspace that we have not been told of.
	OtherWorkspace bool
	// Config is that of the reading root.
	Config *config.Config
}

// Learn takes the links of a root from an analysis that is at hand, which spares loading it again.
func (p *Project) Learn(root Root, a *analysis.Analysis) {
	p.links.get(root, func(Root) []Link { return p.linksOf(root, a) })
}

// Links returns the states that a root reads.
func (p *Project) Links(root Root) []Link {
	return p.links.get(root, func(Root) []Link { return p.linksOf(root, p.Analysis(root)) })
}

func (p *Project) linksOf(root Root, a *analysis.Analysis) (links []Link) {
	if a == nil {
		return nil
	}
	for _, read := range backend.Reads(a) {
		link := Link{Read: read, Complete: true, Config: a.Config}
		for _, place := range read.Places {
			p.resolve(root, &link, place)
		}
		links = append(links, link)
	}
	return links
}

// resolve adds to a link the root that writes one of its places.
func (p *Project) resolve(root Root, link *Link, place backend.Place) {
	writers, match := p.writersOf(root, place)
	dirs := directories(writers)
	if len(dirs) != 1 {
		link.Complete, link.Rivals = false, append(link.Rivals, dirs...)
		return
	}
	for _, writer := range alongside(root, writers) {
		isListed := func(need order.Need) bool { return RootOf(need.Earlier) == writer }
		// An environment's state is another's only where that is sure.
		if writer == root || writer.Dir == root.Dir && match != backend.Exact ||
			slices.ContainsFunc(link.Needs, isListed) {
			continue
		}
		link.OtherWorkspace = link.OtherWorkspace || match == backend.OtherWorkspace
		link.Needs = append(link.Needs, order.Need{
			Later:   root.subject(),
			Earlier: writer.subject(),
			Phase:   order.Plan,
			Always:  link.Certain && match != backend.Likely,
			Why:     order.Evidence{Link: order.Read, Block: link.Address, At: link.At},
		})
	}
}

func directories(roots []Root) (dirs []string) {
	for _, root := range roots {
		dirs = append(dirs, root.Dir)
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// writersOf returns the roots that fit a place best.
func (p *Project) writersOf(reader Root, place backend.Place) (writers []Root, best backend.Match) {
	if place.Name == "" {
		return nil, backend.None
	}
	for _, group := range p.Around(reader.Dir) {
		roots := group()
		for _, root := range roots {
			if match := p.match(root, place); match > best {
				writers, best = []Root{root}, match
			} else if match == best && match != backend.None {
				writers = append(writers, root)
			}
		}
		if best == backend.None && place.Kind == backend.Cloud {
			writers, best = p.declaredWriters(roots, place)
		}
		if best != backend.None {
			break
		}
	}
	return writers, best
}

func (p *Project) match(root Root, place backend.Place) (best backend.Match) {
	state := p.State(root)
	for _, b := range state.Backends {
		best = max(best, place.Match(b.Place(eval.Pattern(state.Workspace))))
		if _, fits := b.WorkspaceAt(place); fits && root.Environment == "" {
			best = max(best, backend.OtherWorkspace)
		}
	}
	return best
}

// declaredWriters finds the root of a hosted workspace through the block that declares the workspace. A
// root that picks its workspaces by their tags does not know their names.
func (p *Project) declaredWriters(roots []Root, place backend.Place) (writers []Root, best backend.Match) {
	for _, declarer := range roots {
		for _, workspace := range p.workspaces.get(declarer, p.workspacesOf) {
			match := place.Match(backend.Place{Kind: backend.Cloud, Store: place.Store, Name: workspace.Name})
			if match == backend.None || match < best {
				continue
			}
			runs := slices.DeleteFunc(
				slices.Clone(roots),
				func(root Root) bool { return !p.runsIn(root, workspace, place) },
			)
			if match > best && len(runs) > 0 {
				writers, best = nil, match
			}
			writers = append(writers, runs...)
		}
	}
	return slices.Compact(writers), best
}

func (p *Project) workspacesOf(root Root) []backend.Workspace {
	if !p.Mentions(root.Dir, backend.WorkingDirectory) {
		return nil
	}
	if a := p.Analysis(root); a != nil {
		return backend.Workspaces(a)
	}
	return nil
}

func (p *Project) runsIn(root Root, workspace backend.Workspace, place backend.Place) bool {
	return slices.ContainsFunc(p.State(root).Backends, func(b backend.Backend) bool {
		own := b.Place(config.DefaultWorkspace)
		// A hosted run needs no backend in the configuration.
		mayBeHosted := own.Kind == backend.Cloud && own.Name == "" && own.Store.MayEqual(place.Store) ||
			p.State(root).Block == nil
		top, inRepository := paths.Repository(b.FS, b.Dir)
		return mayBeHosted && strings.HasSuffix(b.Dir, "/"+workspace.Dir) &&
			(!inRepository || paths.Join(top, workspace.Dir) == b.Dir)
	})
}
