package config

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
)

// jsonValue is a node of a JSON document.
type jsonValue struct {
	// first is the value's first byte, which tells its kind.
	first      byte
	at         hcl.Range
	source     hcl.Expression
	properties []jsonProperty
	items      []*jsonValue
}

type jsonProperty struct {
	name       string
	key, value *jsonValue
}

// translator rewrites a JSON document as the native syntax tree that means the same, so that nothing
// after it needs to know two syntaxes.
type translator struct {
	text        []byte
	positions   *positions
	diagnostics hcl.Diagnostics
}

func parseJSON(text []byte, name string, shape jsonBody) (*hclsyntax.Body, hcl.Diagnostics) {
	if diagnostics := checkJSONNesting(text, name); diagnostics != nil {
		return nil, diagnostics
	}
	t := &translator{text: text, positions: newPositions(text, name)}
	if bytes.HasPrefix(text, []byte("\ufeff")) {
		return nil, refusal(t.positions.between(0, 0), "a JSON file cannot start with a byte order mark", "save it as plain UTF-8")
	}
	root, diagnostics := hcljson.ParseExpression(text, name)
	if diagnostics.HasErrors() {
		first := diagnostics[0]
		if first.Subject != nil {
			first.Subject = t.rangeOf(*first.Subject).Ptr()
		}
		return nil, hcl.Diagnostics{first}
	}
	body := t.body(t.value(root), shape)
	return body, t.diagnostics
}

// rangeOf counts columns as native syntax does. HCL's JSON scanner takes a tab for two.
func (t *translator) rangeOf(r hcl.Range) hcl.Range {
	return t.positions.between(min(r.Start.Byte, len(t.text)), min(r.End.Byte, len(t.text)))
}

func (t *translator) value(source hcl.Expression) *jsonValue {
	v := &jsonValue{first: t.text[source.Range().Start.Byte], at: t.rangeOf(source.Range()), source: source}
	switch v.first {
	case '{':
		pairs, _ := hcl.ExprMap(source)
		for _, pair := range pairs {
			key := t.value(pair.Key)
			name, _ := stringOf(pair.Key.Value(nil))
			v.properties = append(v.properties, jsonProperty{name, key, t.value(pair.Value)})
		}
	case '[':
		items, _ := hcl.ExprList(source)
		for _, item := range items {
			v.items = append(v.items, t.value(item))
		}
	}
	return v
}

// objects returns the objects that a value stands for where blocks are expected: itself, its items,
// or none for null.
func (v *jsonValue) objects() (objects []*jsonValue, ok bool) {
	for _, item := range v.items {
		nested, ok := item.objects()
		if !ok {
			return nil, false
		}
		objects = append(objects, nested...)
	}
	if v.first == '{' {
		return []*jsonValue{v}, true
	}
	return objects, v.first == '[' || v.first == 'n'
}

func (t *translator) objects(v *jsonValue) []*jsonValue {
	objects, ok := v.objects()
	if !ok {
		t.diagnostics = append(t.diagnostics, refusal(v.at, "a JSON object is needed here", "blocks and their labels are written as objects")...)
	}
	return objects
}

// members returns the properties of a body or of one level of labels, without comments.
func (t *translator) members(v *jsonValue) []jsonProperty {
	var members []jsonProperty
	for _, object := range t.objects(v) {
		for _, property := range object.properties {
			if property.name != "//" {
				members = append(members, property)
			}
		}
	}
	return members
}

func (t *translator) body(v *jsonValue, shape jsonBody) *hclsyntax.Body {
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: v.at, EndRange: v.at}
	for _, member := range t.members(v) {
		header := hclsyntax.Block{Type: member.name, TypeRange: member.key.at}
		if labels, inner, isBlock := shape.block(member); !isBlock {
			t.addArgument(body, member, shape)
		} else if inner.kind == "unfamiliar" {
			header.Body, header.CloseBraceRange = &hclsyntax.Body{}, member.value.at
			body.Blocks = append(body.Blocks, &header)
		} else {
			body.Blocks = t.appendBlocks(body.Blocks, header, member.value, labels, inner)
		}
	}
	return body
}

// appendBlocks descends through the remaining labels. A block's header is its innermost key.
func (t *translator) appendBlocks(blocks hclsyntax.Blocks, header hclsyntax.Block, v *jsonValue, labels int, shape jsonBody) hclsyntax.Blocks {
	if labels > 0 {
		for _, member := range t.members(v) {
			labelled := header
			labelled.Labels = append(slices.Clip(header.Labels), member.name)
			labelled.TypeRange, labelled.LabelRanges = member.key.at, []hcl.Range{member.key.at}
			blocks = t.appendBlocks(blocks, labelled, member.value, labels-1, shape)
		}
		return blocks
	}
	shape.builtIn = len(header.Labels) == 2 && strings.HasPrefix(header.Labels[0], "terraform_")
	for _, object := range t.objects(v) {
		block := header
		block.Body, block.OpenBraceRange, block.CloseBraceRange = t.body(object, shape), object.at, object.at
		blocks = append(blocks, &block)
	}
	return blocks
}

func (t *translator) addArgument(body *hclsyntax.Body, member jsonProperty, shape jsonBody) {
	expr := t.expression(member.value, shape.reading(member.name))
	first := body.Attributes[member.name]
	if first == nil {
		body.Attributes[member.name] = &hclsyntax.Attribute{
			Name: member.name, Expr: expr, NameRange: member.key.at, SrcRange: hcl.RangeBetween(member.key.at, member.value.at),
		}
		return
	}
	if _, blocks := member.value.objects(); !blocks || !shape.hasSchema() {
		t.diagnostics = append(t.diagnostics, refusal(member.key.at, fmt.Sprintf("`%s` is set twice", member.name),
			fmt.Sprintf("the first is at %s; remove one", place(first.NameRange)))...)
		return
	}
	// A repeated name can only be a nested block, which an array would say as well.
	first.Expr = &hclsyntax.TupleConsExpr{
		Exprs:    append(itemsOf(first.Expr), itemsOf(expr)...),
		SrcRange: hcl.RangeBetween(first.Expr.Range(), member.value.at), OpenRange: first.Expr.StartRange(),
	}
	first.SrcRange.End = member.value.at.End
}

func itemsOf(expr hclsyntax.Expression) []hclsyntax.Expression {
	if tuple, ok := expr.(*hclsyntax.TupleConsExpr); ok {
		return tuple.Exprs
	}
	return []hclsyntax.Expression{expr}
}
