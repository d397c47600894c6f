package baseline

import (
	"cmp"
	"slices"
	"strings"

	"firstapply/internal/caller"
	"firstapply/internal/config"
	"firstapply/internal/inputs"
)

// Inputs holds what the callers of some modules must pass as known today.
type Inputs struct {
	file
	needs []need
}

// need is one thing that the plan must know. It leaves out the places and the conditions, which an
// edit changes without harm to any caller.
type need struct {
	// Module is relative to the directory of the baseline file.
	Module string        `json:"module"`
	Input  string        `json:"input"`
	Path   string        `json:"path"`
	Aspect caller.Aspect `json:"aspect"`
	// ByDefault is true where it takes no other setting to stop the plan.
	ByDefault bool `json:"by_default"`
}

// OpenInputs reads a baseline of inputs.
func OpenInputs(fsys config.FileSystem, name string, mode Mode) (*Inputs, error) {
	f := file{fsys, name, inputsCommand}
	stored, err := f.read(mode)
	if err != nil {
		return nil, err
	}
	return &Inputs{f, stored.Needs}, nil
}

func needOf(module string, input inputs.Input, n inputs.Need) need {
	return need{module, input.Name, n.Path, n.Aspect, len(n.When) == 0}
}

func needsOf(module string, answer []inputs.Input) []need {
	var needs []need
	for _, input := range answer {
		for _, n := range input.Needs {
			needs = append(needs, needOf(module, input, n))
		}
	}
	return needs
}

// covers reports whether a caller who meets n meets the other need too.
func (n need) covers(other need) bool {
	if n.Module != other.Module || n.Input != other.Input || other.ByDefault && !n.ByDefault {
		return false
	}
	if n.Path == other.Path {
		return n.Aspect == other.Aspect || n.Aspect == caller.Value || other.Aspect == caller.Null
	}
	below, inside := strings.CutPrefix(other.Path, n.Path)
	return n.Aspect == caller.Value && inside && strings.ContainsAny(below[:1], ".[")
}

// Apply marks as new each need of a module that the baseline does not cover, and counts those. It also
// counts the module's entries that ask for more than the module now does.
func (b *Inputs) Apply(dir string, answer []inputs.Input) (added, stale int) {
	module := b.relative(dir)
	for _, input := range answer {
		for i, n := range input.Needs {
			now := needOf(module, input, n)
			if !slices.ContainsFunc(b.needs, func(accepted need) bool { return accepted.covers(now) }) {
				input.Needs[i].New = true
				added++
			}
		}
	}
	current := needsOf(module, answer)
	for _, accepted := range b.needs {
		if accepted.Module == module && !slices.ContainsFunc(current, func(now need) bool { return now.covers(accepted) }) {
			stale++
		}
	}
	return added, stale
}

// Record replaces the entries of one module, drops those of modules that are gone, and stores the baseline.
func (b *Inputs) Record(dir string, answer []inputs.Input) error {
	module := b.relative(dir)
	b.needs = slices.DeleteFunc(b.needs, func(n need) bool { return n.Module == module || b.isGone(n.Module) })
	current := needsOf(module, answer)
	for _, n := range current {
		n.ByDefault = slices.Contains(current, need{n.Module, n.Input, n.Path, n.Aspect, true})
		b.needs = append(b.needs, n)
	}
	slices.SortFunc(b.needs, func(x, y need) int {
		return cmp.Or(cmp.Compare(x.Module, y.Module), cmp.Compare(x.Input, y.Input),
			cmp.Compare(x.Path, y.Path), cmp.Compare(x.Aspect, y.Aspect))
	})
	b.needs = slices.Compact(b.needs)
	return b.write(document{InputsVersion: formatVersion, Needs: append([]need{}, b.needs...)})
}
