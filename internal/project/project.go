// Package project holds many roots and the needs between them: those that Terragrunt states, the states that
// one root reads of another, and the objects that one looks up and another creates.
package project

import (
	"sync"

	"firstapply/internal/analysis"
	"firstapply/internal/backend"
	"firstapply/internal/config"
	"firstapply/internal/order"
	"firstapply/internal/terragrunt"
)

// Root is a directory in one of its environments, or in none.
type Root struct{ Dir, Environment string }

// RootOf returns the root at one end of a need between roots.
func RootOf(s order.Subject) Root { return Root{s.Root, s.Environment} }

func (r Root) subject() order.Subject { return order.Subject{Root: r.Dir, Environment: r.Environment} }

// String names the root for a reader.
func (r Root) String() string {
	if r.Environment == "" {
		return r.Dir
	}
	return r.Dir + " (" + r.Environment + ")"
}

// Source finds and loads roots. What cannot be read it leaves out, since checking that root says why.
type Source interface {
	// Around returns the roots that may write a state which a root reads, in groups. A later group
	// counts only if the earlier ones have no such root.
	Around(dir string) []func() []Root
	// In returns the roots of a directory: one for each of its environments.
	In(dir string) []Root
	Analysis(Root) *analysis.Analysis
	// Module returns the root module, or nil unless all of it can be read.
	Module(Root) *config.Module
	// State says where a root keeps its state, without loading more than it must.
	State(Root) State
	// Mentions reports whether the text of a root's own files, or of those below it, may hold a word.
	Mentions(dir, word string) bool
}

// State is what is known of a root's backend.
type State struct {
	// Backends holds the one backend, or for a partial one what each of its files makes of it.
	Backends  []backend.Backend
	Workspace string
	// Files holds the files for -backend-config, where we know which. Unsettled means that it needs some, and
	// that we do not.
	Files     []string
	Unsettled bool
	// Block is nil for a root without a backend of its own.
	Block *config.Backend
}

// Project finds the roots around those that are being checked, on demand. It is safe for concurrent use.
type Project struct {
	Units *terragrunt.Reader
	Source

	states     memo[Root, State]
	links      memo[Root, []Link]
	modules    memo[Root, *config.Module]
	workspaces memo[Root, []backend.Workspace]
}

// memo computes the value of each key once.
type memo[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]func() V
}

func (m *memo[K, V]) get(key K, compute func(K) V) V {
	m.mutex.Lock()
	if m.values == nil {
		m.values = map[K]func() V{}
	}
	if m.values[key] == nil {
		m.values[key] = sync.OnceValue(func() V { return compute(key) })
	}
	value := m.values[key]
	m.mutex.Unlock()
	return value()
}

// State says where a root keeps its state.
func (p *Project) State(root Root) State { return p.states.get(root, p.Source.State) }

// Module returns a root's module, or nil unless all of it can be read.
func (p *Project) Module(root Root) *config.Module { return p.modules.get(root, p.Source.Module) }

// Stated returns the needs of a Terragrunt unit.
func (p *Project) Stated(root Root) []order.Need {
	if unit := p.Units.Unit(root.Dir); unit != nil {
		return unit.Waits()
	}
	return nil
}

// Needs returns what a root waits for: the units that it names, and the roots whose state it reads.
func (p *Project) Needs(root Root) []order.Need {
	var needs []order.Need
	for _, need := range p.Stated(root) {
		for _, earlier := range alongside(root, p.In(need.Earlier.Root)) {
			need.Later, need.Earlier = root.subject(), earlier.subject()
			needs = append(needs, need)
		}
	}
	for _, link := range p.Links(root) {
		needs = append(needs, link.Needs...)
	}
	return needs
}

// alongside narrows some environments of one directory to that of a root, if it is among them.
func alongside(root Root, others []Root) []Root {
	for _, other := range others {
		if other.Environment == root.Environment {
			return []Root{other}
		}
	}
	return others
}

// Address names the block behind a need between roots.
func Address(need order.Need) string {
	switch {
	case need.Why.Link != order.Stated:
		return need.Why.Block
	case need.Why.Block == "":
		return "dependencies"
	}
	return "dependency." + need.Why.Block
}

// Describe says in a clause why one root waits for another.
func Describe(need order.Need) string {
	later, earlier := "`"+RootOf(need.Later).String()+"`", "`"+RootOf(need.Earlier).String()+"`"
	switch need.Why.Link {
	case order.Stated:
		return later + " waits for " + earlier
	case order.Read:
		return later + " reads the state of " + earlier
	case order.Stored:
		return later + " keeps its state in `" + need.Why.Creator + "` of " + earlier
	}
	return later + " looks up `" + need.Why.Creator + "` of " + earlier
}
