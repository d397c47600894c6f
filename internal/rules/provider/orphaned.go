package provider

import (
	"fmt"
	"slices"
	"strings"

	"firstapply/internal/addr"
	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/rule"
	"firstapply/internal/state"
)

// Orphaned is the rule `orphaned-provider`.
var Orphaned = rule.Rule{
	Name: "orphaned-provider", Severity: finding.Error,
	Summary: "The state holds objects that no provider can reach any more.",
	InRoot:  orphanedProvider,
}

// orphanedProvider reports the objects in the state that no provider can reach any more.
func orphanedProvider(a *analysis.Analysis) rule.Result {
	deployment := a.Plan.Deployment()
	// A saved plan has got past all of this.
	if deployment == nil || deployment.Snapshot == nil || deployment.Plan() != nil {
		return rule.Result{}
	}
	var result rule.Result
	var names []string
	stranded := map[string][]*state.Object{}
	for _, object := range orphans(a) {
		if !object.Provider.Known {
			if module, _ := a.Config.Root.Descend(object.Address.Calls); module == nil && result.Unchecked == nil {
				result.Unchecked = append(result.Unchecked, unnamedProvider(a, object))
			}
		} else if isGone(a.Config, object.Provider) {
			name := providerName(object.Provider)
			if stranded[name] == nil {
				names = append(names, name)
			}
			stranded[name] = append(stranded[name], object)
		}
	}
	for _, name := range names {
		result.Findings = append(result.Findings, deletedConfiguration(a, stranded[name]))
	}
	for _, c := range providerChecks(a) {
		if refresh := c.failedRefresh(); refresh.sourceHasLeft() {
			result.Findings = append(result.Findings, refresh.departedSource())
		}
	}
	return result
}

// orphans returns the managed objects, deposed ones too, whose blocks the configuration no longer has. The
// engine destroys them through the provider configuration that the state names.
func orphans(a *analysis.Analysis) []*state.Object {
	deployment := a.Plan.Deployment()
	return slices.DeleteFunc(slices.Concat(deployment.Objects, deployment.Deposed), func(object *state.Object) bool {
		module, installed := moduleAt(a.Config, object.Address.Calls)
		return object.Data || !installed || module != nil && module.Resources.Get(object.Address.Resource.Name) != nil
	})
}

// moduleAt returns the module at the end of some calls, or nil. Installed is false where we cannot tell.
func moduleAt(cfg *config.Config, calls []addr.Step) (module *config.Module, installed bool) {
	module, nearest := cfg.Root.Descend(calls)
	return module, module != nil || nearest.Calls.Get(calls[nearest.Depth()].Name) == nil
}

func isGone(cfg *config.Config, address state.ProviderAddress) bool {
	module, installed := moduleAt(cfg, address.Calls)
	switch {
	case !installed, len(address.Calls) == 0 && address.Alias == "":
		// The root's default configuration is implied.
		return false
	case module == nil:
		return true
	}
	return !slices.ContainsFunc(module.Providers.All(), func(block *config.Provider) bool {
		return sameProvider(block.Source, address.Source) && block.Alias == address.Alias
	})
}

// sameProvider compares types alone, since the engines follow a provider into another namespace.
func sameProvider(a, b config.ProviderSource) bool { return providerType(a) == providerType(b) }

func providerType(source config.ProviderSource) string {
	return string(source[strings.LastIndexByte(string(source), '/')+1:])
}

func providerName(address state.ProviderAddress) string {
	name := "provider `" + config.ProviderName{Local: providerType(address.Source), Alias: address.Alias}.String() + "`"
	if len(address.Calls) > 0 {
		name += " of `" + modulePath(address.Calls) + "`"
	}
	return name
}

func modulePath(calls []addr.Step) string { return addr.Address{Calls: calls}.Block() }

func deletedConfiguration(a *analysis.Analysis, objects []*state.Object) finding.Finding {
	provider := objects[0].Provider
	restore := "put the provider block back, without the resources"
	if module, _ := moduleAt(a.Config, provider.Calls); module == nil {
		restore = fmt.Sprintf("put `%s` back with only its provider block and what that needs", modulePath(provider.Calls))
	}
	found := finding.Finding{
		Severity: finding.Error,
		Address:  objects[0].Address.Block(),
		Location: finding.At(a.Config.PlaceOfAbsent(provider.Calls)),
		Label:    "the provider block is no longer in this configuration",
	}
	found.Say(finding.Words("the plan will stop with `Provider configuration not present`"), finding.Detail(": ",
		fmt.Sprintf("the state holds %s, made by %s, which is gone", someOf(blockAddresses(objects)), providerName(provider))))
	found.Help = "to destroy the objects: 1. " + restore + "; 2. apply; 3. delete the rest\n" +
		"or, to leave them running or if they are gone already, drop them from the state:" + found.Offer(stateRemoval(a.Config, objects))
	return found
}

// stateRemoval returns the command that drops some objects from the state.
func stateRemoval(cfg *config.Config, objects []*state.Object) finding.Command {
	command := finding.Command{Program: string(cfg.Engine.Kind) + " state rm"}
	for _, block := range blockAddresses(objects) {
		command.Arguments = append(command.Arguments, finding.Argument{Value: block})
	}
	return command
}

func unnamedProvider(a *analysis.Analysis, object *state.Object) finding.Unchecked {
	return finding.Unchecked{
		Reason:   fmt.Sprintf("cannot tell whether the provider configuration of `%s` was deleted with its module: `show -json` does not name it", object.Address.Block()),
		Help:     fmt.Sprintf("pass the output of `%s state pull`", a.Config.Engine.Kind),
		Location: finding.At(a.Config.PlaceOfAbsent(object.Address.Calls)),
	}
}

// blockAddresses returns the addresses that cover some objects, without the resources' own keys.
func blockAddresses(objects []*state.Object) []string {
	var addresses []string
	for _, object := range objects {
		address := object.Address
		address.Resource.Key = ""
		addresses = append(addresses, address.String())
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

func someOf(addresses []string) string {
	if len(addresses) == 1 {
		return "`" + addresses[0] + "`"
	}
	return fmt.Sprintf("`%s` and %d more", addresses[0], len(addresses)-1)
}
