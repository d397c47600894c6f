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

// Apply drops from the results each finding that the baseline holds, unless it has become graver.
// It returns how many entries of the checked roots matched nothing.
func (b *Baseline) Apply(results []*check.Result) (stale int) {
	for _, result := range results {
		if result.Err != nil {
			continue
		}
		root := b.relative(result.Path)
		unused := slices.DeleteFunc(slices.Clone(b.entries), func(e entry) bool { return e.Root != root })
		result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
			matches := result.HasFingerprint(f)
			i := slices.IndexFunc(unused, func(e entry) bool { return matches(e.Fingerprint) && e.Severity.AtLeast(f.Severity) })
			if i >= 0 {
				unused = slices.Delete(unused, i, i+1)
				result.Baselined++
			}
			return i >= 0
		})
		if !result.LacksModules {
			stale += len(unused)
		}
	}
	return stale
}

// Record replaces the entries of each root that was checked, and drops those of roots that are gone.
// The other roots keep theirs, so a run on part of a repository loses nothing.
func (b *Baseline) Record(results []*check.Result) {
	b.entries = slices.DeleteFunc(b.entries, func(e entry) bool { return b.isGone(e.Root) })
	for _, result := range results {
		if result.Err != nil {
			continue
		}
		root := b.relative(result.Path)
		b.entries = slices.DeleteFunc(b.entries, func(e entry) bool { return e.Root == root })
		for _, f := range result.Findings {
			b.entries = append(b.entries, entry{root, f.Rule, f.Severity, f.Address, result.Fingerprint(f)})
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
