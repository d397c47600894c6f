package provider

import (
	"fmt"
	"slices"
	"strings"

	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order/awaited"
	"firstapply/internal/stage"
	"firstapply/internal/trace"
)

// firstPlanHelp lists the ways to get through the first plan, cheapest first.
func (c providerCheck) firstPlanHelp(found *finding.Finding, lacking *unconfigured, history trace.History) {
	var ways, edits []string
	// Naming the resource in place of its lookup helps later plans, but not the first.
	if lookedUpResource(history.Path[0]) == nil {
		ways = sourceAdvice(history)
	}
	if lacking.refusal != nil {
		edits = append(edits, lacking.refusal.Advice)
	}
	var reads []*graph.Node
	for _, use := range lacking.uses {
		if use.call.Advice != "" && !use.node.Module.Downloaded && !slices.Contains(edits, use.call.Advice) {
			edits = append(edits, use.call.Advice)
		}
		if use.node.Resource.Mode == config.Data {
			reads = append(reads, use.node)
		}
	}
	if sources := c.createdSources(lacking.origins()); len(reads) > 0 && len(sources) > 0 {
		advice := postponeAdvice(reads[0], sources[0])
		if len(reads) < len(lacking.uses) {
			edits = append(edits, advice)
		} else {
			ways, found.Fixes = append(ways, advice), c.postponeReads(reads, sources)
		}
	}
	if len(edits) > 0 {
		ways = append(ways, strings.Join(edits, "; and "))
	}
	if len(awaited.ByValues(c.node, lacking.origins()...)) > 0 {
		ways = append(ways, c.splitAdvice(found))
	}
	found.Help = strings.Join(ways, "\nor ")
}

func (u *unconfigured) origins() (origins []*eval.Origin) {
	for _, setting := range u.unknown {
		origins = append(origins, setting.origin)
	}
	return origins
}

// sourceAdvice says how the value could be known in more plans, where it is not simply new.
func sourceAdvice(history trace.History) []string {
	source := history.Path[0]
	switch _, written := history.DependsOn(); {
	case source.Kind == eval.Impure:
		return []string{fmt.Sprintf("use a value from the configuration, since `%s()` is unknown in every plan", source.Name)}
	case lookedUpResource(source) != nil:
		return []string{fmt.Sprintf("take the settings from `%s` itself, not from a data source, which any change to it postpones", lookedUpResource(source).Address())}
	case written:
		return []string{fmt.Sprintf("remove the `depends_on` that postpones `%s`, if what it reads exists before this run", source.Instance.Node.Address())}
	}
	return nil
}

func (c providerCheck) splitAdvice(found *finding.Finding) string {
	split := finding.Command{Program: "firstapply split", Arguments: []finding.Argument{{Value: c.Config.Root.Dir}, {Flag: "--out ", Value: "stages"}}}
	return "move what uses such a provider to a root of its own, applied after this one, so that every plan knows the settings:" + found.Offer(split)
}

// createdSources returns the resources that must exist before the values are known.
func (c providerCheck) createdSources(origins []*eval.Origin) []*graph.Node {
	var instances []*eval.Instance
	for _, origin := range origins {
		for _, source := range origin.Sources() {
			switch source.Kind {
			case eval.Created:
				instances = append(instances, source.Instance)
			case eval.Postponed:
				instances = append(instances, source.Instance.Awaited()...)
			}
		}
	}
	var nodes []*graph.Node
	for _, instance := range stage.WithoutImplied(c.Analysis, instances) {
		if instance.Node.Resource.Mode == config.Managed && !slices.Contains(nodes, instance.Node) {
			nodes = append(nodes, instance.Node)
		}
	}
	return nodes
}

// callToward returns the call in one module that leads to another. It is nil unless that lies below.
func callToward(from, to *config.Module) *config.Call {
	for ; to != nil; to = to.Parent {
		if to.Parent == from {
			return to.Call
		}
	}
	return nil
}

// nameWithin returns what a module's depends_on must name to wait for a resource, or "" if it cannot.
func nameWithin(module *config.Module, resource *graph.Node) string {
	if resource.Module == module {
		return resource.LocalAddress()
	}
	if call := callToward(module, resource.Module); call != nil {
		return "module." + call.Name
	}
	return ""
}

func postponeAdvice(read, source *graph.Node) string {
	holder, module := read.Address(), read.Module
	for nameWithin(module, source) == "" {
		holder, module = module.Path, module.Parent
	}
	return fmt.Sprintf("postpone each such read until the apply, as here for `%s`:\n  depends_on = [%s]", holder, nameWithin(module, source))
}

// postponeReads returns the fix that puts depends_on on each data source, or nil if one cannot have it.
func (c providerCheck) postponeReads(reads, sources []*graph.Node) []finding.Fix {
	e := c.Editor
	var splices []edit.Splice
	for _, read := range reads {
		var addresses []string
		for _, source := range sources {
			address := nameWithin(read.Module, source)
			if address == "" || read.Module.Downloaded || c.calledTwice(read.Module) || c.callWaitsFor(read, source) {
				return nil
			}
			addresses = append(addresses, address)
		}
		slices.Sort(addresses)
		splices = append(splices, e.AddDependsOn(read.Resource.Span, read.Resource.DependsOn, slices.Compact(addresses)...)...)
	}
	needed := func(read *graph.Node) bool { return awaited.PlanMayNeed(c.Analysis)[read] }
	return e.OrderFix("postpone the reads with `depends_on`", !slices.ContainsFunc(reads, needed), splices...)
}

// calledTwice reports whether an edit to a module would also change another call of it.
func (c providerCheck) calledTwice(module *config.Module) bool {
	return slices.ContainsFunc(c.Config.Modules, func(other *config.Module) bool { return other != module && other.Dir == module.Dir })
}

// callWaitsFor reports whether the call around a source waits for the read, so that depends_on would close a cycle.
func (c providerCheck) callWaitsFor(read, source *graph.Node) bool {
	call := callToward(read.Module, source.Module)
	return call != nil && c.Graph.Reaches(c.Graph.Find(read.Module, graph.Close, call.Name), read)
}
