package report

import (
	"fmt"
	"maps"
	"slices"
)

// writeOrder lists the Terragrunt units by when they run, if they do not all run at once.
func (r *Report) writeOrder(p *printer) {
	groups := map[int][]string{}
	for _, root := range r.Roots {
		if root.Order != nil && !slices.Contains(groups[root.Order.Group], root.Path) {
			groups[root.Order.Group] = append(groups[root.Order.Group], root.Path)
		}
	}
	if len(groups) < 2 {
		return
	}
	p.line("%s", p.paint(bold, "the units run in this order:"))
	stuck := groups[0]
	delete(groups, 0)
	for i, group := range slices.Sorted(maps.Keys(groups)) {
		p.line("%s %s", p.paint(blue, fmt.Sprintf("%4d.", i+1)), abridge(groups[group]))
	}
	if len(stuck) > 0 {
		p.line("  %s %s", p.paint(red, "held up by a cycle:"), abridge(stuck))
	}
	p.line("")
}
