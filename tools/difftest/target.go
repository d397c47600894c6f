//go:build devtools

package main

import (
	"slices"
	"strings"

	"firstapply/internal/finding"
)

// flagsOf returns a command's flags as a shell would pass them.
func flagsOf(c finding.Command) (flags []string) {
	for _, argument := range c.Arguments {
		flags = append(flags, argument.Flag+argument.Value)
	}
	return flags
}

// offeredTargets returns the flags of each targeted apply in a finding's help.
func offeredTargets(found finding.Finding) (applies [][]string) {
	for _, c := range found.Commands {
		if len(c.Arguments) > 0 && c.Arguments[0].Flag == "-target=" {
			applies = append(applies, flagsOf(c))
		}
	}
	return applies
}

// tryTargets runs the targeted applies that a finding offers, and plans again. The arguments that the
// finding lists must then be known, unless a finding with another cause lists them too.
func (t tester) tryTargets(c *comparison, p prediction, root tree, before []failure) error {
	for _, found := range p.Findings {
		targets := offeredTargets(found)
		own, foreign := p.claimsApart(found)
		if len(targets) == 0 || !slices.ContainsFunc(before, confirmsAny(own)) {
			continue
		}
		var steps []step
		for _, flags := range targets {
			steps = append(steps, command(root, append([]string{"apply", "-auto-approve"}, flags...)...))
		}
		results, err := t.run(root, append(steps, command(root, "plan"))...)
		if err != nil {
			return err
		}
		applied, planned := slices.Concat(results[:len(steps)]...), results[len(steps)]
		remaining := slices.DeleteFunc(slices.Clone(planned), func(f failure) bool { return !confirmsAny(own)(f) })
		switch {
		case len(applied)+len(remaining) == 0:
			c.targetsHelped++
		case slices.ContainsFunc(append(applied, remaining...), confirmsAny(foreign)):
			c.targetsBlocked++
		default:
			first := append(applied, remaining...)[0]
			message := "after " + strings.Join(slices.Concat(targets...), " ") + ": " + first.Summary
			c.disagreements = append(c.disagreements, disagreement{uselessTarget, found.Rule, first.At, message, root})
		}
	}
	return nil
}

// claimsApart returns the claims of one finding, and those of all the others.
func (p prediction) claimsApart(found finding.Finding) (own, foreign []claim) {
	for _, c := range p.claims {
		if c.finding.Rule == found.Rule && c.finding.Location == found.Location && c.finding.Address == found.Address && c.finding.Help == found.Help {
			own = append(own, c)
		} else {
			foreign = append(foreign, c)
		}
	}
	return own, foreign
}

func confirmsAny(claims []claim) func(failure) bool {
	return func(f failure) bool {
		return slices.ContainsFunc(claims, func(c claim) bool { return c.confirmedBy(f) })
	}
}
