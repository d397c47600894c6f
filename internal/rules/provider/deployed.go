package provider

import (
	"fmt"
	"slices"
	"strings"

	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/rule"
	"firstapply/internal/state"
	"firstapply/internal/trace"
)

// failedRefresh is a provider whose settings this run does not know, although it has objects to refresh.
type failedRefresh struct {
	providerCheck
	eval.Verdict[*unconfigured]
}

// failedRefresh returns nil for a first run, and where nothing deployed needs the settings.
func (c providerCheck) failedRefresh() *failedRefresh {
	if c.Plan.Deployment() == nil {
		return nil
	}
	verdict := c.judge(c.refreshesThrough)
	if verdict.Outcome < eval.MayFail {
		return nil
	}
	return &failedRefresh{c, verdict}
}

// refreshesThrough asks whether any object that exists is refreshed through the settings.
func (c providerCheck) refreshesThrough(lacking *unconfigured) eval.Outcome {
	assumed, outcome := c.Plan.Deployment().Snapshot == nil, eval.Passes
	for _, instance := range append(c.instancesUsing(lacking.instance), c.removedUsing()...) {
		resource, object := instance.Node.Resource, instance.Object()
		if resource.Mode != config.Managed || c.facts.Offline(resource.Mode, resource.Type) || object == nil && !assumed {
			continue
		}
		if outcome = max(outcome, eval.MayFail); instance.Certain() {
			outcome = eval.Fails
		}
		if lacking.uses == nil {
			lacking.uses = []providerUse{{node: instance.Node}}
		}
		if object != nil {
			lacking.objects = append(lacking.objects, object)
		}
	}
	for _, object := range orphans(c.Analysis) {
		if c.manages(object) && !state.Forgotten(c.Config, object.Address) {
			outcome, lacking.objects = eval.Fails, append(lacking.objects, object)
		}
	}
	return outcome
}

// removedUsing returns the instances that count or for_each has dropped. They are refreshed all the same.
func (c providerCheck) removedUsing() []*eval.Instance {
	var removed []*eval.Instance
	for _, user := range c.Graph.Users(c.node) {
		if user.Kind == graph.Resource && c.node.Provider.ForEach == nil {
			for _, module := range c.Plan.ModuleInstances(user.Module) {
				removed = append(removed, module.Removed(user.Resource)...)
			}
		}
	}
	return removed
}

// manages reports whether the state ties an object to this provider block.
func (c providerCheck) manages(object *state.Object) bool {
	provider, block := object.Provider, c.node.Provider
	if !sameProvider(provider.Source, block.Source) || block.ForEach != nil {
		return false
	}
	if provider.Known {
		return modulePath(provider.Calls) == c.node.Module.Path && provider.Alias == block.Alias
	}
	return !slices.ContainsFunc(c.Graph.Nodes, func(other *graph.Node) bool {
		return other != c.node && other.Provider != nil && other.Provider.Source == block.Source
	}) && block.Alias == "" && c.node.Module.Parent == nil
}

// stopsPlan reports whether the refresh is known to fail. Other providers carry on, with the wrong server.
func (l *failedRefresh) stopsPlan() bool {
	return l != nil && l.facts.ReadsFail && !l.facts.RefreshPasses && l.Plan.Deployment().Plan() == nil &&
		slices.ContainsFunc(l.Evidence.unknown, func(s unknownSetting) bool { return l.facts.Decisive(s.Path) })
}

// sourceHasLeft reports whether the plan stops because the source of the settings is not in the state.
func (l *failedRefresh) sourceHasLeft() bool {
	if !l.stopsPlan() {
		return false
	}
	source := l.Evidence.unknown[0].origin.Path()[0]
	return source.Change != nil && source.Change.Action == state.Create
}

// start returns the finding without its message and help, and the words for what is refreshed.
func (l *failedRefresh) start() (found finding.Finding, history trace.History, refreshed string) {
	lacking := l.Evidence
	found, history = l.settingFinding(lacking)
	if l.stopsPlan() && l.Outcome == eval.Fails {
		found.Severity = finding.Error
	}
	if len(lacking.uses) > 0 {
		user := lacking.uses[0].node
		refreshed = "`" + user.Address() + "`"
		found.Trace = append(found.Trace, trace.UseStep(user, "exists, and is refreshed through the provider"))
	}
	if len(lacking.objects) > 0 {
		refreshed = someOf(blockAddresses(lacking.objects))
	}
	return found, history, refreshed
}

func (l *failedRefresh) opening() string {
	if !l.stopsPlan() {
		return "this run loses its server"
	}
	return rule.OutlookOf(l.Verdict).String()
}

// finding reports settings that are unknown because their source is replaced or read again.
func (l *failedRefresh) finding() finding.Finding {
	found, history, refreshed := l.start()
	setting := l.Evidence.unknown[0]
	refreshes := l.title() + " must refresh " + refreshed
	provider := finding.Clause{Text: refreshes + ", but", Short: l.title(), Apart: refreshes}
	found.Say(append([]finding.Clause{finding.Words("%s: ", l.opening()), provider}, l.takes(setting.Setting, history)...)...)
	if effect := l.facts.Effect(setting.Path); effect != "" {
		found.Append(finding.Detail("; ", effect))
	}
	found.Help = strings.Join(append(sourceAdvice(history), l.splitAdvice(&found)), "\nor ")
	return found
}

// departedSource reports settings that are unknown because their source is no longer in the state.
func (l *failedRefresh) departedSource() finding.Finding {
	found, history, refreshed := l.start()
	source, command := history.Path[0].Instance, l.Config.Engine.Kind
	means := "a `moved` or an `import` block"
	if !l.Config.Engine.Has(engine.Imports) {
		means = fmt.Sprintf("`%[1]s state mv` or `%[1]s import`", command)
	}
	takes := fmt.Sprintf("%s takes `%s`", l.title(), l.settingName(l.Evidence.unknown[0].Setting))
	found.Say(finding.Words("%s: the state holds %s, but not ", l.opening(), refreshed), trace.Name(source.Node),
		finding.Clause{Text: ", from which " + takes, Apart: takes + " from `" + source.Node.Address() + "`"})
	found.Help = fmt.Sprintf(
		"if `%[1]s` still exists, bring it back into the state with %[3]s, and plan again\n"+
			"or, if it is gone and the objects with it, drop them from the state, and then apply:%[2]s",
		source.Node.Address(), found.Offer(stateRemoval(l.Config, l.Evidence.objects)), means)
	return found
}
