package split

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"firstapply/internal/catalog"
	"firstapply/internal/graph"
	"firstapply/internal/order"
)

// why completes a sentence that says why a unit is in a stage.
func (p *placement) why(unit *graph.Node, stage int) string {
	switch {
	case stage > p.stages[unit][0] && p.holds(unit, isShortLived):
		return "is read again, since its value is short-lived"
	case stage > p.stages[unit][0]:
		return "is copied, since this stage uses it too"
	case stage > p.level(unit):
		return "is first needed here"
	}
	for _, c := range p.levels.Causes(unit) {
		switch {
		case c.Gap > 0 && c.Node.Kind == graph.Provider:
			return fmt.Sprintf("is configured from `%s`", c.After.Declaration())
		case c.Gap > 0:
			return fmt.Sprintf("needs a kind that `%s` defines", c.After.Declaration())
		case p.unit(c.After) == unit:
		case c.After.Kind == graph.Provider:
			return fmt.Sprintf("uses `%s`", c.After.Declaration())
		case !slices.ContainsFunc(c.Node.Edges, func(edge graph.Edge) bool { return edge.To == c.After }):
			return fmt.Sprintf("triggers the replacement of `%s`", c.After.Declaration())
		case c.After.Kind == graph.Resource || !p.divided[c.After.Module] || c.After.Kind == graph.Close:
			return fmt.Sprintf("waits for `%s`", p.unit(c.After).Declaration())
		}
	}
	for _, b := range p.needs {
		if p.unit(b.Earlier.Node) == unit && b.Later.Kind == graph.Provider {
			return fmt.Sprintf("is a source of `%s`", b.Later.Declaration())
		}
	}
	return ""
}

// describeStages gives each stage its reasons, and a name that no other has.
func (p *placement) describeStages(stages []Stage) {
	taken := map[string]bool{}
	for i := range stages {
		var name string
		explained := map[*graph.Node]bool{}
		for _, b := range p.needs {
			if i == 0 && p.level(b.Earlier.Node) == 0 {
				name = cmp.Or(name, sourceName(b))
			}
			if p.level(b.Later.Node) == i && p.level(b.Earlier.Node) == i-1 && !explained[b.Later.Node] {
				explained[b.Later.Node] = true
				name = cmp.Or(name, userName(b.Later.Node))
				stages[i].Reasons = append(stages[i].Reasons, explain(b))
			}
		}
		if name = cmp.Or(plainName(name), "main"); taken[name] {
			name = fmt.Sprintf("%s-%d", name, i+1)
		}
		taken[name] = true
		stages[i].Name, stages[i].Dir = name, fmt.Sprintf("%d-%s", i+1, name)
	}
}

func explain(b order.Need) string {
	if b.Later.Kind == graph.Provider {
		return fmt.Sprintf("the settings of `%s` are not known until `%s` exists", b.Later.Declaration(), b.Earlier.Declaration())
	}
	return fmt.Sprintf("`%s` cannot be planned until `%s` has defined its kind", b.Later.Declaration(), b.Earlier.Declaration())
}

func sourceName(b order.Need) string {
	resource := b.Earlier.Resource
	switch word := catalog.ServerWord(resource.Type); {
	case b.Later.Kind != graph.Provider:
		return "definitions"
	case word != "":
		return word
	case !slices.Contains([]string{"this", "main", "default", userName(b.Later.Node)}, resource.Name):
		return resource.Name
	case b.Earlier.Module.Call != nil:
		return b.Earlier.Module.Call.Name
	}
	return "base"
}

func userName(n *graph.Node) string {
	if n.Kind != graph.Provider {
		return "custom-resources"
	}
	return cmp.Or(catalog.ClientWord(n.Provider.Source), n.Provider.Alias, n.Provider.Local)
}

// plainName reduces a name to what every backend and file system accepts.
func plainName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	return strings.Join(words, "-")
}
