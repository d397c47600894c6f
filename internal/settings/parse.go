package settings

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/paths"
	"firstapply/internal/suggest"
)

// formatVersion is the only version of the file so far, and the one assumed where none is written.
const formatVersion = 1

// Parse reads the settings file of the directory dir. Messages call it name.
func Parse(dir, name string, text []byte, rules []string) (*Settings, error) {
	if problems := config.CheckNesting(text, name); problems.HasErrors() {
		return nil, problems
	}
	if !utf8.Valid(text) {
		return nil, fmt.Errorf("%s: the file is not UTF-8; save it in that encoding", name)
	}
	file, problems := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	if problems.HasErrors() {
		for _, problem := range problems {
			problem.Summary = strings.ToLower(problem.Summary)
		}
		return nil, problems
	}
	body := file.Body.(*hclsyntax.Body)
	d := &decoder{}
	// The keys of a later version would only give a list of misleading errors.
	if version := body.Attributes["version"]; version != nil {
		if number, ok := version.Expr.(*hclsyntax.LiteralValueExpr); !ok || !number.Val.RawEquals(cty.NumberIntVal(formatVersion)) {
			d.fail(version.Expr.Range(), "this firstapply reads only `version = %d`; a later version needs a newer firstapply", formatVersion)
			return nil, d.problems
		}
	}
	s := &Settings{Dir: dir, Severities: map[string]finding.Severity{}}
	top := d.engineArguments(&s.everyRoot)
	top["version"] = func(hclsyntax.Expression) {}
	top["exclude"] = d.each(func(e hclsyntax.Expression) { s.exclude = append(s.exclude, d.pattern(d.text(e), e.Range())) })
	top["schemas"] = d.each(func(e hclsyntax.Expression) {
		s.Schemas = append(s.Schemas, File{paths.Short(paths.Join(dir, d.text(e))), e.Range()})
	})
	d.body(body, top, blocks{
		"root": {"the root's path", func(b *hclsyntax.Block) { s.roots = append(s.roots, d.root(b)) }},
		"rule": {"the rule's name", func(b *hclsyntax.Block) { s.Severities[b.Labels[0]] = d.severity(b, rules) }},
		"name": {"the type that has the argument", func(b *hclsyntax.Block) { s.Names = append(s.Names, d.name(b)) }},
	})
	if d.problems != nil {
		slices.SortStableFunc(d.problems, func(a, b *hcl.Diagnostic) int { return a.Subject.Start.Byte - b.Subject.Start.Byte })
		return nil, d.problems
	}
	return s, nil
}

func (d *decoder) engineArguments(root *Root) arguments {
	return arguments{
		"engine": func(e hclsyntax.Expression) {
			root.Engine = engine.Kind(d.choice(e, string(engine.Terraform), string(engine.OpenTofu)))
		},
		"engine_version": func(e hclsyntax.Expression) {
			var err error
			if text := d.text(e); text != "" {
				if root.Version, err = engine.ParseVersion(text); err != nil {
					d.fail(e.Range(), "%s", err)
				}
			}
		},
	}
}

func (d *decoder) root(block *hclsyntax.Block) rootBlock {
	root := rootBlock{pattern: d.pattern(block.Labels[0], block.LabelRanges[0])}
	known := d.engineArguments(&root.Root)
	maps.Copy(known, d.valueArguments(&root.Values))
	d.body(block.Body, known, blocks{"environment": {"the environment's name", func(b *hclsyntax.Block) {
		environment := Environment{Name: b.Labels[0]}
		if environment.Name == "" || slices.Contains(root.EnvironmentNames(), environment.Name) {
			d.fail(b.LabelRanges[0], "give each environment of a `root` block a name of its own")
		}
		d.body(b.Body, d.valueArguments(&environment.Values), nil)
		root.Environments = append(root.Environments, environment)
	}}})
	return root
}

func (d *decoder) valueArguments(values *Values) arguments {
	into := func(files *[]File) func(hclsyntax.Expression) {
		return d.each(func(e hclsyntax.Expression) { *files = append(*files, File{d.text(e), e.Range()}) })
	}
	return arguments{
		"var_files":      into(&values.VarFiles),
		"backend_config": into(&values.BackendFiles),
		"workspace":      func(e hclsyntax.Expression) { values.Workspace = d.text(e) },
	}
}

func (d *decoder) severity(block *hclsyntax.Block, rules []string) (severity finding.Severity) {
	if rule := block.Labels[0]; !slices.Contains(rules, rule) {
		d.fail(block.LabelRanges[0], "there is no rule `%s`; the nearest is `%s`", rule, suggest.Nearest(rule, rules))
	}
	d.complete(block, arguments{"severity": func(e hclsyntax.Expression) {
		severity = finding.Severity(d.choice(e, string(finding.Error), string(finding.Warning), string(finding.Note), string(Off)))
	}})
	return severity
}

func (d *decoder) name(block *hclsyntax.Block) Name {
	name := Name{Range: block.DefRange()}
	name.Type = block.Labels[0]
	into := func(field *string) func(hclsyntax.Expression) {
		return func(e hclsyntax.Expression) { *field = d.text(e) }
	}
	d.complete(block, arguments{"argument": into(&name.Argument), "target": into(&name.Target), "attribute": into(&name.Attribute)})
	return name
}

// complete decodes a block that must have every one of its arguments.
func (d *decoder) complete(block *hclsyntax.Block, required arguments) {
	before := len(d.problems)
	if d.body(block.Body, required, nil); len(d.problems) > before {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(required)) {
		if block.Body.Attributes[name] == nil {
			d.fail(block.DefRange(), "this `%s` block lacks `%s`", block.Type, name)
		}
	}
}

func (d *decoder) pattern(text string, at hcl.Range) string {
	if !doublestar.ValidatePattern(text) {
		d.fail(at, "`%s` is not a valid pattern: close each `[` and `{`", text)
	}
	return path.Clean(strings.TrimPrefix(text, "/"))
}
