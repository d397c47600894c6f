package race

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/graph"
)

// alwaysNamesCreator reports whether the text at a place gives the creator's name for every value of every
// input. It goes by the text alone, since the values at hand say nothing about another caller or workspace.
func (m *mender) alwaysNamesCreator(group *cause, place referencePlace) bool {
	creator, index := group.Earlier.Resource, group.Why.Reference.Index
	module := group.Earlier.Module
	own, theirs := m.formulaOf(module, place.expr), m.formulaOf(module, group.Why.Counterpart.Expr)
	if own == nil || theirs == nil || !group.Why.Counterpart.Exact {
		return false
	}
	switch index {
	case "":
		return own.equals(theirs) && !own.readsInstance
	case "[each.key]", "[count.index]":
		// Unless the two are repeated alike, this index is the user's own text.
		repeater := group.Later.Resource.Repeater()
		return own.equals(theirs) && m.Config.Text(repeater.Expr.Range()) == m.Config.Text(creator.Repeater().Expr.Range())
	}
	// A literal picks one of some instances that no input changes.
	instances := m.formulaOf(module, creator.Repeater().Expr)
	return instances != nil && !instances.readsInput && !theirs.readsInput && !own.readsInput && !own.readsInstance
}

// sameInEveryPlan reports whether a reference gives what the text of the same name does, in any plan.
func (m *mender) sameInEveryPlan(group *cause, place referencePlace) bool {
	why, creator := group.Why, group.Earlier.Resource
	// Where changes are ignored, a deployed object may have another name than the text gives it.
	ignored := creator.IgnoreAll || slices.Contains(creator.IgnoreChanges, why.Counterpart.Argument.Name)
	attribute := m.fieldAt(group.Earlier.Node, why.Reference.Attribute)
	// In place of a name that is null or empty, the provider makes one up. The reference would give that.
	required := func(node *graph.Node, path string) bool {
		field := m.fieldAt(node, path)
		return field != nil && field.Required
	}
	neverUnset := m.formulaOf(group.Earlier.Module, place.expr).hasText ||
		required(group.Earlier.Node, why.Counterpart.Path) ||
		place.hops == 0 && required(group.Later.Node, why.Setting.Path)
	marked := attribute != nil && attribute.Sensitive
	return why.Reference.SameText && why.Reference.Known && !ignored && neverUnset && !marked
}

func (m *mender) fieldAt(node *graph.Node, path string) (field *catalog.Field) {
	schema := m.Catalog.SchemaOf(node)
	for name := range strings.SplitSeq(strings.ReplaceAll(path, "[0]", ""), ".") {
		if field = schema.Field(name); field == nil {
			return nil
		}
		schema = field.Nested
	}
	return field
}

// A formula spells an expression so that two with one spelling have one value, whatever the inputs.
// Locals are written out, and a template is the same however its text is divided between them.
type formula struct {
	config *config.Config
	module *config.Module
	text   strings.Builder
	// hasText means that the value holds literal text, and so is neither null nor empty.
	hasText bool
	// readsInstance is for each and count, and readsInput for any other reference that is left.
	readsInput, readsInstance bool
	steps                     int
}

// formulaOf returns nil for an expression that does more than put text and lists together.
func (m *mender) formulaOf(module *config.Module, expr hclsyntax.Expression) *formula {
	f := &formula{config: m.Config, module: module}
	if !f.add(expr) {
		return nil
	}
	return f
}

func (f *formula) equals(other *formula) bool { return f.text.String() == other.text.String() }

func (f *formula) add(expr hclsyntax.Expression) bool {
	const mostSteps = 1000
	if f.steps++; f.steps > mostSteps {
		return false
	}
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		f.addLiteral(e.Val)
		return true
	case *hclsyntax.ScopeTraversalExpr:
		return f.addReference(e.Traversal)
	case *hclsyntax.ParenthesesExpr:
		return f.add(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return f.add(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		return !slices.ContainsFunc(e.Parts, func(part hclsyntax.Expression) bool { return !f.add(part) })
	case *hclsyntax.TupleConsExpr:
		return f.addCall("", e.Exprs)
	case *hclsyntax.FunctionCallExpr:
		return (e.Name == "toset" || isTextFunction(e.Name)) && !e.ExpandFinal && f.addCall(e.Name, e.Args)
	}
	return false
}

// Everything but literal text stands between quotes, which are escaped in the text.
func (f *formula) addSymbol(symbol string) { f.text.WriteString(`"` + symbol + `"`) }

func (f *formula) addLiteral(value cty.Value) {
	if value.Type() != cty.String {
		f.addSymbol(value.GoString())
		return
	}
	quoted := strconv.Quote(value.AsString())
	f.text.WriteString(quoted[1 : len(quoted)-1])
	f.hasText = f.hasText || value.AsString() != ""
}

func (f *formula) addReference(traversal hcl.Traversal) bool {
	reference := config.ParseReference(traversal)
	local := f.module.Locals.Get(reference.Name)
	if reference.Kind == config.ToLocal && local != nil && len(reference.Rest) == 0 {
		inner := &formula{config: f.config, module: f.module, steps: f.steps}
		spelled := inner.add(local.Expr)
		if f.steps = inner.steps; spelled {
			f.text.WriteString(inner.text.String())
			f.hasText, f.readsInput = f.hasText || inner.hasText, f.readsInput || inner.readsInput
			return true
		}
	}
	if root := traversal.RootName(); root == "each" || root == "count" {
		f.readsInstance = true
	} else {
		f.readsInput = true
	}
	f.addSymbol(strconv.Quote(f.config.Text(traversal.SourceRange())))
	return true
}

func (f *formula) addCall(name string, arguments []hclsyntax.Expression) bool {
	hadText := f.hasText
	f.addSymbol(name + "(")
	for _, argument := range arguments {
		if !f.add(argument) {
			return false
		}
		f.addSymbol(",")
	}
	f.addSymbol(")")
	f.hasText = hadText
	return true
}

func isTextFunction(name string) bool {
	return slices.Contains([]string{"format", "join", "lower", "upper", "replace", "substr", "trimspace"}, name)
}
