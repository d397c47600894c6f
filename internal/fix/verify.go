package fix

import (
	"fmt"
	"slices"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
)

// identity tells findings apart across edits, which move their locations.
type identity struct {
	rule, address, message string
	severity               finding.Severity
}

func identify(f finding.Finding) identity { return identity{f.Rule, f.Address, f.Message, f.Severity} }

// objectionTo says what is wrong with some fixes, given the results without and with them, or returns "".
func objectionTo(attempts []Attempt, before, after *check.Result) string {
	if broken := breakage(before, after); broken != "" {
		return broken
	}
	// What the fixes did not set out to mend may stay, even if its wording changes.
	others := slices.Clone(before.Findings)
	for _, attempt := range attempts {
		others, _ = take(others, func(f finding.Finding) bool { return identify(f) == identify(attempt.Finding) })
	}
	for _, f := range unmatched(after.Findings, others) {
		if slices.ContainsFunc(attempts, func(a Attempt) bool { return continues(f, a.Finding) }) {
			return "the finding would remain"
		}
		if f.Severity == finding.Error && !wasOutOfSight(f, before) {
			return fmt.Sprintf("it would cause a new `%s` error: %s", f.Rule, f.Message)
		}
	}
	return ""
}

// breakage says why an engine would refuse the configuration that it took before, or returns "".
func breakage(before, after *check.Result) string {
	if after.Err != nil {
		return "the configuration would no longer load: " + check.Problems(after.Err)[0].Message
	}
	// A file that is linked into another directory finds other blocks there.
	earlier := danglingOrders(before.Analysis.Config)
	for _, address := range danglingOrders(after.Analysis.Config) {
		if !slices.Contains(earlier, address) {
			return fmt.Sprintf("`depends_on` would name `%s`, which is not declared", address)
		}
	}
	return ""
}

// danglingOrders returns the resources and calls that some depends_on names, and that do not exist.
func danglingOrders(cfg *config.Config) (addresses []string) {
	for _, module := range cfg.Modules {
		var lists []*config.AddressList
		for _, resource := range module.Resources.All() {
			lists = append(lists, resource.DependsOn)
		}
		for _, call := range module.Calls.All() {
			lists = append(lists, call.DependsOn)
		}
		for _, list := range slices.DeleteFunc(lists, func(list *config.AddressList) bool { return list == nil }) {
			for _, entry := range config.Traversals(list.Expr) {
				switch named := config.ParseReference(entry); {
				case named.Kind == config.ToResource && module.Resources.Get(named.Name) == nil:
					addresses = append(addresses, module.Address(named.Name))
				case named.Kind == config.ToModule && module.Calls.Get(named.Name) == nil:
					addresses = append(addresses, module.Address("module."+named.Name))
				}
			}
		}
	}
	return addresses
}

// continues reports whether a finding is an earlier one still, and no graver.
func continues(f, earlier finding.Finding) bool {
	return f.Rule == earlier.Rule && f.Address == earlier.Address && f.Severity == earlier.Severity
}

// unmatched returns the findings that are left when each earlier one accounts for one of them.
func unmatched(findings, earlier []finding.Finding) []finding.Finding {
	findings = slices.Clone(findings)
	equal := func(f, e finding.Finding) bool { return identify(f) == identify(e) }
	// One finding can stand for several blocks. Its address is that of the first, which a fix may mend.
	sameCause := func(f, e finding.Finding) bool {
		return f.Rule == e.Rule && f.Severity == e.Severity && f.Message == e.Message
	}
	for _, matches := range []func(f, e finding.Finding) bool{equal, sameCause, continues} {
		findings = slices.DeleteFunc(findings, func(f finding.Finding) (found bool) {
			earlier, found = take(earlier, func(e finding.Finding) bool { return matches(f, e) })
			return found
		})
	}
	return findings
}

// take removes the first finding that is wanted.
func take(findings []finding.Finding, wanted func(finding.Finding) bool) ([]finding.Finding, bool) {
	if i := slices.IndexFunc(findings, wanted); i >= 0 {
		return slices.Delete(findings, i, i+1), true
	}
	return findings, false
}

// wasOutOfSight reports whether an error is in a block that could not be evaluated before, because it
// waits for a cycle or for a block whose instances were not known. A fix uncovers such an error, and
// does not cause it.
func wasOutOfSight(f finding.Finding, before *check.Result) bool {
	if f.Traits.FromText {
		return false
	}
	g := before.Analysis.Graph
	var stops []*graph.Node
	for _, earlier := range before.Findings {
		if earlier.Traits.HidesDependents {
			stops = append(stops, nodesAt(g, earlier.Subject)...)
		}
	}
	return slices.ContainsFunc(nodesAt(g, f.Subject), func(n *graph.Node) bool {
		return g.Blocked(n) || slices.ContainsFunc(g.Users(n), g.Blocked) ||
			slices.ContainsFunc(stops, func(stop *graph.Node) bool { return g.Reaches(n, stop) })
	})
}

// nodesAt returns the nodes of a block, where a module call counts by its start.
func nodesAt(g *graph.Graph, subject finding.Subject) []*graph.Node {
	var nodes []*graph.Node
	for _, n := range g.Nodes {
		if n.Kind != graph.Close && n.Subject() == subject {
			nodes = append(nodes, n)
		}
	}
	return nodes
}
