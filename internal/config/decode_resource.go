package config

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/addr"
	"firstapply/internal/engine"
)

func (d decoder) resource(block *hclsyntax.Block) *Resource {
	r := &Resource{
		Span: spanOf(block), Mode: Mode(block.Type), Type: block.Labels[0], Name: block.Labels[1],
		Address:    block.Labels[0] + "." + block.Labels[1],
		Repetition: d.repetition(block),
		Provider:   d.providerOf(block),
		DependsOn:  d.addressList(argument(block, "depends_on")),
	}
	meta := []string{"count", "for_each", "provider", "depends_on"}
	if r.Mode == Managed {
		r.Body = d.body(block, meta, "lifecycle", "connection", "provisioner")
		r.Connection = d.connection(block)
		for _, provisioner := range blocksOf(block, "provisioner") {
			r.Provisioners = append(r.Provisioners, d.provisioner(provisioner))
		}
	} else {
		r.Address = block.Type + "." + r.Address
		r.Body = d.body(block, meta, "lifecycle")
	}
	for _, lifecycle := range blocksOf(block, "lifecycle") {
		d.lifecycle(r, lifecycle)
	}
	declare(d, &d.contents.Resources, "", r.Address, r)
	return r
}

func (d decoder) repetition(block *hclsyntax.Block) Repetition {
	r := Repetition{Count: argument(block, "count"), ForEach: argument(block, "for_each")}
	for _, lifecycle := range blocksOf(block, "lifecycle") {
		enabled := argument(lifecycle, "enabled")
		if enabled != nil && d.supports(engine.Enabled, enabled.NameRange, "`enabled` in a `lifecycle` block") {
			r.Enabled = enabled
		} else if enabled != nil {
			r.Foreign = enabled
		}
	}
	first := r.Repeater()
	for _, other := range []*Argument{r.ForEach, r.Enabled} {
		if other != nil && other != first {
			d.fail(other.NameRange, fmt.Sprintf("a block cannot have both `%s` and `%s`", first.Name, other.Name), "remove one")
		}
	}
	return r
}

// providerOf returns the provider of a block whose first label is a provider's type.
func (d decoder) providerOf(block *hclsyntax.Block) ProviderReference {
	if given := argument(block, "provider"); given != nil {
		return d.providerReference(given.Expr)
	}
	local, _, _ := strings.Cut(block.Labels[0], "_")
	return ProviderReference{ProviderName: ProviderName{Local: local}, Source: d.contents.SourceOf(local)}
}

func (d decoder) lifecycle(r *Resource, block *hclsyntax.Block) {
	d.onlyBlocks(block, "precondition", "postcondition", "action_trigger")
	r.Conditions = append(r.Conditions, d.conditions(block, "precondition", "postcondition")...)
	if list := d.addressList(argument(block, "replace_triggered_by")); list != nil {
		r.ReplaceTriggeredBy = list
	}
	if flag(block, "create_before_destroy", false) {
		r.CreateBeforeDestroy = argument(block, "create_before_destroy")
	}
	if flag(block, "prevent_destroy", true) {
		r.PreventDestroy = argument(block, "prevent_destroy")
	}
	if ignored := argument(block, "ignore_changes"); ignored != nil {
		r.IgnoreChanges, r.IgnoreAll = ignoredNames(ignored)
	}
	for _, trigger := range blocksOf(block, "action_trigger") {
		if d.supportsBlock(engine.Actions, trigger) {
			r.Triggers = d.appendTrigger(r.Triggers, trigger)
		}
	}
}

func ignoredNames(ignored *Argument) (names []string, all bool) {
	for _, entry := range elements(ignored) {
		if text, _ := LiteralString(entry); text == "*" {
			return nil, true
		}
		if steps := addr.Split(unquote(entry)); len(steps) > 0 {
			names = append(names, steps[0].Name)
		}
	}
	return names, keyword(ignored) == "all"
}

func (d decoder) appendTrigger(triggers []*ActionTrigger, block *hclsyntax.Block) []*ActionTrigger {
	actions := d.addressList(d.required(block, "actions"))
	if actions == nil {
		return triggers
	}
	trigger := &ActionTrigger{Span: spanOf(block), Actions: actions, Condition: argument(block, "condition")}
	for _, event := range elements(argument(block, "events")) {
		trigger.Events = append(trigger.Events, hcl.ExprAsKeyword(unquote(event)))
	}
	return append(triggers, trigger)
}

func (d decoder) connection(parent *hclsyntax.Block) *Block {
	if blocks := blocksOf(parent, "connection"); len(blocks) > 0 {
		return d.plainBlock(blocks[0])
	}
	return nil
}

func (d decoder) provisioner(block *hclsyntax.Block) *Provisioner {
	return &Provisioner{
		Span:       spanOf(block),
		Body:       d.body(block, []string{"when", "on_failure"}, "connection"),
		Connection: d.connection(block),
		OnDestroy:  keyword(argument(block, "when")) == "destroy",
	}
}

func (d decoder) action(block *hclsyntax.Block) {
	action := &Action{
		Span: spanOf(block), Address: "action." + block.Labels[0] + "." + block.Labels[1],
		Repetition: d.repetition(block), Provider: d.providerOf(block),
	}
	d.onlyBlocks(block, "config")
	for _, config := range blocksOf(block, "config") {
		action.Config = d.plainBody(config.Body)
	}
	declare(d, &d.contents.Actions, "", action.Address, action)
}

func (d decoder) check(block *hclsyntax.Block) {
	if !d.supportsBlock(engine.Checks, block) {
		return
	}
	check := &Check{Span: spanOf(block), Name: block.Labels[0], Assertions: d.conditions(block, "assert")}
	d.onlyBlocks(block, "assert", "data")
	for _, data := range blocksOf(block, "data") {
		if d.hasLabels(data, "TYPE", "NAME") {
			check.Data = d.resource(data)
			check.Data.Check = check
		}
	}
	declare(d, &d.contents.Checks, "check.", check.Name, check)
}
