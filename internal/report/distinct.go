package report

import (
	"path"
	"slices"

	"firstapply/internal/check"
	"firstapply/internal/finding"
	"firstapply/internal/prose"
)

// sharedFinding is a finding as the first root reported it, with every root that has it.
type sharedFinding struct {
	finding.Finding
	root         *check.Result
	roots        []string
	environments []string
}

func (f *sharedFinding) share(root *check.Result) {
	if !slices.Contains(f.roots, root.Path) {
		f.roots = append(f.roots, root.Path)
	}
	if root.Environment != "" && !slices.Contains(f.environments, root.Environment) {
		f.environments = append(f.environments, root.Environment)
	}
}

func (f sharedFinding) inRoot() bool { return path.Dir(f.Location.File) == f.root.Path }

// distinctFindings merges what several roots report at one place in a module that they share, and
// what several environments do, whose names it adds to the message.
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
			if _, ok := index[k]; !ok {
				index[k], distinct = len(distinct), append(distinct, sharedFinding{Finding: f, root: root})
			}
			distinct[index[k]].share(root)
		}
	}
	for i, f := range distinct {
		if f.environments != nil {
			names := prose.JoinCodes(f.environments, "and")
			distinct[i].Append(finding.Clause{Text: " (in " + names + ")", Apart: "this holds in " + names})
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
