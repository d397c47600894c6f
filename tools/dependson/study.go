//go:build devtools

package main

import (
	"fmt"
	"io"
	"path/filepath"
	"regexp"

	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// A study goes through the entries of many repositories.
type study struct {
	trees                              *string
	mostFolders, leastOwners, examples int
	only                               *regexp.Regexp
	log                                io.Writer
}

// A folder is one directory, loaded as a root, with its independent entries.
type folder struct {
	repository repository
	tree       string
	config     *config.Config
	entries    []entry
}

func (s *study) setOnly(pattern string) (err error) {
	s.only, err = regexp.Compile(pattern)
	return err
}

// walk visits each folder that has entries, and logs how many folders it could not load.
func (s *study) walk(repositories []repository, visit func(folder)) error {
	var loaded, refused int
	for _, r := range repositories {
		tree := r.in(*s.trees)
		names, err := foldersWithEntries(tree)
		if err != nil {
			return fmt.Errorf("%s is not checked out in %s: %w", r.name, *s.trees, err)
		}
		if s.mostFolders > 0 {
			names = names[:min(len(names), s.mostFolders)]
		}
		loader := config.NewLoader(config.Disk{})
		for _, name := range names {
			cfg, err := loader.Load(filepath.ToSlash(filepath.Join(tree, name)), config.Options{})
			if err != nil {
				refused++
				continue
			}
			loaded++
			if entries := s.wanted(independentEntries(cfg)); len(entries) > 0 {
				visit(folder{repository: r, tree: tree, config: cfg, entries: entries})
			}
		}
	}
	_, err := fmt.Fprintf(s.log, "%d repositories: %d folders read, %d did not load\n",
		len(repositories), loaded, refused)
	return err
}

func (s *study) wanted(entries []entry) []entry {
	var kept []entry
	for _, e := range entries {
		if s.only == nil || s.only.MatchString(kindOf(e.later)+" "+kindOf(e.earlier)) {
			kept = append(kept, e)
		}
	}
	return kept
}

func (f folder) text(e entry) []byte { return f.config.Files[e.place().Filename].Bytes }

func (f folder) sighting(e entry) sighting {
	file, err := filepath.Rel(f.tree, e.place().Filename)
	if err != nil {
		file = e.place().Filename
	}
	return sighting{
		owner: f.repository.owner, link: linkOf(e),
		place: fmt.Sprintf("%s/%s:%d", f.repository.name, filepath.ToSlash(file), e.place().Start.Line),
	}
}

// pairs prints the pairs of types that authors order. It evaluates nothing.
func (s *study) pairs(out io.Writer, repositories []repository, comments bool) error {
	all := ranking{}
	err := s.walk(repositories, func(f folder) {
		for _, e := range f.entries {
			seen := f.sighting(e)
			if comments {
				seen.comment = commentOn(e, f.text(e))
			}
			for _, p := range pairsOf(e) {
				all[p] = append(all[p], seen)
			}
		}
	})
	if err != nil {
		return err
	}
	if comments {
		_, err = io.WriteString(out, all.comments(s.leastOwners, s.examples))
	} else {
		_, err = io.WriteString(out, all.table(s.leastOwners, s.examples))
	}
	return err
}

// pairsOf returns an entry's pair. A pause stands for what it follows, so an entry that names one has those too.
func pairsOf(e entry) []pair {
	const pause = "time_sleep"
	pairs := []pair{{kindOf(e.later), kindOf(e.earlier)}}
	if kindOf(e.earlier) != pause {
		return pairs
	}
	seen := map[string]bool{}
	for _, edge := range e.earlier.Edges {
		isBlock := edge.To.Kind == graph.Resource || edge.To.Kind == graph.Close
		if kind := kindOf(edge.To); isBlock && edge.Kind != graph.Repetition && !seen[kind] {
			seen[kind] = true
			pairs = append(pairs, pair{kindOf(e.later), pause + " after " + kind})
		}
	}
	return pairs
}
