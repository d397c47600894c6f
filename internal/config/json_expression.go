package config

import (
	"bytes"
	"encoding/json"
	"reflect"
	"sort"
	"strconv"
	"unicode/utf16"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// reading is what the strings of a JSON value mean.
type reading uint8

const (
	asText reading = iota
	asTemplate
	// asTemplateWithComments is for a value that may be a nested block, where "//" is a comment.
	asTemplateWithComments
	// asExpression is for addresses and types, which are written without ${ }.
	asExpression
)

func (t *translator) expression(v *jsonValue, how reading) hclsyntax.Expression {
	opening := t.positions.between(v.at.Start.Byte, v.at.Start.Byte+1)
	switch v.first {
	case '{':
		object := &hclsyntax.ObjectConsExpr{SrcRange: v.at, OpenRange: opening}
		for _, property := range v.properties {
			if property.name != "//" || how != asTemplateWithComments {
				object.Items = append(object.Items, hclsyntax.ObjectConsItem{
					KeyExpr:   &hclsyntax.ObjectConsKeyExpr{Wrapped: t.expression(property.key, how)},
					ValueExpr: t.expression(property.value, how),
				})
			}
		}
		return object
	case '[':
		tuple := &hclsyntax.TupleConsExpr{SrcRange: v.at, OpenRange: opening}
		for _, item := range v.items {
			tuple.Exprs = append(tuple.Exprs, t.expression(item, how))
		}
		return tuple
	case '"':
		return t.stringExpression(v, how)
	}
	value, _ := v.source.Value(nil)
	return &hclsyntax.LiteralValueExpr{Val: value, SrcRange: v.at}
}

func (t *translator) stringExpression(v *jsonValue, how reading) hclsyntax.Expression {
	if how != asText {
		s := unescape(t.text, v.at.Start.Byte+1, v.at.End.Byte-1)
		switch {
		case how == asExpression && !bytes.HasPrefix(s.text, []byte("${")):
			return t.parseString(v, s, parseExpression)
		case bytes.Contains(s.text, []byte("${")) || bytes.Contains(s.text, []byte("%{")):
			return withQuotes(t.parseString(v, s, ParseTemplate), v.at, how)
		}
	}
	value, _ := v.source.Value(nil)
	inside := t.positions.between(v.at.Start.Byte+1, v.at.End.Byte-1)
	return &hclsyntax.TemplateExpr{Parts: []hclsyntax.Expression{&hclsyntax.LiteralValueExpr{Val: value, SrcRange: inside}}, SrcRange: v.at}
}

// withQuotes makes a template's range that of the whole string, as in native syntax.
func withQuotes(expr hclsyntax.Expression, at hcl.Range, how reading) hclsyntax.Expression {
	switch e := expr.(type) {
	case *hclsyntax.TemplateExpr:
		e.SrcRange = at
	case *hclsyntax.TemplateWrapExpr:
		if e.SrcRange = at; how == asExpression {
			return e.Wrapped
		}
	}
	return expr
}

// parseString parses the contents of a string, and moves the ranges to where they are in the file.
func (t *translator) parseString(v *jsonValue, s unescaped, parse func([]byte, hcl.Range) (hclsyntax.Expression, hcl.Diagnostics)) hclsyntax.Expression {
	move := func(r hcl.Range) hcl.Range { return t.positions.between(s.offset(r.Start.Byte), s.offset(r.End.Byte)) }
	expr, diagnostics := parse(s.text, hcl.Range{Start: hcl.InitialPos})
	if diagnostics.HasErrors() {
		first := diagnostics[0]
		if first.Subject != nil {
			first.Subject = move(*first.Subject).Ptr()
		}
		t.diagnostics = append(t.diagnostics, first)
		return t.stringExpression(v, asText)
	}
	moveRanges(reflect.ValueOf(expr), move)
	return expr
}

// moveRanges changes every range in a fresh syntax tree. Reflection finds those of any kind of node.
func moveRanges(v reflect.Value, move func(hcl.Range) hcl.Range) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() && v.Type() != reflect.TypeFor[*hclsyntax.Operation]() {
			moveRanges(v.Elem(), move)
		}
	case reflect.Interface:
		if !v.IsNil() {
			settable := reflect.New(v.Elem().Type()).Elem()
			settable.Set(v.Elem())
			moveRanges(settable, move)
			v.Set(settable)
		}
	case reflect.Slice:
		for i := range v.Len() {
			moveRanges(v.Index(i), move)
		}
	case reflect.Struct:
		if r, ok := v.Addr().Interface().(*hcl.Range); ok {
			// A splat reaches its symbol twice. Only a range that has moved has a file name.
			if r.Filename == "" {
				*r = move(*r)
			}
			return
		}
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				moveRanges(v.Field(i), move)
			}
		}
	}
}

// unescaped is the text of a JSON string, with the way back to offsets in the file.
type unescaped struct {
	text []byte
	// anchors pair offsets at the start and after each escape sequence.
	anchors []anchor
}

type anchor struct{ inText, inFile int }

func (s unescaped) offset(inText int) int {
	inText = min(inText, len(s.text))
	last := s.anchors[sort.Search(len(s.anchors), func(i int) bool { return s.anchors[i].inText > inText })-1]
	return last.inFile + inText - last.inText
}

// unescape decodes file[start:end], the inside of a valid JSON string.
func unescape(file []byte, start, end int) unescaped {
	s := unescaped{anchors: []anchor{{0, start}}}
	for {
		plain, _, found := bytes.Cut(file[start:end], []byte(`\`))
		s.text = append(s.text, plain...)
		if start += len(plain); !found {
			return s
		}
		sequence := file[start : start+escapeLength(file[start:end])]
		var decoded string
		_ = json.Unmarshal([]byte(`"`+string(sequence)+`"`), &decoded) // The parser has accepted it.
		s.text, start = append(s.text, decoded...), start+len(sequence)
		s.anchors = append(s.anchors, anchor{len(s.text), start})
	}
}

func escapeLength(text []byte) int {
	const unit = len(`\u0000`)
	if text[1] != 'u' {
		return 2
	}
	code, _ := strconv.ParseUint(string(text[2:unit]), 16, 16)
	if utf16.IsSurrogate(rune(code)) && bytes.HasPrefix(text[unit:], []byte(`\u`)) {
		return 2 * unit
	}
	return unit
}
