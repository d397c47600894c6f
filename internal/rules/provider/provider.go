// Package provider reports the provider configurations through which a plan cannot reach its server.
package provider

import (
	"cmp"
	"slices"

	"firstapply/internal/analysis"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/rule"
	"firstapply/internal/state"
)

// UnknownConfig is the rule `unknown-provider-config`.
var UnknownConfig = rule.Rule{
	Name: "unknown-provider-config", Severity: finding.Error,
	Summary: "A provider's settings are not known until apply.",
	Traits:  finding.Traits{MendedBySplit: true},
	InRoot:  unknownProviderConfig,
	Stops:   unknownProviderStops,
}

// providerCheck looks at one provider block.
type providerCheck struct {
	*analysis.Analysis
	node  *graph.Node
	facts *catalog.Connection
}

// unconfigured is one instance of a provider block whose settings the plan lacks, with what needs them.
type unconfigured struct {
	instance *eval.ProviderInstance
	// unknown is in source order.
	unknown []unknownSetting
	// refusal is set where the provider rejects its settings.
	refusal *catalog.Trigger
	// uses holds one entry for each block.
	uses []providerUse
	// objects holds what the state has of them.
	objects []*state.Object
}

type unknownSetting struct {
	eval.Setting
	origin *eval.Origin
}

// providerUse is a block that needs the provider's settings.
type providerUse struct {
	node *graph.Node
	// call is nil where the block needs them in no first plan.
	call *catalog.Trigger
}

// providerChecks returns a check for each provider block that is used and talks to a server.
func providerChecks(a *analysis.Analysis) []providerCheck {
	var checks []providerCheck
	for _, node := range a.Graph.Nodes {
		if node.Kind != graph.Provider || node.Provider == nil || node.Provider.Rejected {
			continue
		}
		c := providerCheck{a, node, a.Catalog.Connection(node.Provider.Source)}
		if !c.facts.Local && (len(a.Graph.Users(node)) > 0 || a.Plan.Deployment() != nil) {
			checks = append(checks, c)
		}
	}
	return checks
}

func unknownProviderConfig(a *analysis.Analysis) rule.Result {
	var result rule.Result
	for _, c := range providerChecks(a) {
		if refresh := c.failedRefresh(); refresh.sourceHasLeft() {
			continue // orphaned-provider reports it
		} else if found, ok := c.gravestFinding(refresh); ok {
			result.Findings = append(result.Findings, found)
		} else if len(a.Graph.Users(c.node)) > 0 {
			result.Unchecked = append(result.Unchecked, c.undecidedSettings()...)
		}
	}
	return result
}

func (c providerCheck) gravestFinding(refresh *failedRefresh) (finding.Finding, bool) {
	if refresh.stopsPlan() {
		return refresh.finding(), true
	}
	// A saved plan has got past whatever could stop it.
	if c.Plan.Deployment().Plan() == nil && len(c.Graph.Users(c.node)) > 0 {
		if verdict := c.judge(c.stopsPlan); verdict.Outcome >= eval.MayFail {
			return c.stoppedPlan(verdict), true
		}
	}
	if refresh != nil {
		return refresh.finding(), true
	}
	if verdict := c.judge(c.leavesHazard); verdict.Evidence != nil {
		return c.hazard(verdict), true
	}
	return finding.Finding{}, false
}

// judge puts a question to each instance of the block that has unknown settings, in every sample.
func (c providerCheck) judge(question func(*unconfigured) eval.Outcome) eval.Verdict[*unconfigured] {
	return eval.Judge(c.Plan, func() (eval.Outcome, *unconfigured) {
		gravest, evidence := eval.Passes, (*unconfigured)(nil)
		for _, instance := range c.Plan.Providers(c.node) {
			lacking := &unconfigured{instance: instance, unknown: c.unknownSettings(instance)}
			if len(lacking.unknown) == 0 {
				continue
			}
			if outcome := question(lacking); outcome > gravest {
				gravest, evidence = outcome, lacking
			}
		}
		return gravest, evidence
	})
}

func (c providerCheck) unknownSettings(provider *eval.ProviderInstance) []unknownSetting {
	var unknown []unknownSetting
	for _, setting := range provider.Body().Leaves() {
		if origin := certainOrigin(setting); origin != nil && !c.facts.Ignores(setting.Path) {
			unknown = append(unknown, unknownSetting{setting, origin})
		}
	}
	return unknown
}

// certainOrigin returns why a setting is surely unknown during the plan, or nil.
func certainOrigin(setting eval.Setting) *eval.Origin {
	for _, origin := range eval.OriginsIn(setting.Value) {
		if origin.Certain() {
			return origin
		}
	}
	return nil
}

// stopsPlan asks whether the first plan needs the settings.
func (c providerCheck) stopsPlan(lacking *unconfigured) eval.Outcome {
	if !slices.ContainsFunc(lacking.unknown, func(s unknownSetting) bool { return c.facts.Decisive(s.Path) }) {
		return eval.Passes
	}
	outcome := c.refusalOutcome(lacking)
	if outcome == eval.Fails {
		return outcome
	}
	var doubtful []providerUse
	for _, instance := range c.instancesUsing(lacking.instance) {
		switch call := c.callOf(instance, lacking.instance); {
		case call == nil:
		case instance.Certain():
			lacking.uses = append(lacking.uses, providerUse{instance.Node, call})
		default:
			doubtful = append(doubtful, providerUse{instance.Node, call})
		}
	}
	switch {
	case len(lacking.uses) > 0:
		outcome, lacking.refusal = eval.Fails, nil
	case len(doubtful) > 0 && lacking.refusal == nil:
		outcome, lacking.uses = eval.MayFail, doubtful
	}
	lacking.uses = slices.CompactFunc(lacking.uses, func(a, b providerUse) bool { return a.node == b.node })
	return outcome
}

// refusalOutcome asks whether the provider rejects its settings, whatever is planned through it.
func (c providerCheck) refusalOutcome(lacking *unconfigured) eval.Outcome {
	outcome := eval.Passes
	for i, refusal := range c.facts.Refusals {
		if byVersion := c.versionOutcome(refusal.Since); byVersion > outcome && c.passesTests(refusal.When, lacking.instance, nil) {
			outcome, lacking.refusal = byVersion, &c.facts.Refusals[i]
		}
	}
	return outcome
}

// callOf returns why planning an instance calls the server, or nil if it does not.
func (c providerCheck) callOf(instance *eval.Instance, provider *eval.ProviderInstance) *catalog.Trigger {
	resource := instance.Node.Resource
	if resource.Mode != config.Managed && !isReadInPlan(instance) {
		return nil
	}
	calls := c.facts.Calls(resource.Mode, resource.Type)
	for i, call := range calls {
		if c.passesTests(call.When, provider, instance) {
			return &calls[i]
		}
	}
	switch {
	case !c.facts.ReadsFail || c.facts.Offline(resource.Mode, resource.Type):
		return nil
	case resource.Mode != config.Managed:
		return &catalog.Trigger{Does: "is read during the plan", Error: c.facts.ReadError}
	case instance.Imported() && instance.Object() == nil:
		return &catalog.Trigger{Does: "is imported during the plan", Advice: "add the `import` block after the first apply"}
	}
	return nil
}

// isReadInPlan leaves out the data source of a check block, whose failure only warns.
func isReadInPlan(instance *eval.Instance) bool {
	return instance.Node.Resource.Check == nil && instance.Reading().When == eval.DuringPlan
}

// leavesHazard asks whether anything is refreshed or read through the settings.
func (c providerCheck) leavesHazard(lacking *unconfigured) eval.Outcome {
	instances := slices.DeleteFunc(c.instancesUsing(lacking.instance), func(instance *eval.Instance) bool {
		resource := instance.Node.Resource
		return c.facts.Offline(resource.Mode, resource.Type) || resource.Mode != config.Managed && !isReadInPlan(instance)
	})
	if len(instances) == 0 {
		return eval.Passes
	}
	// A block that surely has an instance makes the better witness.
	witness := instances[max(0, slices.IndexFunc(instances, (*eval.Instance).Certain))]
	lacking.uses = []providerUse{{node: witness.Node}}
	return eval.Fails
}

func (c providerCheck) instancesUsing(provider *eval.ProviderInstance) []*eval.Instance {
	var instances []*eval.Instance
	for _, user := range c.Graph.Users(c.node) {
		if user.Kind != graph.Resource {
			continue
		}
		for _, instance := range c.Plan.Instances(user) {
			if instance.Provider() == provider {
				instances = append(instances, instance)
			}
		}
	}
	// The finding names the first, and should not change when a block is moved.
	slices.SortStableFunc(instances, func(a, b *eval.Instance) int {
		return cmp.Or(cmp.Compare(a.Node.Module.Path, b.Node.Module.Path), cmp.Compare(a.Node.Name, b.Node.Name))
	})
	return instances
}
