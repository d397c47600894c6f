//go:build devtools

package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
)

// A verdict is what a check says once an entry is gone. A greater one says more.
type verdict int

const (
	missed verdict = iota
	noted
	alarmed
)

// recall prints the share of entries whose loss a check notices, and then the pairs that it misses.
func (s *study) recall(out io.Writer, repositories []repository, each bool) error {
	scores, misses := newScores(), ranking{}
	var checker *check.Checker
	var tree string
	err := s.walk(repositories, func(f folder) {
		if f.tree != tree {
			// A checker keeps every file that it has parsed.
			checker, tree = check.New(config.Disk{}, check.Options{}), f.tree
		}
		verdicts, ok := f.verdicts(checker, each)
		if !ok {
			scores.unchecked += len(f.entries)
			return
		}
		for i, e := range f.entries {
			scores.add(f.repository.owner, e, verdicts[i])
			if p := (pair{kindOf(e.later), kindOf(e.earlier)}); verdicts[i] == missed && classOf(e) != outOfSight {
				misses[p] = append(misses[p], f.sighting(e))
			}
		}
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%s\nMissed:\n%s", scores, misses.table(s.leastOwners, s.examples))
	return err
}

// verdicts deletes the folder's entries and checks it. It returns false if a check fails.
func (f folder) verdicts(checker *check.Checker, each bool) ([]verdict, bool) {
	size := len(f.entries)
	if each {
		size = 1
	}
	var verdicts []verdict
	var before *check.Result
	for batch := range slices.Chunk(f.entries, size) {
		after := checker.WithFS(f.without(batch)).Root(f.config.Root.Dir)
		if after.Err != nil {
			return nil, false
		}
		for _, e := range batch {
			v := verdictOn(e, after.Findings)
			// Most folders have no hit, and so need no second check.
			if v != missed && before == nil {
				before = checker.Root(f.config.Root.Dir)
			}
			if v != missed && before.Err != nil {
				return nil, false
			}
			if v != missed {
				v = verdictOn(e, unseenIn(before.Findings, after.Findings, e))
			}
			verdicts = append(verdicts, v)
		}
	}
	return verdicts, true
}

func (f folder) without(entries []entry) config.Overlay {
	files := map[string][]byte{}
	for _, e := range entries {
		name := e.place().Filename
		if files[name] == nil {
			files[name] = slices.Clone(f.text(e))
		}
		e.blank(files[name])
	}
	return config.Overlay{Base: config.Disk{}, Files: files}
}

// unseenIn drops the findings whose rule linked the entry's blocks even while the entry was there.
func unseenIn(before, after []finding.Finding, e entry) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(after), func(f finding.Finding) bool {
		return slices.ContainsFunc(before, func(old finding.Finding) bool {
			return old.Rule == f.Rule && links(old, e)
		})
	})
}

func verdictOn(e entry, findings []finding.Finding) verdict {
	v := missed
	for _, f := range findings {
		switch {
		case !links(f, e):
		case f.Severity == finding.Note:
			v = noted
		default:
			return alarmed
		}
	}
	return v
}

func links(f finding.Finding, e entry) bool { return mentions(f, e.later) && mentions(f, e.earlier) }

// mentions reports whether a finding is about a block, or about something in a module that the block calls.
func mentions(f finding.Finding, block *graph.Node) bool {
	addresses := []string{f.Address}
	for _, step := range f.Trace {
		addresses = append(addresses, step.Address)
	}
	for _, link := range f.Links {
		addresses = append(addresses, link.From, link.To)
	}
	own := block.Address()
	if call := block.Call(); call != nil {
		own = "module." + call.Name
	}
	return slices.ContainsFunc(addresses, func(address string) bool {
		rest, ok := strings.CutPrefix(address, own)
		return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
	})
}
