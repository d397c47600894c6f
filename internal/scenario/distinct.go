package scenario

import (
	"cmp"
	"slices"
	"strconv"

	"firstapply/internal/analysis"
	"firstapply/internal/eval"
)

// candidate is an environment with the traits that findings hang on: which blocks exist, where the plan
// stops, and which texts are equal.
type candidate struct {
	environment
	*analysis.Analysis
	traits map[string]bool
}

// distinct drops each environment whose traits another has too. Most differ only in names and sizes, and
// those are told apart from their values alone, before anything is evaluated.
func distinct(a *analysis.Analysis, environments []environment) []candidate {
	switch len(environments) {
	case 0:
		return nil
	case 1:
		return []candidate{{environment: environments[0], Analysis: under(a, environments[0].config)}}
	}
	var candidates []candidate
	words, seen := vocabularyOf(a.Config), map[string]bool{}
	for _, e := range environments {
		o := words.outline(e.config.Inputs)
		traits, key := o.equalities(), e.config.Workspace+"\n"+o.String()
		if !seen[key] {
			seen[key] = true
			candidates = append(candidates, candidate{e, under(a, e.config), traits})
		}
	}
	if len(candidates) < 2 {
		return candidates
	}
	requirements := a.Plan.Requirements()
	for _, c := range candidates {
		for _, required := range requirements {
			if presence := c.Plan.PresenceOf(required); presence != eval.Absent {
				c.traits[required.Address+" "+strconv.Itoa(int(presence))] = true
			}
		}
	}
	slices.SortStableFunc(candidates, func(x, y candidate) int { return cmp.Compare(len(y.traits), len(x.traits)) })
	var kept []candidate
	for _, c := range candidates {
		if !slices.ContainsFunc(kept, c.isCoveredBy) {
			kept = append(kept, c)
		}
	}
	return kept
}

func (c candidate) isCoveredBy(other candidate) bool {
	for trait := range c.traits {
		if !other.traits[trait] {
			return false
		}
	}
	return true
}
