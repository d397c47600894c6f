package eval

import (
	"path/filepath"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
	"firstapply/internal/eval/funcs"
)

// templateSite is the call in the configuration that is rendering a template.
type templateSite struct {
	call  hcl.Range
	depth int
}

type parsedTemplate struct {
	// expr is nil where the text is not a valid template.
	expr hclsyntax.Expression
	// limit names the limit that kept the text from being parsed.
	limit string
}

// render evaluates templatefile and templatestring.
func (c *call) render() cty.Value {
	if len(c.arguments) != 2 {
		return c.fail(c.expr, "`"+c.name+"()` takes two arguments")
	}
	source := c.required(c.arguments[0], cty.String, c.expr, "`"+c.name+"()` needs a string")
	variables := c.arguments[1]
	if !source.IsKnown() || !variables.IsKnown() {
		return c.unknown(cty.DynamicVal, c.step(Combined, "", c.expr, blame(ownOrigins(source, variables), variables)...))
	}
	if !IsKeyed(variables) {
		return c.reject(c.expr, "`"+c.name+"()` needs a map of variables", variables)
	}
	text := source.AsString()
	if c.name == "templatefile" {
		_, content, err := c.plan.functions.ReadFile(text)
		if err != nil {
			return c.failed(err, source)
		}
		text = string(content)
	} else if c.plan.sampler.holdsToken(source) {
		return c.reject(c.expr, "", source, variables)
	}
	template := c.plan.parseTemplate(text)
	if template.limit != "" {
		return c.limitReached(c.expr, template.limit)
	}
	if template.expr == nil {
		return c.fail(c.expr, "the template is not valid")
	}

	inner := &scope{plan: c.plan, module: c.module, site: &templateSite{call: c.expr.Range()}}
	if c.site != nil {
		inner.site = &templateSite{call: c.site.call, depth: c.site.depth + 1}
	}
	if inner.site.depth >= MaxTemplateDepth {
		return c.overLimit(c.expr, "templates include each other too deeply", MaxTemplateDepth)
	}
	for name, value := range variables.Elements() {
		inner.names = &binding{name: name.AsString(), referent: referent{value: value}, outer: inner.names}
	}
	c.plan.spend(fileSteps + variables.LengthInt() + len(text)/bytesPerStep)
	c.plan.frame.readFile = true
	return inner.eval(template.expr)
}

func (p *Plan) parseTemplate(text string) *parsedTemplate {
	if parsed := p.templates[text]; parsed != nil {
		return parsed
	}
	parsed := &parsedTemplate{}
	expr, diagnostics := config.ParseTemplate([]byte(text), hcl.Range{Filename: "template", Start: hcl.InitialPos})
	if expr == nil {
		parsed.limit = "in a template, " + diagnostics[0].Summary
	} else if !diagnostics.HasErrors() {
		parsed.expr = expr
	}
	p.templates[text] = parsed
	return parsed
}

// readableFiles confines the file functions to the repository, the root and the installed modules.
func readableFiles(cfg *config.Config) funcs.Files {
	files := funcs.Files{Root: cfg.Root.Dir, FS: cfg.FS}
	seen := map[string]bool{}
	for _, module := range cfg.Modules {
		if dir := packageDir(module); !seen[dir] {
			seen[dir] = true
			files.Allowed = append(files.Allowed, dir)
		}
	}
	dir, err := cfg.FS.Resolve(cfg.Root.Dir)
	for ; err == nil && filepath.Dir(dir) != filepath.Clean(dir); dir = filepath.Dir(dir) {
		if _, missing := cfg.FS.Stat(filepath.ToSlash(filepath.Join(dir, ".git"))); missing == nil {
			files.Allowed = append(files.Allowed, filepath.ToSlash(dir))
			break
		}
	}
	return files
}

// packageDir returns the directory of a module, or that of the downloaded module that it is part of.
func packageDir(module *config.Module) string {
	for module.Downloaded && module.Parent.Downloaded {
		relative, err := filepath.Rel(module.Parent.Dir, module.Dir)
		if err != nil || !filepath.IsLocal(relative) {
			break
		}
		module = module.Parent
	}
	return module.Dir
}
