package eval

import (
	"slices"

	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// SurelyExists reports whether a resource block has an instance in the current sample, whatever the
// lookups return, and without the help of a workspace that nobody has selected.
func (p *Plan) SurelyExists(node *graph.Node) bool {
	exists := false
	look := func() { exists = slices.ContainsFunc(p.Instances(node), (*Instance).Certain) }
	read := p.in(p.sampler.current, look)
	p.frame.add(read)
	if read.readWorkspace && p.config.Workspace == config.DefaultWorkspace && p.deployment == nil {
		return false
	}
	others := p.sampler.neighbours(p.sampler.current, read.choices, false)
	for _, other := range others[:min(len(others), MaxSamples)] {
		if exists {
			p.in(other, look)
		}
	}
	return exists
}

// TestedWorkspaces returns the names that a count or a for_each compares the workspace with, or looks it up among.
func (p *Plan) TestedWorkspaces() []string {
	const name = "terraform.workspace"
	probe, anywhere := p.whatIf(), *p.config
	c, _ := probe.sampler.choice(name, false, fullVariant())
	anywhere.Workspace = probe.sampler.token(name, c)
	probe.config = &anywhere
	for _, required := range probe.Requirements() {
		for _, module := range probe.ModuleInstances(required.Module) {
			required.unknowns(module)
		}
	}
	var names []string
	for _, v := range c.variants {
		if v.text != "" {
			names = append(names, v.text)
		}
	}
	slices.Sort(names)
	return names
}

// Presence says what a count, a for_each or an enabled makes of its block.
type Presence uint8

// The presences.
const (
	Absent Presence = iota
	Present
	// Stopping means that the plan stops at the argument, because it is not known.
	Stopping
)

// PresenceOf returns the last of the presences that a required argument has in any instance of its
// module, in the current sample.
func (p *Plan) PresenceOf(r *Requirement) Presence {
	presence := Absent
	for _, module := range p.ModuleInstances(r.Module) {
		if slices.ContainsFunc(r.unknowns(module), (*Origin).leadsToApply) {
			return Stopping
		}
		if r.block != nil && len(r.block(module).expansion().keys) > 0 {
			presence = Present
		}
	}
	return presence
}
