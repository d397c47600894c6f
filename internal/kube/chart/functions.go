package chart

import (
	"slices"
	"strconv"
	"strings"

	"firstapply/internal/kube/document"
)

const maxIndent = 64

// call knows the functions that decide which objects a chart has, and what they are called. Any other
// gives an unknown value.
func (r *renderer) call(name string, arguments []*document.Value) *document.Value {
	if len(arguments) == 0 || r.budget < 0 {
		return document.Unknown()
	}
	first, last := arguments[0], arguments[len(arguments)-1]
	result := ""
	switch name {
	case "and", "or":
		return junction(arguments, name == "or")
	case "not", "empty", "eq", "ne":
		return comparison(name, arguments)
	case "default":
		if last.IsSet() || last.IsVague() {
			return last
		}
		return first
	case "required", "toString", "trim":
		return last
	case "tpl":
		result = textOf(first)
		if strings.Contains(result, "{{") {
			return document.Unknown()
		}
	case "include":
		result = r.run(r.chart.named[textOf(first)], last)
	case "toYaml":
		result = last.YAML()
	case "quote", "squote":
		result = strconv.Quote(textOf(last))
	case "indent", "nindent":
		width, _ := strconv.Atoi(textOf(first))
		result = strings.ReplaceAll("\n"+textOf(last), "\n", "\n"+strings.Repeat(" ", min(max(width, 0), maxIndent)))
		if name == "indent" {
			result = result[1:]
		}
	default:
		return document.Unknown()
	}
	r.budget -= len(result) / bytesPerStep
	return r.chart.reader.Text(result)
}

// junction is `or`, which one true argument decides, or `and`, which one false argument does.
func junction(arguments []*document.Value, decider bool) *document.Value {
	decides := func(v *document.Value) bool { return !v.IsVague() && v.IsSet() == decider }
	if i := slices.IndexFunc(arguments, decides); i >= 0 {
		return arguments[i]
	}
	if slices.ContainsFunc(arguments, (*document.Value).IsVague) {
		return document.Unknown()
	}
	return arguments[len(arguments)-1]
}

func comparison(name string, arguments []*document.Value) *document.Value {
	if slices.ContainsFunc(arguments, (*document.Value).IsVague) {
		return document.Unknown()
	}
	holds := !arguments[0].IsSet()
	if name == "eq" || name == "ne" {
		isEqual := func(other *document.Value) bool { return textOf(other) == textOf(arguments[0]) }
		holds = slices.ContainsFunc(arguments[1:], isEqual) == (name == "eq")
	}
	return &document.Value{Text: strconv.FormatBool(holds)}
}
