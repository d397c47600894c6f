package split

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Summary returns the lines that say what went where, and why. out is the directory as the user named it.
func (r *Result) Summary(out string) []string {
	var lines []string
	if len(r.Files) == 0 {
		lines = append(lines, "nothing to split: no provider is configured from a resource of this root, and no custom resource waits for its definition")
	} else {
		for i := range r.Stages {
			lines = append(append(lines, r.describe(i, out)...), "")
		}
		for _, module := range r.Divided {
			lines = append(lines, fmt.Sprintf("note: `%s` is divided, so the stages call their own parts of it", module))
		}
	}
	for _, note := range r.Notes {
		lines = append(lines, "note: "+note)
	}
	if len(r.Files) == 0 {
		return lines
	}
	if lines[len(lines)-1] != "" {
		lines = append(lines, "")
	}
	lines = append(lines,
		fmt.Sprintf("wrote %d stages; next:", len(r.Stages)),
		"  for a new deployment   "+scriptPath(out, "apply.sh"),
		"  for an existing one    "+scriptPath(out, "migrate-state.sh")+", before any apply")
	if r.Inventory != nil {
		lines[len(lines)-1] += fmt.Sprintf("; it moves %d of the state's instances", len(r.Inventory.Moving))
	}
	return lines
}

// scriptPath returns the word that runs a script in a shell.
func scriptPath(out, script string) string {
	name := path.Join(out, script)
	if !strings.Contains(name, "/") || strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	if plainPath.MatchString(name) {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}

var plainPath = regexp.MustCompile(`^[\w./-]+$`)

func (r *Result) describe(stage int, out string) []string {
	s := r.Stages[stage]
	lines := []string{path.Join(out, s.Dir)}
	for _, reason := range s.Reasons {
		lines = append(lines, "  because "+reason)
	}
	width := 0
	for _, block := range s.Blocks {
		width = max(width, len(block.Address))
	}
	for _, block := range s.Blocks {
		lines = append(lines, strings.TrimRight(fmt.Sprintf("  + %-*s  %s", width, block.Address, block.Why), " "))
	}
	for _, c := range r.Crossings {
		if slices.Contains(c.To, stage) {
			line := fmt.Sprintf("  < %s, from %s", c.Source, r.Stages[c.From].Dir)
			if c.Sensitive {
				line += " (sensitive)"
			}
			lines = append(lines, line)
		}
	}
	return lines
}
