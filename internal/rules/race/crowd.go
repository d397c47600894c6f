package race

import (
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/order"
	"firstapply/internal/rule"
)

// A crowd holds the causes that are told as one finding, since they all lack the same block.
type crowd []*cause

// crowdsOf gathers causes by what they lack. All the switches of one type in a module count as one, since
// people turn a project's APIs on together.
func crowdsOf(causes []*cause) (crowds []crowd) {
	type lack struct {
		block    *graph.Node
		module   *config.Module
		typeName string
		severity finding.Severity
		phase    order.Phase
	}
	lackOf := func(c *cause) lack {
		if c.Why.Pattern == catalog.Switch {
			return lack{nil, c.Earlier.Module, c.Earlier.Resource.Type, c.severity, c.Phase}
		}
		return lack{block: c.Earlier.Node, severity: c.severity, phase: c.Phase}
	}
	lacking := map[lack]crowd{}
	for _, c := range causes {
		lacking[lackOf(c)] = append(lacking[lackOf(c)], c)
	}
	for _, c := range causes {
		if all := lacking[lackOf(c)]; len(all) < rule.SmallestCrowd {
			crowds = append(crowds, crowd{c})
		} else if all[0] == c {
			crowds = append(crowds, all)
		}
	}
	return crowds
}

func (c crowd) finding(mend *mender) finding.Finding {
	members := make([]finding.Finding, len(c))
	for i, member := range c {
		members[i] = member.finding(mend)
	}
	return rule.Gather(members)
}
