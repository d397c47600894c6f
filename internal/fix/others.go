package fix

import (
	"fmt"
	"maps"
	"slices"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/paths"
)

// Root is a root module that can be checked on any file system.
type Root struct {
	// Name is what a report calls it.
	Name  string
	Check Checker
}

// otherRoots asks the roots that share a file with the one being mended what they make of a change to it.
type otherRoots struct {
	fsys     config.FileSystem
	reaching func(file string) []Root
	byFile   map[string][]Root
	// before holds what each root says without any change, by its name.
	before map[string]*check.Result
	// unchecked names those that could not be checked even then.
	unchecked []string
}

func newOtherRoots(fsys config.FileSystem, reaching func(file string) []Root) *otherRoots {
	return &otherRoots{fsys: fsys, reaching: reaching, byFile: map[string][]Root{}, before: map[string]*check.Result{}}
}

// objection says how some edits would harm another root, given the files with them, or returns "".
func (o *otherRoots) objection(attempts []Attempt, edited []string, changed config.FileSystem) string {
	if o.reaching == nil {
		return ""
	}
	roots := map[string]Root{}
	for _, file := range edited {
		if _, asked := o.byFile[file]; !asked {
			o.byFile[file] = o.reaching(file)
		}
		for _, root := range o.byFile[file] {
			roots[root.Name] = root
		}
	}
	for _, name := range slices.Sorted(maps.Keys(roots)) {
		before := o.before[name]
		if before == nil {
			if before = roots[name].Check(o.fsys); before.Err != nil {
				o.unchecked = append(o.unchecked, name)
			}
			o.before[name] = before
		}
		if before.Err != nil {
			continue
		}
		if file := o.rewrittenLink(attempts, before); file != "" {
			return fmt.Sprintf("`%s` links to the file, and there the new text may mean something else", paths.Short(file))
		}
		if harm := harmTo(before, roots[name].Check(changed)); harm != "" {
			return fmt.Sprintf("in `%s`, which uses the same file, %s", name, harm)
		}
	}
	return ""
}

// rewrittenLink returns a link of another root to a file in which a safe fix changes more than the order.
func (o *otherRoots) rewrittenLink(attempts []Attempt, other *check.Result) string {
	for _, name := range slices.Sorted(maps.Keys(other.Analysis.Config.Files)) {
		target, isLink := paths.LinkTarget(o.fsys, name)
		edits := func(edit finding.Edit) bool { return paths.Real(o.fsys, edit.Location.File) == target }
		if isLink && slices.ContainsFunc(attempts, func(a Attempt) bool {
			return a.Fix.Safe && !a.Fix.OnlyOrders && slices.ContainsFunc(a.Fix.Edits, edits)
		}) {
			return name
		}
	}
	return ""
}

// harmTo is stricter than objectionTo: whoever runs the fix does not see the other root's new warnings.
func harmTo(before, after *check.Result) string {
	if broken := breakage(before, after); broken != "" {
		return broken
	}
	for _, f := range unmatched(after.Findings, slices.Clone(before.Findings)) {
		// An error that becomes a warning is a gain.
		wasGraver := slices.ContainsFunc(before.Findings, func(e finding.Finding) bool {
			return e.Rule == f.Rule && e.Address == f.Address && !f.Severity.AtLeast(e.Severity)
		})
		if f.Severity.AtLeast(finding.Warning) && !wasGraver && !wasOutOfSight(f, before) {
			return fmt.Sprintf("it would cause a new `%s` %s: %s", f.Rule, f.Severity, f.Message)
		}
	}
	return ""
}
