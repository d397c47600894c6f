package settings

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
	"firstapply/internal/prose"
	"firstapply/internal/suggest"
)

// arguments and blocks hold, for each key that a body may have, the function that reads it.
type (
	arguments map[string]func(hclsyntax.Expression)
	blocks    map[string]struct {
		// label says what the block's one label is.
		label string
		read  func(*hclsyntax.Block)
	}
)

// decoder reads bodies and collects their faults, so that one does not hide the next.
type decoder struct{ problems hcl.Diagnostics }

func (d *decoder) fail(at hcl.Range, format string, args ...any) {
	d.problems = append(d.problems, &hcl.Diagnostic{Severity: hcl.DiagError, Summary: fmt.Sprintf(format, args...), Subject: &at})
}

func (d *decoder) body(body *hclsyntax.Body, knownArguments arguments, knownBlocks blocks) {
	keys := slices.Concat(slices.Sorted(maps.Keys(knownArguments)), slices.Sorted(maps.Keys(knownBlocks)))
	misplaced := func(key string, at hcl.Range, spelling string) {
		if slices.Contains(keys, key) {
			d.fail(at, "write `%s` as `%s %s`", key, key, spelling)
		} else {
			d.fail(at, "there is no setting `%s` here; the nearest is `%s`", key, suggest.Nearest(key, keys))
		}
	}
	for key, argument := range body.Attributes {
		if read := knownArguments[key]; read != nil {
			read(argument.Expr)
		} else {
			misplaced(key, argument.NameRange, `"..." { ... }`)
		}
	}
	for _, block := range body.Blocks {
		switch known, ok := knownBlocks[block.Type]; {
		case !ok:
			misplaced(block.Type, block.TypeRange, "= ...")
		case len(block.Labels) != 1:
			d.fail(block.DefRange(), "a `%s` block takes one label: %s", block.Type, known.label)
		default:
			known.read(block)
		}
	}
}

// text returns a quoted string, or "" after reporting anything else.
func (d *decoder) text(expr hclsyntax.Expression) string {
	if text, _ := config.LiteralString(expr); text != "" {
		return text
	}
	d.fail(expr.Range(), "expected plain text in quotes")
	return ""
}

func (d *decoder) choice(expr hclsyntax.Expression, choices ...string) string {
	text := d.text(expr)
	if text != "" && !slices.Contains(choices, text) {
		d.fail(expr.Range(), "`%s` is not one of %s", text, prose.Codes(choices))
	}
	return text
}

// each returns a reader of a list that calls read for every entry.
func (d *decoder) each(read func(hclsyntax.Expression)) func(hclsyntax.Expression) {
	return func(expr hclsyntax.Expression) {
		entries, ok := expr.(*hclsyntax.TupleConsExpr)
		if !ok {
			d.fail(expr.Range(), "expected a list in brackets")
			return
		}
		for _, entry := range entries.Exprs {
			read(entry)
		}
	}
}
