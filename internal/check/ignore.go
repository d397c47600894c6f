package check

import (
	"fmt"
	"slices"
	"strings"

	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/paths"
	"firstapply/internal/rule"
	"firstapply/internal/rules"
	"firstapply/internal/suggest"
	"firstapply/internal/suppress"
)

// The rules about ignore comments.
var (
	invalidIgnore = rule.Rule{Name: "invalid-ignore", Severity: finding.Warning, Summary: "An ignore comment lacks a rule or a reason."}
	unusedIgnore  = rule.Rule{
		Name: "unused-ignore", Severity: finding.Warning, Summary: "An ignore comment covers no finding.",
		Traits: finding.Traits{MayServeOthers: true},
	}
)

// Rules lists every rule that a finding can name.
func Rules() []rule.Rule { return append(rules.All(), invalidIgnore, unusedIgnore) }

// RuleNames lists the names of Rules.
func RuleNames() []string { return namesOf(Rules()) }

func namesOf(list []rule.Rule) []string {
	names := make([]string, len(list))
	for i, rule := range list {
		names[i] = rule.Name
	}
	return names
}

// applyIgnores drops the findings that comments cover, and reports the comments that are at fault.
func (c *Checker) applyIgnores(result *Result, cfg *config.Config) {
	c.applyDirectives(result, directivesOf(cfg), result.LacksModules || result.Deployed)
}

// applyDirectives applies some comments. In a partial result, one that covers nothing may still be needed.
func (c *Checker) applyDirectives(result *Result, directives []*suppress.Directive, partial bool) {
	found := slices.Clone(result.Findings)
	for _, directive := range directives {
		if fault, invalid := faultOf(directive); invalid {
			result.Findings = append(result.Findings, invalidIgnore.Claim(fault))
			continue
		}
		result.Ignored += result.Drop(directive.Covers)
		switch {
		case slices.ContainsFunc(found, directive.Concerns) || partial:
			result.needed = append(result.needed, c.realLocation(directive.Location))
		case c.AsModule():
			// The comment may serve a real caller.
		case c.seesEveryUser(result.Path, directive.Location.File) && !c.servesModuleCheck(directive):
			result.Findings = append(result.Findings, unusedIgnore.Claim(unused(directive)))
		}
	}
}

func directivesOf(cfg *config.Config) []*suppress.Directive {
	var directives []*suppress.Directive
	seen := map[string]bool{}
	for _, module := range cfg.Modules {
		for _, name := range module.FileNames {
			if file := cfg.Files[name]; file != nil && !file.JSON && !module.Downloaded && !seen[name] {
				seen[name] = true
				directives = append(directives, suppress.Parse(name, file.Bytes)...)
			}
		}
	}
	return directives
}

// seesEveryUser reports whether this run checks all the roots that a file is likely to serve.
func (c *Checker) seesEveryUser(root, file string) bool {
	return slices.ContainsFunc(append([]string{root}, c.options.Searched...), func(dir string) bool {
		return paths.Within(paths.Real(c.fsys, dir), paths.Real(c.fsys, file))
	})
}

func (c *Checker) realLocation(at finding.Location) finding.Location {
	at.File = paths.Real(c.fsys, at.File)
	return at
}

// dropNeeded withdraws the complaint about a comment that one root does not need, where another does.
func (c *Checker) dropNeeded(results []*Result) {
	needed := map[finding.Location]bool{}
	for _, result := range results {
		for _, at := range result.needed {
			needed[at] = true
		}
	}
	for _, result := range results {
		result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
			return f.Traits.MayServeOthers && needed[c.realLocation(f.Location)]
		})
	}
}

func faultOf(directive *suppress.Directive) (finding.Finding, bool) {
	fault := finding.Finding{
		Severity: finding.Warning, Location: directive.Location, Label: "hides nothing",
		Help: "write the rule, then why the finding can stay:\n  # firstapply:ignore RULE REASON",
	}
	known := namesOf(rules.All())
	unknown := slices.IndexFunc(directive.Rules, func(rule string) bool { return !slices.Contains(known, rule) })
	switch {
	case len(directive.Rules) == 0:
		fault.Message = "this ignore comment names no rule"
	case unknown >= 0:
		rule := directive.Rules[unknown]
		fault.Message = fmt.Sprintf("there is no rule `%s` to ignore; the nearest is `%s`", rule, suggest.Nearest(rule, known))
	case directive.Reason == "":
		fault.Message = "this ignore comment gives no reason"
	}
	return fault, fault.Message != ""
}

func unused(directive *suppress.Directive) finding.Finding {
	return finding.Finding{
		Severity: finding.Warning, Location: directive.Location, Label: "hides nothing",
		Message: fmt.Sprintf("this ignore comment covers no `%s` finding", strings.Join(directive.Rules, "` or `")),
		Help:    "delete it, or move it above the block or argument that the finding points to",
	}
}
