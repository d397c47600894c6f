// Package baseline records what a team has accepted for now, so that only what is new fails: the findings
// of its roots, or the inputs of its modules that must be known.
package baseline

import (
	"cmp"
	"slices"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/finding"
)

// Baseline holds the accepted findings.
type Baseline struct {
	file
	entries []entry
}

// Open reads a baseline of findings.
func Open(fsys config.FileSystem, name string, mode Mode) (*Baseline, error) {
	f := file{fsys, name, checkCommand}
	stored, err := f.read(mode)
	if err != nil {
		return nil, err
	}
	return &Baseline{f, stored.Findings}, nil
}

// entry is one accepted finding. The rule and the address are for whoever reviews the file.
type entry struct {
	// Root is relative to the directory of the baseline file.
	Root        string           `json:"root"`
	Rule        string           `json:"rule"`
	Severity    finding.Severity `json:"severity"`
	Address     string           `json:"address"`
	Fingerprint string           `json:"fingerprint"`
}

// Apply drops from the results each finding that the baseline holds, unless it has become graver. An entry
// holds in every environment of its root. It returns how many entries of the checked roots matched nothing.
func (b *Baseline) Apply(results []*check.Result) (stale int) {
	needed, partial := make([]bool, len(b.entries)), map[string]bool{}
	for _, result := range results {
		root := b.relative(result.Path)
		partial[root] = partial[root] || result.Err != nil || result.LacksModules || result.OtherEnvironments
		var unused []int
		for i, e := range b.entries {
			if e.Root == root {
				unused = append(unused, i)
			}
		}
		result.Baselined += result.Drop(func(f finding.Finding) bool {
			matches := result.HasFingerprint(f)
			covers := func(i int) bool {
				return matches(b.entries[i].Fingerprint) && b.entries[i].Severity.AtLeast(f.Severity)
			}
			at := slices.IndexFunc(unused, covers)
			if at >= 0 {
				needed[unused[at]] = true
				unused = slices.Delete(unused, at, at+1)
			}
			return at >= 0
		})
	}
	for i, e := range b.entries {
		if isPartial, checked := partial[e.Root]; checked && !isPartial && !needed[i] {
			stale++
		}
	}
	return stale
}

// Record replaces the entries of each root that was checked in all its environments, and drops those of roots
// that are gone. The other roots keep theirs, so a run on part of a repository loses nothing.
func (b *Baseline) Record(results []*check.Result) {
	partial := map[string]bool{}
	for _, result := range results {
		root := b.relative(result.Path)
		partial[root] = partial[root] || result.Err != nil || result.OtherEnvironments
	}
	b.entries = slices.DeleteFunc(b.entries, func(e entry) bool {
		isPartial, checked := partial[e.Root]
		return checked && !isPartial || b.isGone(e.Root)
	})
	held := map[entry]int{}
	for _, e := range b.entries {
		held[e]++
	}
	for _, result := range results {
		// A finding that several environments share is one entry.
		root, wanted := b.relative(result.Path), map[entry]int{}
		for _, f := range result.EachFinding() {
			e := entry{root, f.Rule, f.Severity, f.Address, result.Fingerprint(f)}
			if wanted[e]++; wanted[e] > held[e] {
				held[e], b.entries = wanted[e], append(b.entries, e)
			}
		}
	}
	slices.SortFunc(b.entries, func(x, y entry) int {
		return cmp.Or(cmp.Compare(x.Root, y.Root), cmp.Compare(x.Address, y.Address), cmp.Compare(x.Rule, y.Rule),
			cmp.Compare(x.Fingerprint, y.Fingerprint), cmp.Compare(x.Severity, y.Severity))
	})
}

// Write stores the baseline.
func (b *Baseline) Write() error {
	return b.write(document{FindingsVersion: formatVersion, Findings: append([]entry{}, b.entries...)})
}
