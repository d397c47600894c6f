package sequence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/order"
	"firstapply/internal/paths"
	"firstapply/internal/project"
	"firstapply/internal/prose"
	"firstapply/internal/rules"
	"firstapply/internal/stage"
)

// Sequence is the runs of the engine that bring an estate up, or take it down.
type Sequence struct {
	Destroy bool
	// Deployed is true where the runs start from a state or a revision, and not from nothing.
	Deployed bool
	// Steps is in the order of the waves. It is empty if there are Obstacles.
	Steps []Step
	// Obstacles says why no sequence exists, and Notes what it rests on.
	Obstacles, Notes []stage.Reason
}

// Step is one run. The steps of a wave can run side by side, and waves count from 1.
type Step struct {
	Wave int
	*Run
	stage.Step
}

// Run says how the engine is run in a root.
type Run struct {
	project.Root
	Program string
	// Workspace is empty for the default one.
	Workspace string
	// VarFiles and BackendFiles are relative to the root. Variables names those that `--var` sets.
	VarFiles, BackendFiles, Variables []string
}

// Command returns the step for a shell in the root's directory, without the values of `--var`.
func (s Step) Command(verb string) finding.Command {
	command := s.Step.Command(s.Program + " " + verb)
	for _, file := range s.VarFiles {
		command.Arguments = append(command.Arguments, finding.Argument{Flag: "-var-file=", Value: file})
	}
	return command
}

// Verb returns the engine's command for each step.
func (s *Sequence) Verb() string {
	if s.Destroy {
		return "destroy"
	}
	return "apply"
}

// Of returns the sequence of an estate.
func Of(e *Estate, destroy bool) (*Sequence, error) {
	inner := make([]stage.Sequence, len(e.Roots))
	err := e.each(func(i int) error {
		if a := e.Roots[i].Analysis; destroy {
			inner[i] = rules.DestroySequence(a)
		} else {
			inner[i] = rules.Sequence(a)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	s := &Sequence{Destroy: destroy}
	steps := map[project.Root][]Step{}
	for i, root := range e.Roots {
		s.Deployed = s.Deployed || root.Plan.Deployment() != nil
		s.addObstacles(e, root, inner[i])
		run := e.runOf(root)
		for _, step := range inner[i].Steps {
			step.Because = e.relocated(root.Root, step.Because)
			steps[root.Root] = append(steps[root.Root], Step{Run: run, Step: step})
		}
	}
	for _, ring := range e.Rings() {
		// Roots that are deployed have each other's state already.
		if reason := ringReason(ring); s.Deployed && !destroy {
			e.note(reason.Location, "%s, so the order among them is arbitrary", reason.Message)
		} else {
			s.Obstacles = append(s.Obstacles, reason)
		}
	}
	e.noteUnread()
	if s.Notes = e.Notes; len(s.Obstacles) == 0 {
		s.Steps = newWaves(e, steps, destroy).all()
	}
	return s, nil
}

func (s *Sequence) addObstacles(e *Estate, root project.Loaded, inner stage.Sequence) {
	obstacles := e.relocated(root.Root, inner.Obstacles)
	if inner.TooLong {
		obstacles = append(
			obstacles,
			stage.Reason{
				Message:  "the root needs more steps than we search for",
				Location: finding.Location{File: root.Dir},
			},
		)
	}
	if !s.Destroy {
		for _, f := range rules.RunBetween(e.Project, root.Root).Findings {
			if f.Severity == finding.Error && f.Traits.FromText {
				obstacles = append(obstacles, stage.Reason{Message: f.Message, Location: f.Location})
			}
		}
	}
	for _, obstacle := range obstacles {
		if !slices.Contains(s.Obstacles, obstacle) {
			s.Obstacles = append(s.Obstacles, obstacle)
		}
	}
	for _, doubt := range e.relocated(root.Root, inner.Doubts) {
		e.note(doubt.Location, "%s; if so, it takes another step", doubt.Message)
	}
}

// noteUnread has one note for all the roots that could not be read in full.
func (e *Estate) noteUnread() {
	var dirs []string
	for _, root := range e.Roots {
		if len(root.Config.Unchecked) > 0 && !slices.Contains(dirs, root.Dir) {
			dirs = append(dirs, root.Dir)
		}
	}
	if len(dirs) == 0 {
		return
	}
	which := "this root"
	if len(dirs) > 1 {
		which += " and " + prose.Count(len(dirs)-1, "other")
	}
	e.note(finding.Location{File: dirs[0]},
		"parts of %s could not be read, and may take more steps; `firstapply check` lists them", which)
}

// relocated moves reasons out of the files that Terragrunt generates.
func (e *Estate) relocated(root project.Root, reasons []stage.Reason) []stage.Reason {
	if unit := e.Units.Unit(root.Dir); unit != nil {
		for i := range reasons {
			reasons[i].Location = unit.Origin(reasons[i].Location)
		}
	}
	return reasons
}

func ringReason(ring []order.Need) stage.Reason {
	var clauses []string
	for _, need := range ring {
		clauses = append(clauses, project.Describe(need))
	}
	return stage.Reason{
		Message:  fmt.Sprintf("ring of roots: %s", strings.Join(clauses, "; ")),
		Location: finding.At(ring[0].Why.At),
	}
}

func (e *Estate) runOf(root project.Loaded) *Run {
	cfg, state := root.Config, e.State(root.Root)
	run := &Run{Root: root.Root, Program: cfg.Program(), Variables: e.checker.SetVariables(root.Analysis)}
	// A workspace that we do not know is left to the unit.
	if cfg.Workspace != config.DefaultWorkspace && (!cfg.Terragrunt || cfg.Workspace == state.Workspace) {
		run.Workspace = cfg.Workspace
	}
	fromRoot := func(files []string) (names []string) {
		for _, file := range files {
			names = append(names, paths.Relative(paths.Real(cfg.FS, root.Dir), paths.Real(cfg.FS, file)))
		}
		return names
	}
	// Terragrunt passes a unit's files itself.
	if !cfg.Terragrunt {
		run.VarFiles, run.BackendFiles = fromRoot(cfg.PassedFiles), fromRoot(state.Files)
	}
	if state.Unsettled {
		e.note(
			finding.At(state.Block.Header),
			"the backend is partial: name its files with `backend_config` in the settings, or run `init` first",
		)
	}
	return run
}

// waves gives each step the earliest wave that the needs between roots allow.
type waves struct {
	steps map[project.Root][]Step
	// awaited holds, for each root, the needs whose other end goes first.
	awaited map[project.Root][]order.Need
	destroy bool
	last    map[project.Root]int
}

func newWaves(e *Estate, steps map[project.Root][]Step, destroy bool) *waves {
	w := &waves{steps: steps, awaited: map[project.Root][]order.Need{}, destroy: destroy, last: map[project.Root]int{}}
	// A root that is not among the estate's has no steps, but still orders those on either side of it.
	var queue []project.Root
	for _, root := range e.Roots {
		queue = append(queue, root.Root)
	}
	for seen := map[project.Root]bool{}; len(queue) > 0 && len(e.Roots) > 1; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		for _, need := range e.AllNeeds(queue[0]) {
			second, _ := w.ends(need)
			w.awaited[second], queue = append(w.awaited[second], need), append(queue, project.RootOf(need.Earlier))
		}
	}
	for _, root := range e.Roots {
		w.place(root.Root)
	}
	return w
}

// ends returns the root that goes second, and the one that goes first.
func (w *waves) ends(need order.Need) (second, first project.Root) {
	if w.destroy {
		return project.RootOf(need.Earlier), project.RootOf(need.Later)
	}
	return project.RootOf(need.Later), project.RootOf(need.Earlier)
}

// place returns the wave of a root's last step.
func (w *waves) place(root project.Root) int {
	if last, placed := w.last[root]; placed {
		return last
	}
	w.last[root] = 0 // A ring comes back to this.
	wave, steps := 0, w.steps[root]
	told := map[project.Root]bool{}
	for _, need := range w.awaited[root] {
		_, first := w.ends(need)
		after := w.place(first)
		if wave = max(wave, after); after > 0 && len(steps) > 0 && !told[first] {
			told[first] = true
			steps[0].Because = append(
				steps[0].Because,
				stage.Reason{Message: project.Describe(need), Location: finding.At(need.Why.At)},
			)
		}
	}
	for i := range steps {
		wave++
		steps[i].Wave = wave
	}
	w.last[root] = wave
	return wave
}

func (w *waves) all() (all []Step) {
	for _, steps := range w.steps {
		all = append(all, steps...)
	}
	slices.SortFunc(all, func(a, b Step) int {
		return cmp.Or(cmp.Compare(a.Wave, b.Wave), cmp.Compare(a.Dir, b.Dir), cmp.Compare(a.Environment, b.Environment))
	})
	return all
}
