package graph

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
	"firstapply/internal/engine"
)

// A mention is a reference, or a call of a provider's function, before it is resolved. It depends
// on the text alone, so all calls of a directory share it.
type mention struct {
	reference *config.Reference
	function  *hclsyntax.FunctionCallExpr
	argument  *config.Argument
	kind      EdgeKind
	applyOnly bool
}

// A collector gathers the mentions of one declaration, in the order in which the engines list them.
type collector struct {
	engine   engine.Engine
	mentions []mention
}

// expression collects from expr, which is all or part of argument. The names in bound are iterators.
func (c *collector) expression(kind EdgeKind, argument *config.Argument, expr hclsyntax.Expression, bound []string) {
	if expr == nil {
		return
	}
	for _, traversal := range config.Traversals(expr) {
		if slices.Contains(bound, traversal.RootName()) {
			continue
		}
		if reference := config.ParseReference(traversal); reference.Kind != config.Malformed {
			c.mentions = append(c.mentions, mention{reference: &reference, argument: argument, kind: kind})
		}
	}
	if !c.engine.Has(engine.FunctionsNeedProvider) {
		return
	}
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && strings.HasPrefix(call.Name, "provider::") {
			c.mentions = append(c.mentions, mention{function: call, argument: argument, kind: Function})
		}
		return nil
	})
}

func (c *collector) argument(kind EdgeKind, argument *config.Argument) {
	if argument != nil {
		c.expression(kind, argument, argument.Expr, nil)
	}
}

func (c *collector) addresses(kind EdgeKind, list *config.AddressList) {
	if list == nil {
		return
	}
	for _, entry := range list.Entries {
		c.expression(kind, list.Argument, entry, nil)
	}
}

func (c *collector) body(kind EdgeKind, body *config.Body) {
	body.Walk(func(argument *config.Argument, bound []string) { c.expression(kind, argument, argument.Expr, bound) })
}

func (c *collector) conditions(conditions []*config.Condition) {
	for _, condition := range conditions {
		c.argument(Condition, condition.Test)
		c.argument(Condition, condition.Message)
	}
}

func (c *collector) repetition(r config.Repetition) {
	c.argument(Repetition, r.Count)
	c.argument(Repetition, r.ForEach)
	if c.engine.Has(engine.Enabled) {
		c.argument(Repetition, r.Enabled)
	}
}

// providerKey collects from the instance key of a provider reference in the argument called name.
func (c *collector) providerKey(name string, provider config.ProviderReference) {
	if provider.Key != nil && c.engine.Has(engine.ProviderForEach) {
		c.argument(Repetition, &config.Argument{Name: name, Expr: provider.Key, NameRange: provider.Range, Range: provider.Range})
	}
}

func (c *collector) connection(block *config.Block) {
	if block != nil {
		c.body(Lifecycle, &block.Body)
	}
}

func (c *collector) resource(r *config.Resource) {
	c.addresses(DependsOn, r.DependsOn)
	c.repetition(r.Repetition)
	c.providerKey("provider", r.Provider)
	c.addresses(Lifecycle, r.ReplaceTriggeredBy)
	c.body(Value, &r.Body)
	c.connection(r.Connection)
	for _, provisioner := range r.Provisioners {
		if !provisioner.OnDestroy {
			c.connection(provisioner.Connection)
			c.body(Lifecycle, &provisioner.Body)
		}
	}
	c.conditions(r.Conditions)
	if c.engine.Has(engine.Actions) {
		c.triggers(r.Triggers)
	}
}

func (c *collector) triggers(triggers []*config.ActionTrigger) {
	first := len(c.mentions)
	for _, trigger := range triggers {
		if slices.ContainsFunc(trigger.Events, func(event string) bool { return strings.HasPrefix(event, "before_") }) {
			c.addresses(Lifecycle, trigger.Actions)
			c.argument(Lifecycle, trigger.Condition)
		}
	}
	for i := first; i < len(c.mentions); i++ {
		c.mentions[i].applyOnly = true
	}
}

func (c *collector) output(output *config.Output) {
	c.addresses(DependsOn, output.DependsOn)
	c.argument(Value, output.Value)
	c.conditions(output.Preconditions)
}

// expansion collects what a call waits for before anything in it starts.
func (c *collector) expansion(call *config.Call) {
	c.addresses(DependsOn, call.DependsOn)
	c.repetition(call.Repetition)
	for _, passed := range call.Providers {
		c.providerKey("providers", passed.InParent)
	}
}

func (c *collector) importBlock(block *config.Import) {
	c.argument(Import, block.ID)
	c.argument(Import, block.Identity)
	c.argument(Import, block.ForEach)
	for _, key := range block.Target.Keys {
		c.expression(Import, block.To, key, nil)
	}
}

// declaration collects from the declaration of a node. A variable's value is not part of it.
func (c *collector) declaration(n *Node) {
	switch contents := n.Module.Contents; n.Kind {
	case Resource:
		c.resource(n.Resource)
	case Local:
		c.argument(Value, contents.Locals.Get(n.Name))
	case Variable:
		if c.engine.Has(engine.ValidationReference) {
			c.conditions(contents.Variables.Get(n.Name).Validations)
		}
	case Output:
		c.output(contents.Outputs.Get(n.Name))
	case Provider:
		c.body(Value, &n.Provider.Body)
	case Check:
		c.conditions(contents.Checks.Get(n.Name).Assertions)
	case Action:
		action := contents.Actions.Get(n.Name)
		c.repetition(action.Repetition)
		c.body(Value, &action.Config)
	case Expand:
		c.expansion(n.Call())
	case Close:
		c.body(Value, &n.Call().Body)
	}
}
