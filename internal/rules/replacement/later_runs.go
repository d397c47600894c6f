package replacement

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/catalog"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order/naming"
)

// mostInstances is how many instances of a block are looked at. They seldom differ in what holds them.
const mostInstances = 8

// inLaterRuns returns the hazards that an edit would meet. Its plan starts from nothing, so that every value
// that a replacement makes anew is unknown and shows where it comes from.
func (f *finder) inLaterRuns() []*hazard {
	var hazards []*hazard
	for _, node := range f.managed {
		facts := factsOf(node.Resource.Type)
		// Only its author can mend a downloaded module.
		if node.Module.Downloaded || facts.Replaced == nil &&
			(facts.UniqueName == nil || node.Resource.CreateBeforeDestroy == nil) {
			continue
		}
		instances := f.Plan.Instances(node)
		for _, instance := range instances[:min(len(instances), mostInstances)] {
			hazards = append(hazards, f.hazardsOf(instance)...)
		}
	}
	slices.SortStableFunc(hazards, func(a, b *hazard) int { return rank(b.severity) - rank(a.severity) })
	return hazards
}

func rank(severity finding.Severity) int {
	return slices.Index([]finding.Severity{finding.Note, finding.Warning, finding.Error}, severity)
}

func (f *finder) hazardsOf(instance *eval.Instance) []*hazard {
	node := instance.Node
	edits, often := f.replacingEdits(instance)
	var hazards []*hazard
	add := func(h *hazard, isLikely bool) {
		if h == nil {
			return
		}
		h.object, h.address, h.typeName, h.instance = instance.Address(), node.Address(), node.Resource.Type, instance
		if h.edit = append(edits, anyEdit)[0]; isLikely {
			h.severity = finding.Warning
		} else {
			h.severity = finding.Note
		}
		hazards = append(hazards, h)
	}
	createsFirst, setsIt := f.Graph.CreatesFirst(node) != nil, node.Resource.CreateBeforeDestroy != nil
	if guard := node.Resource.PreventDestroy; guard != nil {
		if often && instance.Evaluate(guard.Expr).RawEquals(cty.True) {
			add(&hazard{kind: protected}, true)
		}
		return hazards
	}
	if createsFirst && (setsIt || often) && f.hasFixedName(instance, edits) {
		// Whoever writes create_before_destroy expects the object to be replaced.
		add(&hazard{kind: nameTaken}, len(edits) > 0 && !f.hasVersionedName(instance))
	}
	if len(edits) > 0 && !createsFirst {
		h := f.holderOf(instance)
		if h == nil && often {
			h = f.callerOf(instance)
		}
		add(h, often)
	}
	if len(edits) > 0 {
		add(f.attachmentOf(instance), often)
	}
	return hazards
}

// anyEdit stands for an edit of which the catalog has no example.
const anyEdit = "*"

// replacingEdits returns the arguments that the block sets and by which its type is commonly replaced.
func (f *finder) replacingEdits(instance *eval.Instance) (arguments []string, often bool) {
	for _, fact := range factsOf(instance.Node.Resource.Type).Replaced {
		if !naming.Meets(f.Analysis, instance, fact.When) {
			continue
		}
		for _, name := range fact.By {
			if !instance.Ignores(topLevel(name)) && len(f.textsAt(instance, name)) > 0 {
				arguments, often = append(arguments, name), often || fact.Often && !f.isSettled(instance, fact)
			}
		}
	}
	return arguments, often
}

// isSettled reports whether a block spells out a value that is seldom edited, such as a port.
// A module's author cannot tell which edits its callers make.
func (f *finder) isSettled(instance *eval.Instance, fact catalog.Replaced) bool {
	if !fact.Settled || f.Config.AsModule {
		return false
	}
	// A text that only holds an input, such as the environment's name in a description, is not edited either.
	if argument := instance.Node.Resource.Body.Argument(fact.By[0]); argument != nil {
		if _, isText := argument.Expr.(*hclsyntax.TemplateExpr); isText {
			return true
		}
	}
	isRootInput := func(n *graph.Node) bool { return n.Kind == graph.Variable && n.Module.Parent == nil }
	return !slices.ContainsFunc(inputsOf(instance.Node, fact.By[0]), isRootInput)
}

func topLevel(path string) string { return catalog.ParsePath(path)[0] }

// textsAt returns the texts in an argument, in a nested block or at a dotted path.
func (f *finder) textsAt(instance *eval.Instance, path string) []string {
	if topLevel(path) == path {
		return f.Plan.Texts(instance.Argument(path))
	}
	var texts []string
	for _, setting := range instance.Body().Settings(path) {
		texts = append(texts, f.Plan.Texts(setting.Value)...)
	}
	return texts
}

// users returns the instances of a type that wait for an instance's block, and are not replaced with it.
func (f *finder) users(typeName string, instance *eval.Instance) []*eval.Instance {
	waits := func(node *graph.Node) bool { return f.Graph.Reaches(node, instance.Node) }
	return slices.DeleteFunc(f.instancesOf(typeName, waits), func(user *eval.Instance) bool {
		return f.isReplacedWith(user, instance)
	})
}

func (f *finder) isReplacedWith(user, instance *eval.Instance) bool {
	resource := user.Node.Resource
	if list := resource.ReplaceTriggeredBy; list != nil &&
		slices.ContainsFunc(user.Node.Edges, func(edge graph.Edge) bool {
			return edge.Argument == list.Argument && (edge.To == instance.Node || f.Graph.Reaches(edge.To, instance.Node))
		}) {
		return true
	}
	edits := f.Catalog.Edits(resource.Provider.Source, resource.Type)
	comesFromIt := func(source *eval.Origin) bool { return source.Instance == instance }
	return slices.ContainsFunc(user.Body().Leaves(), func(setting eval.Setting) bool {
		origin := eval.CertainOrigin(setting.Value)
		return origin != nil && user.IsReplacedBy(setting, edits) && slices.ContainsFunc(origin.Sources(), comesFromIt)
	})
}

func (f *finder) holderOf(instance *eval.Instance) *hazard {
	typeName := instance.Node.Resource.Type
	for _, holder := range factsOf(typeName).Holders {
		for _, user := range f.users(holder.Type, instance) {
			argument := f.argumentHolding(user.AsApplied(), f.handles(instance.AsApplied(), typeName, holder.Attributes...))
			if argument == "" && !instance.Certain() {
				// We cannot list the instances, so a reference to one yields nothing to compare.
				argument = argumentReading(user.Node, instance.Node)
			}
			if argument != "" {
				return &hazard{kind: held, other: user, argument: argument, holder: holder}
			}
		}
	}
	return nil
}

// callerOf finds the output by which a module that is checked for its callers hands them an object to hold.
func (f *finder) callerOf(instance *eval.Instance) *hazard {
	node := instance.Node
	holders := factsOf(node.Resource.Type).Holders
	if !f.Config.AsModule || len(holders) == 0 || holders[0].Recreate {
		return nil
	}
	for reader := range f.Graph.Downstream(carriesValue, node) {
		if reader.Kind == graph.Output && reader.Module.Parent == nil {
			return &hazard{kind: held, output: reader, holder: holders[0]}
		}
	}
	return nil
}

// argumentReading returns an argument of a block that refers to another block, directly or through locals.
func argumentReading(user, block *graph.Node) string {
	throughLocals := func(edge graph.Edge) bool { return edge.Kind == graph.Value && edge.From.Kind == graph.Local }
	for _, edge := range user.Edges {
		name := user.Resource.Body.NameAround(edge.Range)
		if edge.Kind != graph.Value || name == "" || catalog.OnlyDescribes(name) {
			continue
		}
		for node := range graph.Upstream(throughLocals, edge.To) {
			if node == block {
				return name
			}
		}
	}
	return ""
}

func (f *finder) attachmentOf(instance *eval.Instance) *hazard {
	typeName := instance.Node.Resource.Type
	for _, attached := range factsOf(typeName).Attachments {
		for _, user := range f.users(attached.Type, instance) {
			// A value that the replacement makes unknown shows in the plan.
			isKnown := eval.CertainOrigin(user.Argument(attached.Argument)) == nil
			if isKnown && f.names(user.AsApplied(), attached.Argument, f.handles(instance.AsApplied(), typeName)) {
				return &hazard{kind: detached, other: user, argument: attached.Argument, attached: attached}
			}
		}
	}
	return nil
}
