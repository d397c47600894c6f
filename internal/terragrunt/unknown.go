package terragrunt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
	"firstapply/internal/prose"
)

// unknowns gathers what keeps a value from being known.
type unknowns struct {
	// variables holds the names of environment variables, and others phrases for the rest.
	variables, others []string
	seen              map[hclsyntax.Expression]bool
}

// whatWouldTell says what a setting that is not known hangs on, and what to set.
func (s *setting) whatWouldTell() string {
	u := &unknowns{seen: map[hclsyntax.Expression]bool{}}
	u.follow(s.scope, s.expr, "")
	var advice []string
	if len(u.variables) > 0 {
		advice = append(advice, "set "+prose.Codes(distinct(u.variables))+" in the environment")
	}
	if len(u.others) > 0 {
		advice = append(advice, "it hangs on "+prose.List(distinct(u.others)))
	}
	return strings.Join(advice, "; ")
}

func distinct(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

// follow looks into an expression. Where that reads another file, local names the one of its locals that is used,
// or is "".
func (u *unknowns) follow(s *scope, expr hclsyntax.Expression, local string) {
	if u.seen[expr] {
		return
	}
	u.seen[expr] = true
	for _, traversal := range config.Traversals(expr) {
		u.followName(s, traversal)
	}
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok {
			u.followCall(s, call, local)
		}
		return nil
	})
}

func (u *unknowns) followName(s *scope, traversal hcl.Traversal) {
	whole := &hclsyntax.ScopeTraversalExpr{Traversal: traversal, SrcRange: traversal.SourceRange()}
	if value, _ := s.attempt(whole); value.IsWhollyKnown() {
		return
	}
	local := ""
	for i := range traversal {
		if stepName(traversal, i) == "locals" {
			local = stepName(traversal, i+1)
		}
	}
	switch name := stepName(traversal, 1); traversal.RootName() {
	case "local":
		if s.locals[name] != nil {
			u.follow(s, s.locals[name].Expr, local)
		}
	case "include":
		for _, inc := range s.includes {
			if inc.name == name || inc.name == "" {
				u.followLocals(inc.layer, local)
			}
		}
	case "feature":
		u.variables = append(u.variables, "TG_FEATURE="+name+"=VALUE")
	case "values":
		u.others = append(u.others, fmt.Sprintf("`%s`, which a stack gives", strings.TrimSuffix("values."+name, ".")))
	case "dependency":
		u.others = append(u.others, fmt.Sprintf("an output of `dependency.%s`", name))
	}
}

func (u *unknowns) followCall(s *scope, call *hclsyntax.FunctionCallExpr, local string) {
	args := make([]cty.Value, len(call.Args))
	for i, argument := range call.Args {
		if args[i], _ = s.attempt(argument); !args[i].IsWhollyKnown() {
			return // The cause lies further in.
		}
	}
	value, diagnostics := s.attempt(call)
	first := ""
	if len(args) > 0 {
		first, _ = textOf(args[0])
	}
	switch {
	case value.IsWhollyKnown():
	case diagnostics.HasErrors():
		u.others = append(u.others, fmt.Sprintf("`%s`, which fails here", call.Name))
	case call.Name == "get_env":
		u.variables = append(u.variables, first)
	case call.Name == "read_terragrunt_config":
		u.followLocals(s.read[s.configFile(first)], local)
	default:
		u.others = append(u.others, fmt.Sprintf("`%s`, which only Terragrunt runs", call.Name))
	}
}

// followLocals looks into one local of another file, or into all of them.
func (u *unknowns) followLocals(l *layer, wanted string) {
	if l == nil {
		return
	}
	s := l.scopes[0]
	for name, value := range s.localValues {
		if (wanted == "" || name == wanted) && !value.IsWhollyKnown() {
			u.follow(s, s.locals[name].Expr, "")
		}
	}
}
