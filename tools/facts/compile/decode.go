package compile

import (
	"encoding"
	"encoding/json"
	"errors"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"firstapply/internal/catalog"
	"firstapply/internal/suggest"
)

// field is a field of one of the catalog's structs, with its tags read.
type field struct {
	reflect.StructField
	name  string
	words []string
}

func (f field) has(word string) bool { return slices.Contains(f.words, word) }

// orderedFields returns the fields that a file can set, those of embedded structs included.
func orderedFields(t reflect.Type) (fields []field) {
	for _, f := range reflect.VisibleFields(t) {
		words := strings.FieldsFunc(f.Tag.Get("fact"), func(r rune) bool { return r == ',' })
		if name := f.Tag.Get("json"); name != "" && name != "-" && !slices.Contains(words, "generated") {
			fields = append(fields, field{f, name, words})
		}
	}
	return fields
}

func fieldsOf(t reflect.Type) map[string]field {
	fields := map[string]field{}
	for _, f := range orderedFields(t) {
		fields[f.name] = f
	}
	return fields
}

func isText(t reflect.Type) bool {
	return t.Kind() == reflect.String || reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// blockType returns the struct of a field that is written as a block, and nil for an argument.
func (f field) blockType() reflect.Type {
	if kind := f.Type.Kind(); kind != reflect.Slice && kind != reflect.Pointer {
		return nil
	}
	if inner := f.Type.Elem(); inner.Kind() == reflect.Struct && !isText(inner) {
		return inner
	}
	return nil
}

// object is a block on its way to JSON.
type object map[string]any

// holding returns the value of a field that has these blocks.
func (f field) holding(blocks []object) any {
	if f.Type.Kind() == reflect.Pointer {
		return blocks[0]
	}
	return blocks
}

// decoder reads the blocks of one file. gohcl will not do: it takes a fixed number of labels, and
// cannot fill a type that parses itself.
type decoder struct {
	*compiler
	text []byte
}

// block returns the content of a block, once for each label unless its struct takes them all as a list.
func (d decoder) block(block *hclsyntax.Block, t reflect.Type) []object {
	fields := fieldsOf(t)
	var label field
	for name, f := range fields {
		if f.has("label") {
			label = f
			delete(fields, name)
		}
	}
	content := d.body(block, fields)
	switch takesLabels := label.name != ""; {
	case !takesLabels && len(block.Labels) > 0:
		d.reportAt(block.TypeRange, "`%s` takes no label", block.Type)
	case !takesLabels:
		return []object{content}
	case len(block.Labels) == 0:
		d.reportAt(block.TypeRange, "`%s` needs its %s as a label", block.Type, label.name)
	case !isText(label.Type):
		content[label.name] = block.Labels
		return []object{content}
	}
	var copies []object
	for _, text := range block.Labels {
		content[label.name] = text
		copies = append(copies, maps.Clone(content))
	}
	return copies
}

func (d decoder) body(block *hclsyntax.Block, fields map[string]field) object {
	content, nested := object{}, map[string][]object{}
	for _, argument := range sortedArguments(block.Body) {
		switch f, known := fields[argument.Name]; {
		case !known:
			d.refuseName(argument.NameRange, argument.Name, maps.Keys(fields))
		case f.blockType() != nil:
			d.reportAt(argument.NameRange, "`%s` is a block", f.name)
		default:
			content[f.name] = d.argument(argument, f)
		}
	}
	for _, inner := range block.Body.Blocks {
		switch f, known := fields[inner.Type]; {
		case !known:
			d.refuseName(inner.TypeRange, inner.Type, maps.Keys(fields))
		case f.blockType() == nil:
			d.reportAt(inner.TypeRange, "`%s` is an argument", f.name)
		default:
			nested[f.name] = append(nested[f.name], d.block(inner, f.blockType())...)
			if len(nested[f.name]) > 1 && f.Type.Kind() == reflect.Pointer {
				d.reportAt(inner.TypeRange, "there can be only one `%s`", f.name)
			}
			if len(nested[f.name]) > 0 {
				content[f.name] = f.holding(nested[f.name])
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if _, given := content[name]; !given && fields[name].has("required") {
			d.reportAt(block.TypeRange, "`%s` needs `%s`", block.Type, name)
		}
	}
	return content
}

// argument returns the JSON value of an argument, or nil after a mistake.
func (d decoder) argument(argument *hclsyntax.Attribute, f field) any {
	source := func(expr hcl.Expression) string { return string(expr.Range().SliceBytes(d.text)) }
	if f.Type == reflect.TypeFor[catalog.Expression]() {
		return source(argument.Expr)
	}
	list, isList := argument.Expr.(*hclsyntax.TupleConsExpr)
	if isList && f.Type == reflect.TypeFor[[]catalog.Expression]() {
		var sources []string
		for _, element := range list.Exprs {
			sources = append(sources, source(element))
		}
		return sources
	}
	value, diagnostics := argument.Expr.Value(nil)
	if diagnostics.HasErrors() || value.IsNull() {
		d.reportAt(argument.NameRange, "`%s` must be %s, written out", f.name, describe(f.Type))
		return nil
	}
	encoded, err := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
	if err == nil {
		err = json.Unmarshal(encoded, reflect.New(f.Type).Interface())
	}
	_, mismatch := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case mismatch:
		d.reportAt(argument.NameRange, "`%s` must be %s", f.name, describe(f.Type))
	case err != nil:
		d.reportAt(argument.NameRange, "%v", err)
	case f.has("required") && (string(encoded) == `""` || string(encoded) == "[]"):
		d.reportAt(argument.NameRange, "`%s` is empty", f.name)
	default:
		return json.RawMessage(encoded)
	}
	return nil
}

// describe spells a Go type as Terraform would.
func describe(t reflect.Type) string {
	switch {
	case isText(t):
		return "string"
	case t.Kind() == reflect.Slice:
		return "list(" + describe(t.Elem()) + ")"
	case t.Kind() == reflect.Map:
		return "map(" + describe(t.Elem()) + ")"
	case t.Kind() == reflect.Bool:
		return "bool"
	}
	return "number"
}

func sortedArguments(body *hclsyntax.Body) []*hclsyntax.Attribute {
	return slices.SortedFunc(maps.Values(body.Attributes), func(a, b *hclsyntax.Attribute) int {
		return a.NameRange.Start.Byte - b.NameRange.Start.Byte
	})
}

func (c *compiler) refuseArguments(body *hclsyntax.Body) {
	for _, argument := range sortedArguments(body) {
		c.reportAt(argument.NameRange, "`%s` must stand inside a fact, and each fact is a block", argument.Name)
	}
}

func (c *compiler) refuseName(at hcl.Range, name string, known iter.Seq[string]) {
	names := slices.Sorted(known)
	if nearest := suggest.Nearest(name, names); nearest != "" {
		c.reportAt(at, "`%s` is not expected here; the nearest is `%s`", name, nearest)
		return
	}
	c.reportAt(at, "`%s` is not expected here, only %s", name, strings.Join(names, ", "))
}
