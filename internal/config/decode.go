package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/engine"
)

// decoder turns the blocks of one directory into its Contents. It never changes the syntax tree,
// which other engines' decoders share.
type decoder struct {
	*directory
	engine engine.Engine
}

func decodeDirectory(files []*parsedFile, e engine.Engine) *directory {
	d := decoder{engine: e, directory: &directory{
		files: files, contents: &Contents{Requirements: map[string]*Requirement{}},
	}}
	var blocks, overrides []*hclsyntax.Block
	for _, file := range files {
		d.contents.FileNames = append(d.contents.FileNames, file.Name)
		d.include(file.remarks)
		switch {
		case file.Body == nil:
			d.incomplete = true
		case isOverride(file.Name):
			overrides = append(overrides, d.topLevelBlocks(file.Body)...)
		default:
			blocks = append(blocks, d.topLevelBlocks(file.Body)...)
		}
	}
	// The settings come first, since they say which provider each local name stands for.
	d.settings(blocks, overrides)
	for _, block := range d.applyOverrides(blocks, overrides) {
		d.declaration(block)
	}
	d.overrideLocals(overrides)
	return d.directory
}

// labelsOf names the labels of a top-level block, and reports whether its type is familiar.
func labelsOf(blockType string) ([]string, bool) {
	switch blockType {
	case "resource", "data", "ephemeral", "action":
		return []string{"TYPE", "NAME"}, true
	case "variable", "output", "module", "provider", "check":
		return []string{"NAME"}, true
	case "terraform", "language", "locals", "import", "moved", "removed":
		return nil, true
	}
	return nil, false
}

// topLevelBlocks returns the familiar, well-formed blocks of a file.
func (d decoder) topLevelBlocks(body *hclsyntax.Body) []*hclsyntax.Block {
	for _, argument := range arguments(body) {
		d.fail(argument.NameRange, fmt.Sprintf("the argument `%s` stands outside any block", argument.Name),
			"move it into a block, or into a `.tfvars` file if it sets a variable")
	}
	var blocks []*hclsyntax.Block
	for _, block := range body.Blocks {
		if labels, familiar := labelsOf(block.Type); !familiar {
			d.unfamiliar(block)
		} else if d.hasLabels(block, labels...) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func (d decoder) hasLabels(block *hclsyntax.Block, labels ...string) bool {
	if len(block.Labels) == len(labels) {
		return true
	}
	form := block.Type
	for _, label := range labels {
		form += ` "` + label + `"`
	}
	d.fail(block.DefRange(), fmt.Sprintf("wrong number of labels on this `%s` block", block.Type), "write `"+form+" { ... }`")
	return false
}

func (d decoder) declaration(block *hclsyntax.Block) {
	switch block.Type {
	case "resource", "data":
		d.resource(block)
	case "ephemeral":
		if d.supportsBlock(engine.Ephemeral, block) {
			d.resource(block)
		}
	case "action":
		if d.supportsBlock(engine.Actions, block) {
			d.action(block)
		}
	case "variable":
		d.variable(block)
	case "locals":
		d.locals(block)
	case "output":
		d.output(block)
	case "module":
		d.call(block)
	case "provider":
		d.provider(block)
	case "check":
		d.check(block)
	case "import":
		d.importBlock(block)
	case "moved":
		d.moved(block)
	case "removed":
		d.removed(block)
	}
}

// supports reports whether the engine accepts some syntax, and lists it as unchecked if not.
func (d decoder) supports(feature engine.Feature, at hcl.Range, what string) bool {
	if d.engine.Has(feature) {
		return true
	}
	d.lacking = append(d.lacking, feature)
	d.skip(at, fmt.Sprintf("%s does not accept %s", d.engine, what), engineHelp(d.engine, feature))
	return false
}

func (d decoder) supportsBlock(feature engine.Feature, block *hclsyntax.Block) bool {
	return d.supports(feature, block.DefRange(), "`"+block.Type+"` blocks")
}

// engineHelp names the flag that selects an engine with a feature.
func engineHelp(current engine.Engine, feature engine.Feature) string {
	if version, found := feature.Since(current.Kind); found {
		return fmt.Sprintf("if you run %s %s or later, say so with `--engine-version`", current.Kind.Title(), version)
	}
	other := current.Kind.Other()
	return fmt.Sprintf("if you run %s, pass `--engine %s`", other.Title(), other)
}

func (d decoder) unfamiliar(block *hclsyntax.Block) {
	d.skip(block.DefRange(), fmt.Sprintf("the `%s` block is unfamiliar here and was skipped", block.Type),
		fmt.Sprintf("check its spelling with `%s validate`", d.engine.Kind))
}

// declaration is anything that a Table holds.
type declaration interface {
	comparable
	declaredAt() hcl.Range
}

func (s Span) declaredAt() hcl.Range      { return s.Header }
func (a *Argument) declaredAt() hcl.Range { return a.NameRange }

// declare adds an item to a table, unless its name is taken.
func declare[T declaration](d decoder, table *Table[T], prefix, name string, item T) {
	if first, taken := table.byName[name]; taken {
		d.duplicate(prefix+name, first.declaredAt(), item.declaredAt())
		return
	}
	if table.byName == nil {
		table.byName = map[string]T{}
	}
	table.byName[name] = item
	table.ordered = append(table.ordered, item)
}

func (d decoder) duplicate(name string, first, second hcl.Range) {
	d.fail(second, fmt.Sprintf("`%s` is declared twice", name), fmt.Sprintf("the first is at %s; rename or remove one", place(first)))
}

func spanOf(block *hclsyntax.Block) Span { return Span{Header: block.DefRange(), Range: block.Range()} }

func newArgument(attribute *hclsyntax.Attribute) *Argument {
	if attribute == nil {
		return nil
	}
	return &Argument{Name: attribute.Name, Expr: attribute.Expr, NameRange: attribute.NameRange, Range: attribute.SrcRange}
}

// argument returns one argument of a block, or nil.
func argument(block *hclsyntax.Block, name string) *Argument {
	return newArgument(block.Body.Attributes[name])
}

// required is argument for one that the block must have.
func (d decoder) required(block *hclsyntax.Block, name string) *Argument {
	found := argument(block, name)
	if found == nil {
		d.fail(block.DefRange(), fmt.Sprintf("this `%s` block has no `%s`", block.Type, name), "add the argument")
	}
	return found
}

// arguments returns a body's arguments in source order, but for those named.
func arguments(body *hclsyntax.Body, except ...string) []*Argument {
	if len(body.Attributes) == 0 {
		return nil
	}
	list := make([]*Argument, 0, len(body.Attributes))
	for name, attribute := range body.Attributes {
		if !slices.Contains(except, name) {
			list = append(list, newArgument(attribute))
		}
	}
	slices.SortFunc(list, compareArguments)
	return list
}

func compareArguments(a, b *Argument) int {
	return cmp.Or(strings.Compare(a.Range.Filename, b.Range.Filename), cmp.Compare(a.Range.Start.Byte, b.Range.Start.Byte))
}

// blocksOf returns the blocks of one type directly inside a block.
func blocksOf(parent *hclsyntax.Block, blockType string) []*hclsyntax.Block {
	var blocks []*hclsyntax.Block
	for _, block := range parent.Body.Blocks {
		if block.Type == blockType {
			blocks = append(blocks, block)
		}
	}
	return blocks
}
