package race

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
)

// mender works out the help and the fixes that put a user after its creator.
type mender struct {
	*analysis.Analysis
	// calls counts the modules that share a directory.
	calls map[*config.Contents]int
}

func newMender(a *analysis.Analysis) *mender {
	m := &mender{Analysis: a, calls: map[*config.Contents]int{}}
	for _, module := range a.Config.Modules {
		m.calls[module.Contents]++
	}
	return m
}

// race offers the reference where one fits. It offers depends_on too, for when that is unsafe or fails.
func (m *mender) race(group *cause) (help string, fixes []finding.Fix) {
	help, fixes = m.wait(group)
	if group.Why.Reference == nil || len(group.beside) > 0 {
		return help, fixes
	}
	place, ok := m.referencePlace(group)
	if !ok {
		return help, fixes
	}
	// One object must not stand in for a name that each instance picks for itself.
	index := group.Why.Reference.Index
	indexVaries := strings.Contains(index, "each.") || strings.Contains(index, "count.")
	if variesByInstance(place.expr) && !indexVaries {
		return help, fixes
	}
	reference := group.Earlier.Resource.Address + index + "." + group.Why.Reference.Attribute
	written := reference
	if place.whole {
		written = place.name + " = " + reference
	}
	always := m.alwaysNamesCreator(group, place)
	fix := m.Editor.Fix("refer to `"+reference+"`", always && m.sameInEveryPlan(group, place), edit.Replace(place.expr.Range(), reference))
	repeatsName := group.Why.Counterpart.Path == strings.ReplaceAll(group.Why.Reference.Attribute, "[0]", "")
	if repeatsName && !always && len(fixes) > 0 {
		help += fmt.Sprintf("\nor, if it means this object for every input, refer to the block%s:\n  %s", place.where, written)
		return help, append(fixes, fix...)
	}
	return fmt.Sprintf("refer to the block, so that it is created first%s:\n  %s", place.where, written), append(fix, fixes...)
}

func variesByInstance(expr hclsyntax.Expression) bool {
	return slices.ContainsFunc(config.Traversals(expr), func(t hcl.Traversal) bool {
		return t.RootName() == "each" || t.RootName() == "count"
	})
}

// referencePlace is an expression in the creator's module that passes a name on unchanged.
type referencePlace struct {
	node *graph.Node
	expr hclsyntax.Expression
	// name is the argument that holds expr, and whole is true where it holds nothing else.
	name  string
	whole bool
	where string
	hops  int
}

// referencePlace follows plain references from the user's argument into the creator's module.
func (m *mender) referencePlace(group *cause) (referencePlace, bool) {
	setting, module := group.Why.Setting, group.Later.Module
	place := referencePlace{node: group.Later.Node, expr: setting.Expr, name: setting.Argument.Name, whole: setting.Expr == setting.Argument.Expr}
	for module != group.Earlier.Module {
		next := passedOnFrom(place.node, place.expr)
		if next == nil {
			return place, false
		}
		argument := next.Definition()
		if argument == nil {
			return place, false
		}
		switch module = next.Module; next.Kind {
		case graph.Local:
			place.where = ", in `" + next.Address() + "`"
		case graph.Output:
			place.where = fmt.Sprintf(", in the output `%s` of `%s`", next.Name, module.Path)
		default:
			place.where, module = ", in `"+module.Path+"`", module.Parent
		}
		place.node, place.expr, place.name, place.whole = next, argument.Expr, argument.Name, true
		place.hops++
	}
	// The other calls of a module, and other inputs, must mean the same by the new text.
	sameText := m.Config.Text(place.expr.Range()) == m.Config.Text(group.Why.Counterpart.Expr.Range())
	sameForAll := sameText || m.calls[module.Contents] == 1 && !hidesChoice(place.node, place.expr)
	keepsOrder := !m.Graph.Reaches(group.Earlier.Node, place.node) && !m.dropsOrder(place, group.Earlier.Node)
	return place, !module.Downloaded && sameForAll && isSpelledOut(place.expr) && keepsOrder
}

// passedOnFrom returns the variable, local or output that an expression is nothing but a reference to.
func passedOnFrom(node *graph.Node, expr hclsyntax.Expression) *graph.Node {
	traversal, ok := expr.(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return nil
	}
	reference := config.ParseReference(traversal.Traversal)
	namesWholeValue := len(reference.Rest) == 0 && reference.Kind != config.ToModule
	for _, edge := range node.Edges {
		namesWholeOutput := len(reference.Rest) == 1 && edge.To.Kind == graph.Output
		if edge.Kind == graph.Value && edge.Range.Overlaps(expr.Range()) && (namesWholeValue || namesWholeOutput) {
			return edge.To
		}
	}
	return nil
}

// hidesChoice reports whether a plain reference leads to an expression that does more than put text together,
// such as a condition.
func hidesChoice(node *graph.Node, expr hclsyntax.Expression) bool {
	source := passedOnFrom(node, expr)
	if source == nil {
		return false
	}
	definition := source.Definition()
	return definition != nil && (!isSpelledOut(definition.Expr) || hidesChoice(source, definition.Expr))
}

// dropsOrder reports whether an expression waits for a resource that the creator does not.
func (m *mender) dropsOrder(place referencePlace, creator *graph.Node) bool {
	elsewhere := func(e graph.Edge) bool { return !e.ApplyOnly && e.To != creator && !m.Graph.Reaches(creator, e.To) }
	named := place.node.Awaited(func(e graph.Edge) bool { return e.Range.Overlaps(place.expr.Range()) && elsewhere(e) })
	for node := range graph.Upstream(elsewhere, named...) {
		if node.IsManaged() || node.Kind == graph.Expand && node.Callee() == nil {
			return true
		}
	}
	return false
}

// isSpelledOut reports whether an expression only puts text together. Replacing any other would drop
// a choice that its author made.
func isSpelledOut(expr hclsyntax.Expression) bool {
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr, *hclsyntax.ScopeTraversalExpr:
		return true
	case *hclsyntax.TemplateWrapExpr:
		return isSpelledOut(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		return areSpelledOut(e.Parts...)
	case *hclsyntax.TupleConsExpr:
		return areSpelledOut(e.Exprs...)
	case *hclsyntax.FunctionCallExpr:
		return isTextFunction(e.Name) && areSpelledOut(e.Args...)
	}
	return false
}

func areSpelledOut(exprs ...hclsyntax.Expression) bool {
	return !slices.ContainsFunc(exprs, func(expr hclsyntax.Expression) bool { return !isSpelledOut(expr) })
}
