//go:build devtools

package main

import (
	"slices"
	"strings"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/tools/difftest/generate"
)

// prediction is what firstapply says about a root.
type prediction struct {
	*check.Result
	claims []claim
}

// claim is one failure that an error finding predicts. A finding about unknown values makes one for
// each argument that it lists.
type claim struct {
	finding finding.Finding
	// argument is empty for a finding that is a single claim.
	argument finding.Location
}

// predict checks a root, from its state if it has one.
func predict(e engine.Engine, root tree) prediction {
	options, err := deployedOptions(root)
	if err != nil {
		return prediction{Result: &check.Result{Err: err}}
	}
	return predictWith(e, root, options)
}

func predictWith(e engine.Engine, root tree, options check.Options) prediction {
	options.Load = config.Options{Engine: e.Kind, EngineVersion: e.Version}
	p := prediction{Result: check.New(root.visible(), options).Root(".")}
	for _, f := range p.Findings {
		if f.Severity == finding.Error {
			p.claims = append(p.claims, p.claimsOf(f)...)
		}
	}
	return p
}

// visible returns the files that firstapply may see.
func (t tree) visible() config.FileSystem {
	files := map[string][]byte{}
	for name, text := range t {
		if name != generate.WitnessFile {
			files[name] = []byte(text)
		}
	}
	return config.Overlay{Files: files}
}

func (p prediction) claimsOf(f finding.Finding) []claim {
	var claims []claim
	if strings.HasPrefix(f.Rule, "unknown-") {
		for _, required := range p.Analysis.Plan.Requirements() {
			at := finding.At(required.Expr.Range())
			listed := func(s finding.Step) bool {
				return s.Location == at && s.Address == required.Address && strings.Contains(s.Message, "decides")
			}
			if slices.ContainsFunc(f.Trace, listed) {
				claims = append(claims, claim{f, at})
			}
		}
	}
	if len(claims) == 0 {
		return []claim{{finding: f}}
	}
	return claims
}

func (c claim) position() position {
	if c.argument.File == "" {
		return position{c.finding.Location.File, c.finding.Location.Line}
	}
	return position{c.argument.File, c.argument.Line}
}

// confirmedBy reports whether an engine's failure is the one that was claimed.
func (c claim) confirmedBy(f failure) bool {
	if c.argument.File == "" {
		return covers(c.finding, f)
	}
	return f.rule() == c.finding.Rule && contains(c.argument, f.At)
}

// covers reports whether a finding has the rule of a failure, and leads the user to its line, or to
// one of the blocks on its cycle.
func covers(found finding.Finding, f failure) bool {
	if found.Rule != f.rule() || found.Severity == finding.Note {
		return false
	}
	members := f.members()
	return mentions(found, f.At) || slices.Contains(members, withinModule(found.Address)) ||
		slices.ContainsFunc(found.Trace, func(s finding.Step) bool { return slices.Contains(members, withinModule(s.Address)) })
}

func mentions(found finding.Finding, at position) bool {
	return contains(found.Location, at) || slices.ContainsFunc(found.Trace, func(s finding.Step) bool { return contains(s.Location, at) })
}

func contains(l finding.Location, at position) bool {
	return at.File != "" && l.File == at.File && l.Line <= at.Line && at.Line <= l.EndLine
}

// excuse returns the reason why a line is listed as unchecked, or "".
func (p prediction) excuse(at position) string {
	for _, entry := range p.Unchecked {
		if contains(entry.Location, at) {
			return entry.Reason
		}
	}
	return ""
}
