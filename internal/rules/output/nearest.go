package output

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
	"firstapply/internal/edit"
	"firstapply/internal/finding"
	"firstapply/internal/prose"
)

// nearestOutputs returns the module's outputs that are closest to a name, if any is close: a slip
// of the keyboard away, or the same but for the last or the first words.
func nearestOutputs(module *config.Module, name string) []string {
	var nearest []string
	var best [2]int
	for _, output := range module.Outputs.All() {
		distance := levenshtein.Distance(strings.ToLower(name), strings.ToLower(output.Name), nil)
		score := [2]int{0, distance}
		if slip := min(2, len(name)/3); distance > slip {
			words := differingWords(name, output.Name)
			if words == 0 {
				continue
			}
			score[0] = words
		}
		order := cmp.Or(cmp.Compare(score[0], best[0]), cmp.Compare(score[1], best[1]))
		if nearest == nil || order < 0 {
			nearest, best = []string{output.Name}, score
		} else if order == 0 {
			nearest = append(nearest, output.Name)
		}
	}
	return nearest
}

// differingWords counts the words that only one of two names has. It returns 0 unless the names
// are related: they open with the same word, or one is the other with words put in front.
func differingWords(a, b string) int {
	x, y := strings.Split(a, "_"), strings.Split(b, "_")
	if x[0] != y[0] && !strings.HasSuffix(a, "_"+b) && !strings.HasSuffix(b, "_"+a) {
		return 0
	}
	shared := 0
	for _, word := range x {
		if slices.Contains(y, word) {
			shared++
		}
	}
	if 2*shared < min(len(x), len(y)) {
		return 0
	}
	return max(1, len(x)+len(y)-2*shared)
}

// Advice says what to write in the place of an output that a module lacks.
func Advice(module *config.Module, name string) string {
	const listed = 6
	if nearest := nearestOutputs(module, name); len(nearest) > 0 && len(nearest) <= listed {
		return "the nearest name is " + prose.JoinCodes(nearest, "or")
	}
	var names []string
	for _, output := range module.Outputs.All() {
		names = append(names, output.Name)
	}
	advice := "use one of the module's outputs"
	switch {
	case len(names) == 0:
		advice = "the module has no outputs, so remove the reference"
	case len(names) <= listed:
		advice += " (" + prose.JoinCodes(names, "or") + ")"
	}
	if module.Downloaded {
		return advice + ", or use a version of the module that has this one"
	}
	return fmt.Sprintf("%s, or declare `output %q` in it", advice, name)
}

// Renaming returns the splices that put the one near match in the place of each selection, or nil.
func Renaming(module *config.Module, selections []Selection) (title string, splices []edit.Splice) {
	nearest := nearestOutputs(module, selections[0].name)
	if len(nearest) != 1 {
		return "", nil
	}
	for _, selection := range selections {
		text := "." + nearest[0]
		if selection.indexed {
			text = `["` + nearest[0] + `"]`
		}
		splices = append(splices, edit.Replace(selection.step, text))
	}
	return "use the output `" + nearest[0] + "`", splices
}

// Location covers a selection from the start of its reference to the output's name.
func (s Selection) Location() finding.Location {
	at := s.Edge.Range
	if reference, ok := s.path.node.(*hclsyntax.ScopeTraversalExpr); ok {
		at = reference.Range() // In a loop, that starts at the loop's variable.
	}
	at.End = s.step.End
	return finding.At(at)
}
