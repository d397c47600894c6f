package check

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/analysis"
	"firstapply/internal/backend"
	"firstapply/internal/config"
	"firstapply/internal/discover"
	"firstapply/internal/eval"
	"firstapply/internal/paths"
	"firstapply/internal/project"
	"firstapply/internal/settings"
)

// estate finds and loads the roots around those that are checked. It does nothing until it is asked.
type estate struct {
	// checker has only those options that are meant for every root.
	checker *Checker
	mutex   sync.Mutex
	named   []string
	below   map[string]func() []project.Root
}

func newProject(c *Checker) *project.Project {
	others := *c
	others.options = Options{Load: c.options.Load, Schemas: c.options.Schemas, Download: c.options.Download}
	if !c.options.Load.SharedVariables {
		others.options.Load.Variables = nil
	}
	return &project.Project{
		Units:  c.units,
		Source: &estate{checker: &others, below: map[string]func() []project.Root{}},
	}
}

// Project returns the roots around those that are checked. The given ones are the first in which it looks for
// the writer of a state.
func (c *Checker) Project(dirs []string) *project.Project {
	e := c.project.Source.(*estate)
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if len(dirs) > 1 && e.named == nil {
		e.named = dirs
	}
	return c.project
}

// Around looks among the roots that the user named, and then in the repository. Without one, it looks in the
// working directory, or else beside the root.
func (e *estate) Around(dir string) []func() []project.Root {
	fsys := e.checker.fsys
	resolved := paths.Real(fsys, dir)
	scope, found := paths.Repository(fsys, dir)
	if here := paths.Real(fsys, "."); !found && here != resolved && paths.Within(here, resolved) {
		scope, found = here, true
	}
	wider := e.once("below "+scope, func() []string {
		return (&discover.Finder{FS: fsys, Settings: e.checker.Settings, Units: e.checker.units}).Below(
			paths.Short(scope),
		)
	})
	if !found {
		wider = e.once("beside "+path.Dir(resolved), func() []string { return e.modulesIn(path.Dir(resolved)) })
	}
	return []func() []project.Root{e.once("named", func() []string { return e.named }), wider}
}

func (e *estate) once(key string, find func() []string) func() []project.Root {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.below[key] == nil {
		e.below[key] = sync.OnceValue(func() (roots []project.Root) {
			for _, dir := range find() {
				roots = append(roots, e.In(dir)...)
			}
			return roots
		})
	}
	return e.below[key]
}

// modulesIn returns a directory and those directly in it, as far as they have a configuration.
func (e *estate) modulesIn(parent string) (dirs []string) {
	entries, _ := e.checker.fsys.ReadDir(parent)
	candidates := []string{parent}
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			candidates = append(candidates, path.Join(parent, entry.Name()))
		}
	}
	return slices.DeleteFunc(
		candidates,
		func(dir string) bool { return len(e.configFiles(dir)) == 0 && e.checker.units.Unit(dir) == nil },
	)
}

func (e *estate) configFiles(dir string) (names []string) {
	entries, _ := e.checker.fsys.ReadDir(dir)
	for _, entry := range entries {
		if config.IsConfigFile(entry.Name()) {
			names = append(names, path.Join(dir, entry.Name()))
		}
	}
	return names
}

func (e *estate) In(dir string) []project.Root {
	roots := []project.Root{{Dir: e.checker.nameOf(dir)}}
	for i, name := range e.checker.rootSettings(dir).EnvironmentNames() {
		roots = append(roots[:i], project.Root{Dir: roots[0].Dir, Environment: name})
	}
	return roots
}

// nameOf returns the one name by which a project knows a directory.
func (c *Checker) nameOf(dir string) string {
	if unit := c.units.Unit(dir); unit != nil {
		return unit.Dir
	}
	return paths.Short(paths.Real(c.fsys, dir))
}

// rootSettings leaves a fault in the settings for the check of that root to report.
func (c *Checker) rootSettings(dir string) settings.Root {
	team, err := c.Settings(dir)
	if err != nil {
		return settings.Root{}
	}
	return team.Root(paths.Real(c.fsys, dir))
}

func (e *estate) Analysis(root project.Root) *analysis.Analysis {
	a, _ := e.checker.Load(root)
	return a
}

func (e *estate) Module(root project.Root) *config.Module {
	if e.checker.units.Unit(root.Dir) != nil {
		return e.checker.unitRoot(root.Dir)
	}
	if a := e.Analysis(root); a != nil {
		return a.Config.Root
	}
	return nil
}

func (e *estate) Mentions(dir, word string) bool {
	return slices.ContainsFunc(e.configFiles(dir), func(name string) bool {
		text, _ := e.checker.fsys.ReadFile(name)
		// A local module may have the word, and only loading the root tells.
		return bytes.Contains(text, []byte(word)) || bytes.Contains(text, []byte(`"hashicorp/tfe"`))
	})
}

func (e *estate) State(root project.Root) project.State {
	c := e.checker
	values := c.rootSettings(root.Dir).In(root.Environment)
	own := backend.Backend{
		Kind:     backend.Local,
		Dir:      paths.Real(c.fsys, root.Dir),
		Settings: backend.Settings{},
		FS:       c.fsys,
	}
	state := project.State{Workspace: cmp.Or(values.Workspace, config.DefaultWorkspace)}
	unit := c.units.Unit(root.Dir)
	if unit == nil {
		state.Block = c.loader.ReadBackend(root.Dir)
	} else if unit.Module != "" {
		state.Block = c.loader.WithFS(c.units.WorkDir(unit)).ReadBackend(unit.Module)
	}
	if state.Block != nil {
		own.Kind, own.Settings = state.Block.Type, e.evaluate(root, state.Block.Settings)
	}
	if unit != nil && unit.Backend != "" {
		own.Kind = unit.Backend
		own = withSettings(own, unit.BackendSettings)
	}
	for _, file := range values.BackendFiles {
		name := paths.Short(paths.Join(own.Dir, file.Name))
		own, state.Files = withSettings(own, config.ReadBackendFile(c.fsys, name)), append(state.Files, name)
	}
	state.Backends = []backend.Backend{own}
	if own.IsPartial() && unit == nil && state.Files == nil {
		e.complete(root, &state)
	}
	return state
}

// complete tries the files that may finish a partial backend. It takes the only one, or the one that is
// named after the environment.
func (e *estate) complete(root project.Root, state *project.State) {
	partial, fsys := state.Backends[0], e.checker.fsys
	files := slices.DeleteFunc(config.BackendFiles(fsys, root.Dir), func(name string) bool {
		return maps.Equal(withSettings(partial, config.ReadBackendFile(fsys, name)).Settings, partial.Settings)
	})
	named := slices.DeleteFunc(slices.Clone(files), func(name string) bool {
		words := "-" + strings.Join(eval.Pattern(paths.Relative(root.Dir, name)).Words(), "-") + "-"
		return !strings.Contains(words, "-"+strings.Join(eval.Pattern(root.Environment).Words(), "-")+"-")
	})
	if len(named) > 0 {
		files = named
	}
	for i, name := range files {
		state.Backends = append(state.Backends[:i], withSettings(partial, config.ReadBackendFile(fsys, name)))
	}
	if len(files) == 1 {
		state.Files = files
	}
	// The prefix of gcs may be left out.
	state.Unsettled = len(files) > 1 || len(files) == 0 && (partial.Kind != "gcs" || partial.StoreName() == "")
}

func withSettings(b backend.Backend, texts map[string]string) backend.Backend {
	b.Settings = maps.Clone(b.Settings)
	for name, text := range texts {
		b.Settings[name] = eval.Pattern(text)
	}
	return b
}

// evaluate loads the root only for a setting that refers to something, as OpenTofu allows.
func (e *estate) evaluate(root project.Root, exprs map[string]hclsyntax.Expression) backend.Settings {
	values := backend.Settings{}
	loaded := sync.OnceValue(func() *analysis.Analysis { return e.Analysis(root) })
	for name, expr := range exprs {
		text, isLiteral := config.LiteralString(expr)
		switch {
		case isLiteral:
			values[name] = eval.Pattern(text)
		case len(config.Traversals(expr)) > 0 && loaded() != nil:
			values[name] = loaded().Plan.Pattern(loaded().Plan.Root().Evaluate(expr))
		default:
			values[name] = eval.Wildcard
		}
	}
	return values
}
