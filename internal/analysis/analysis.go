// Package analysis holds what every rule and command reads about one root: its configuration, its graph
// and its predicted plan, and the results that several of them share.
package analysis

import (
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/eval"
	"firstapply/internal/graph"
	"firstapply/internal/state"
)

// Analysis is one root, in one run. Like its Plan, it is not safe for concurrent use.
type Analysis struct {
	Config  *config.Config
	Graph   *graph.Graph
	Plan    *eval.Plan
	Catalog *catalog.Catalog
	Editor  *edit.Editor

	// shared holds the *T of each Shared[T] that was asked for. The types differ, hence `any`.
	shared map[*key]any
}

// New prepares a run that starts from a deployment, or from nothing if that is nil. It evaluates nothing yet.
func New(cfg *config.Config, facts *catalog.Catalog, deployment *state.Deployment) *Analysis {
	g := graph.Build(cfg)
	plan := eval.New(cfg, g, facts).From(deployment)
	return &Analysis{Config: cfg, Graph: g, Plan: plan, Catalog: facts, Editor: edit.New(cfg)}
}

// With returns the analysis of the same root under another plan.
func (a *Analysis) With(plan *eval.Plan) *Analysis {
	return &Analysis{Config: a.Config, Graph: a.Graph, Plan: plan, Catalog: a.Catalog, Editor: a.Editor}
}

// FromNothing returns the analysis of the root's first run, which may be this one.
func (a *Analysis) FromNothing() *Analysis { return fromNothing(a) }

var fromNothing = Shared(func(a *Analysis) *Analysis {
	if a.Plan.Deployment() == nil {
		return a
	}
	return a.With(a.Plan.FirstRun())
})

// key tells one shared result from another by its address, so it must not be empty.
type key struct{ _ byte }

// Shared returns a function that computes a result once for each analysis, however many ask for it.
// Its callers must not change the result.
func Shared[T any](compute func(*Analysis) T) func(*Analysis) T {
	own := new(key)
	return func(a *Analysis) T {
		if result, done := a.shared[own].(*T); done {
			return *result
		}
		result := compute(a)
		if a.shared == nil {
			a.shared = map[*key]any{}
		}
		a.shared[own] = &result
		return result
	}
}
