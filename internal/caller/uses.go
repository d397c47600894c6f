package caller

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// uses follows an expression back to the parts of the root's inputs that it may read. That decides
// nothing: it says which unknowns are worth passing, and which values are worth trying beside them.
type uses struct {
	*analysis.Analysis
	inputs map[*config.Variable]*shape
	// deciding is false while we follow the count or for_each of a call around the expression.
	deciding bool
	seen     map[visit]bool
	// incomplete is true once we have given up on an expression.
	incomplete bool
	// visits counts the work of all expressions so far.
	visits int
	// onlyTaken is true while we follow nothing but what an argument takes unchanged.
	onlyTaken bool
	// readsResource is true once an expression has led to a resource or a data source.
	readsResource bool
	// types is filled by typesOf.
	types map[config.ProviderSource][]string
}

type visit struct {
	expr   hclsyntax.Expression
	module *config.Module
	usage  usage
}

func newUses(a *analysis.Analysis) *uses {
	return &uses{
		Analysis: a, inputs: map[*config.Variable]*shape{}, seen: map[visit]bool{}, deciding: true,
		types: map[config.ProviderSource][]string{},
	}
}

func (w *uses) shape(input *config.Variable) *shape {
	if w.inputs[input] == nil {
		w.inputs[input] = newShape(input)
	}
	return w.inputs[input]
}

// repetition follows a count, for_each or enabled.
func (w *uses) repetition(module *config.Module, argument *config.Argument) {
	if argument != nil {
		forms := map[string]form{"count": number, "for_each": mapping, "enabled": flag}
		w.follow(argument.Expr, site{module: module}, usage{form: forms[argument.Name]})
	}
}

func (w *uses) reference(traversal hcl.Traversal, at site, u usage) {
	for s := at.symbols; s != nil; s = s.site.symbols {
		if s.name == traversal.RootName() {
			if u = u.below(routeOf(traversal[1:], at.guarded)); s.iterator {
				w.each(s.collection, s.site, u)
			} else {
				w.element(s.collection, s.site, s.isKey, u)
			}
			return
		}
	}
	ref, module := config.ParseReference(traversal), at.module
	u = u.below(routeOf(ref.Rest, at.guarded))
	switch ref.Kind {
	case config.ToVariable:
		w.variable(module, module.Variables.Get(ref.Name), u)
	case config.ToLocal:
		if local := module.Locals.Get(ref.Name); local != nil {
			w.follow(local.Expr, site{module: module}, u)
		}
	case config.ToResource:
		w.resource(w.Graph.Find(module, graph.Resource, ref.Name), u)
	case config.ToModule:
		w.call(module, module.Calls.Get(ref.Name), u)
	case config.ToContext:
		if ref.Name == "each" && at.forEach != nil {
			w.each(at.forEach.Expr, site{module: module}, u)
		}
	}
}

// each follows the key or the value of an element, as the first step of the path says.
func (w *uses) each(collection hclsyntax.Expression, at site, u usage) {
	name := "key"
	if u.path != "" {
		name, _, u.path = u.path.cut()
	}
	w.element(collection, at, name == "key", u)
}

func (w *uses) element(collection hclsyntax.Expression, at site, isKey bool, u usage) {
	switch {
	case !isKey:
		w.follow(collection, at, u.below(toElement))
	case u.taker != nil:
		// The keys of a set are its members.
		w.follow(collection, at, usage{path: toElement, taker: u.taker.asKey()})
	default:
		w.follow(collection, at, usage{})
	}
}

func (w *uses) variable(module *config.Module, variable *config.Variable, u usage) {
	switch {
	case variable == nil:
	case module.Parent == nil:
		w.input(variable, u)
	case module.Call.Body.Argument(variable.Name) != nil:
		expr, at := module.Call.Body.Argument(variable.Name).Expr, site{module: module.Parent, forEach: module.Call.ForEach}
		if declared := newShape(variable).form(); declared > text {
			w.follow(expr, at, usage{form: min(declared, mapping)})
		} else if u.form <= sized && u.path == "" {
			u.form = max(u.form, declared)
		}
		w.follow(expr, at, u)
	}
}

func (w *uses) input(variable *config.Variable, u usage) {
	part := w.shape(variable)
	if u.taker != nil {
		w.noteTaken(part, u)
		return
	}
	for {
		part.used, part.decides = true, part.decides || w.deciding
		if u.path == "" {
			part.wholly = part.wholly || w.deciding
			part.learn(u)
			return
		}
		name, optional, rest := u.path.cut()
		if u.path = rest; name == "" && len(part.declaredNames()) > 0 {
			for _, name := range part.declaredNames() {
				w.input(variable, u.below(part.route()+stepTo(name, true)))
			}
			return
		}
		if part = part.child(name); part == nil {
			return
		}
		part.needed = part.needed || !optional && name != ""
	}
}

func (s *shape) route() route {
	if s.parent == nil {
		return ""
	}
	return s.parent.route() + stepTo(s.name, true)
}

// instance takes the instance key off the path, for a block that has one.
func (u usage) instance(repetition config.Repetition) usage {
	if u.path != "" && (repetition.Count != nil || repetition.ForEach != nil) {
		_, _, u.path = u.path.cut()
	}
	return u
}

func (w *uses) call(module *config.Module, call *config.Call, u usage) {
	if call == nil {
		return
	}
	w.repetition(module, call.Repeater())
	child, wanted := module.Children[call.Name], ""
	if child == nil {
		w.body(&call.Body, site{module: module, forEach: call.ForEach})
		return
	}
	if u = u.instance(call.Repetition); u.path != "" {
		wanted, _, u.path = u.path.cut()
	}
	for _, output := range child.Outputs.All() {
		if output.Value != nil && (wanted == "" || wanted == output.Name) {
			w.follow(output.Value.Expr, site{module: child}, u)
		}
	}
}

func (w *uses) resource(n *graph.Node, u usage) {
	if n == nil {
		return
	}
	w.readsResource = true
	if u.taker != nil {
		// What a block hands on is its own business, and following it for each argument would take long.
		return
	}
	resource, at, name := n.Resource, site{module: n.Module, forEach: n.Resource.ForEach}, ""
	w.repetition(n.Module, resource.Repeater())
	if u = u.instance(resource.Repetition); u.path != "" {
		name, _, u.path = u.path.cut()
	}
	argument, schema := resource.Body.Argument(name), w.Catalog.SchemaOf(n)
	if argument != nil {
		w.follow(argument.Expr, at, u)
	}
	if resource.Mode != config.Managed {
		w.awaited(n)
	} else if argument != nil {
		return
	} else if schema != nil && resource.Provider.Source != config.BuiltIn {
		if field := schema.Field(name); field != nil && field.Derived == nil && field.Nested == nil && field.Type().IsPrimitiveType() {
			return
		}
	}
	w.body(&resource.Body, at)
}

// awaited notes the inputs for which a read waits without using them.
func (w *uses) awaited(data *graph.Node) {
	dependsOn := graph.Along(graph.DependsOn)
	first := data.Awaited(dependsOn)
	if len(data.Resource.Conditions) > 0 {
		first = data.Awaited(graph.InPlan)
	}
	for m := data.Module; m.Parent != nil; m = m.Parent {
		first = append(first, w.Graph.Find(m.Parent, graph.Expand, m.Call.Name).Awaited(dependsOn)...)
	}
	for n := range graph.Upstream(graph.InPlan, first...) {
		if n.Kind == graph.Variable && n.Module.Parent == nil {
			w.input(n.Variable(), usage{})
		}
	}
}

func (w *uses) body(body *config.Body, at site) {
	for _, argument := range body.Arguments {
		w.follow(argument.Expr, at, usage{})
	}
	for _, block := range body.Blocks {
		if block.ForEach != nil {
			w.follow(block.ForEach.Expr, at, usage{form: sized})
		}
		w.body(&block.Body, at.inside(block))
	}
}
