// Package sequence puts the runs of many roots in order, from nothing to running or back.
package sequence

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"firstapply/internal/check"
	"firstapply/internal/finding"
	"firstapply/internal/order"
	"firstapply/internal/project"
	"firstapply/internal/prose"
	"firstapply/internal/stage"
)

// Estate is some roots, loaded, with the needs between them.
type Estate struct {
	*project.Project
	Roots []project.Loaded
	// Notes says what may keep the picture from being whole.
	Notes []stage.Reason

	checker *check.Checker
	// lookups has an entry for each of Roots.
	lookups map[project.Root][]order.Need
}

// Load loads the roots in some directories, in each of their environments. Searched means that nobody named
// them one by one, so that those which only serve as modules are left out.
func Load(checker *check.Checker, dirs []string, searched bool) (*Estate, error) {
	e := &Estate{Project: checker.Project(dirs), checker: checker, lookups: map[project.Root][]order.Need{}}
	for _, root := range checker.Expand(dirs) {
		root = checker.Canonical(root)
		switch unit := e.Units.Unit(root.Dir); {
		case unit != nil && unit.Err == nil && (unit.IsStack() || unit.Bare && searched):
		case searched && unit == nil && e.State(root).Block == nil && isInLibrary(root.Dir, dirs):
			e.note(
				finding.Location{File: root.Dir},
				"left out, as it has no backend and lies among modules, examples or tests",
			)
		default:
			e.Roots = append(e.Roots, project.Loaded{Root: root})
		}
	}
	err := e.each(func(i int) (err error) {
		if e.Roots[i].Analysis, err = checker.Load(e.Roots[i].Root); err == nil {
			e.Learn(e.Roots[i].Root, e.Roots[i].Analysis)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, root := range e.Roots {
		if e.lookups[root.Root] = nil; len(e.Roots) > 1 {
			e.lookups[root.Root] = e.Lookups(root, e.Roots)
		}
	}
	for _, root := range e.Roots {
		e.noteLinks(root.Root)
	}
	return e, nil
}

// isInLibrary reports whether a directory lies in one whose name says that nobody applies what it holds. That
// does not count if all the directories lie in it.
func isInLibrary(dir string, all []string) bool {
	parts := strings.Split(dir, "/")
	for i, part := range parts {
		library := strings.Join(parts[:i+1], "/") + "/"
		isOutside := func(other string) bool { return !strings.HasPrefix(other+"/", library) }
		names := []string{"modules", "examples", "test", "tests", "fixtures"}
		if slices.Contains(names, part) && (i < len(parts)-1 || part != "test") && slices.ContainsFunc(all, isOutside) {
			return true
		}
	}
	return false
}

// Failures holds the error of each root that could not be loaded or analysed.
type Failures []error

func (f Failures) Error() string { return errors.Join(f...).Error() }

// each works on all roots in parallel.
func (e *Estate) each(work func(i int) error) error {
	var group sync.WaitGroup
	errs, slots := make([]error, len(e.Roots)), make(chan struct{}, runtime.GOMAXPROCS(0))
	for i := range e.Roots {
		slots <- struct{}{}
		group.Go(func() {
			errs[i] = check.Guard(func() error { return work(i) })
			<-slots
		})
	}
	group.Wait()
	if errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil }); len(errs) > 0 {
		return Failures(errs)
	}
	return nil
}

// Has reports whether a root is one of Roots. The others are taken to be applied.
func (e *Estate) Has(root project.Root) bool {
	_, has := e.lookups[root]
	return has
}

// AllNeeds returns what a root waits for, the objects that it looks up included.
func (e *Estate) AllNeeds(root project.Root) []order.Need {
	needs := slices.Concat(e.Needs(root), e.lookups[root])
	if unit := e.Units.Unit(root.Dir); unit != nil {
		for i := range needs {
			if unit.GeneratedFile(needs[i].Why.At.Filename) != nil {
				needs[i].Why.At = unit.Origin(finding.At(needs[i].Why.At)).Range()
			}
		}
	}
	return needs
}

// Rings returns loops of roots, so that each of Roots which lies on any is in one of them.
func (e *Estate) Rings() (rings [][]order.Need) {
	told := map[project.Root]bool{}
	for _, root := range e.Roots {
		if told[root.Root] {
			continue
		}
		if ring := project.Loop(root.Root, e.AllNeeds); ring != nil {
			rings = append(rings, ring)
			for _, need := range ring {
				told[project.RootOf(need.Later)] = true
			}
		}
	}
	return rings
}

func (e *Estate) note(at finding.Location, format string, args ...any) {
	if note := (stage.Reason{Message: fmt.Sprintf(format, args...), Location: at}); !slices.Contains(e.Notes, note) {
		e.Notes = append(e.Notes, note)
	}
}

func (e *Estate) noteLinks(root project.Root) {
	for _, link := range e.Links(root) {
		switch at := finding.At(link.At); {
		case len(link.Rivals) > 0:
			e.note(
				at,
				"`%s` may read the state of %s, so it orders nothing",
				link.Address,
				prose.JoinCodes(link.Rivals, "or"),
			)
		case !link.Complete:
			e.note(
				at,
				"no root here is known to write the state that `%s` reads, so it is taken to exist",
				link.Address,
			)
		case link.OtherWorkspace:
			e.note(
				at,
				"`%s` reads a workspace of `%s` that no environment in the settings names",
				link.Address,
				link.Needs[0].Earlier.Root,
			)
		}
	}
	for _, need := range e.AllNeeds(root) {
		if !e.Has(project.RootOf(need.Earlier)) {
			e.note(
				finding.At(need.Why.At),
				"%s, which is not among these roots and is taken to be applied",
				project.Describe(need),
			)
		}
	}
}
