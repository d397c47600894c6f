package report

import (
	"path"

	"firstapply/internal/check"
	"firstapply/internal/finding"
)

// sharedFinding is a finding as the first root reported it, with every root that has it.
type sharedFinding struct {
	finding.Finding
	root  *check.Result
	roots []string
}

func (f sharedFinding) inRoot() bool { return path.Dir(f.Location.File) == f.root.Path }

// distinctFindings merges what several roots report at one place in a module that they share.
// Their messages can differ, since each root has its own name for the module.
func (r *Report) distinctFindings() []sharedFinding {
	type key struct {
		rule     string
		severity finding.Severity
		at       finding.Location
		// nth tells apart the findings that one root has at one place.
		nth int
	}
	var distinct []sharedFinding
	index := map[key]int{}
	for _, root := range r.Roots {
		seen := map[key]int{}
		for _, f := range root.Findings {
			place := key{rule: f.Rule, severity: f.Severity, at: f.Location}
			k := place
			k.nth = seen[place]
			seen[place]++
			if i, ok := index[k]; ok {
				distinct[i].roots = append(distinct[i].roots, root.Path)
				continue
			}
			index[k] = len(distinct)
			distinct = append(distinct, sharedFinding{f, root, []string{root.Path}})
		}
	}
	return distinct
}

// sharedUnchecked is an unchecked entry with the first root that has it.
type sharedUnchecked struct {
	finding.Unchecked
	root *check.Result
}

func (r *Report) distinctUnchecked() []sharedUnchecked {
	var distinct []sharedUnchecked
	seen := map[finding.Unchecked]bool{}
	for _, root := range r.Roots {
		for _, entry := range root.Unchecked {
			if !seen[entry] {
				seen[entry] = true
				distinct = append(distinct, sharedUnchecked{entry, root})
			}
		}
	}
	return distinct
}
