package cycle

import (
	"fmt"

	"firstapply/internal/config"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
)

// A selfCycle is a way in which a block that names itself fails, from a number of instances upwards.
type selfCycle struct {
	references    []graph.Edge
	instances     int
	message, help string
}

// selfReference reports a block that waits for itself.
func (c *cycleFinder) selfReference(n *graph.Node) {
	for _, candidate := range c.selfCycles(n) {
		if len(candidate.references) == 0 {
			continue
		}
		if candidate.instances > 0 {
			most, known := c.instanceCount(n)
			if !known {
				c.result.Unchecked = append(c.result.Unchecked, finding.Unchecked{
					Reason:   fmt.Sprintf("`%s` refers to itself, and whether that is a cycle depends on how many instances it has", n.Address()),
					Help:     candidate.help,
					Location: finding.At(candidate.references[0].Range),
				})
				return
			}
			if most < candidate.instances {
				continue
			}
		}
		c.report(candidate.finding(n), candidate.references[0])
		return
	}
}

func (c *cycleFinder) selfCycles(n *graph.Node) []selfCycle {
	switch n.Kind {
	case graph.Local:
		return []selfCycle{{n.SelfReferences, 0, "refers to itself",
			"a local is computed as a whole: move the part that it reads into a local of its own"}}
	case graph.Provider:
		return []selfCycle{{n.SelfReferences, 0, "is configured with one of its own functions",
			"call the function on another configuration of the provider, as in `provider::NAME::ALIAS::FUNCTION()`"}}
	case graph.Resource:
		return c.resourceSelfCycles(n)
	}
	return nil
}

func (c *cycleFinder) resourceSelfCycles(n *graph.Node) []selfCycle {
	var inRepetition, inArguments, beside, toAll, keyed []graph.Edge
	for _, edge := range n.SelfReferences {
		switch {
		case edge.Kind == graph.Value:
			inArguments = append(inArguments, edge)
		case edge.Kind == graph.Repetition:
			inRepetition = append(inRepetition, edge)
		case edge.Kind == graph.DependsOn, edge.Kind == graph.Lifecycle && edge.Argument.Name != "replace_triggered_by":
			if beside = append(beside, edge); !config.HasLiteralKey(edge.Reference.Rest) {
				toAll = append(toAll, edge)
			} else {
				keyed = append(keyed, edge)
			}
		}
	}
	if len(keyed) > 0 && !c.keysNameSeveral(n, keyed) {
		keyed = nil
	}
	if len(inArguments) > 0 && c.keysMayMiss(n, inArguments) {
		inArguments = nil
	}
	if len(beside) < 2 || n.Resource.Mode != config.Managed || !n.KeepsSelfReference() {
		beside = nil
	}
	const useSelf = "write `self` in a provisioner or a connection, and leave the block's own name out of `depends_on`"
	inArgument := "take the value from where it comes from, such as a local that both arguments read"
	if n.Resource.Count != nil || n.Resource.ForEach != nil {
		inArgument = "instances of one block cannot read each other: move the one that is read into a block of its own"
	}
	return []selfCycle{
		{inRepetition, 0, "decides its number of instances from itself", "compute the number from something else"},
		{inArguments, 1, "refers to itself in an argument", inArgument},
		{toAll, 2, "names itself, so each of its instances waits for the others", useSelf},
		{beside, 1, "names itself more than once, which makes it wait for itself", useSelf},
		{keyed, 2, "names several of its own instances, or one that it lacks and so all, and they wait for each other", useSelf},
	}
}

func (s selfCycle) finding(n *graph.Node) finding.Finding {
	found := finding.Finding{
		Message: fmt.Sprintf("dependency cycle: `%s` %s", n.Address(), s.message),
		Address: n.Address(), Subject: n.Subject(),
		Location: finding.At(s.references[0].Range),
		Label:    "its own name",
		Help:     s.help,
		Links:    loopLinks(s.references[:1]),
	}
	if scope := s.references[0].Scope; scope.Downloaded {
		found.Location, found.Label = finding.At(scope.OutermostDownloaded().Call.Header), "the cycle is inside this module"
		found.Help = "the module's author can mend it: " + s.help
	} else if len(s.references) == 1 {
		return found
	}
	for _, edge := range s.references {
		found.Trace = append(found.Trace, edgeStep(edge, loopSentence(edge)))
	}
	return found
}

// instanceCount needs no evaluation for a block that nothing repeats, so it holds beside a cycle too.
func (c *cycleFinder) instanceCount(n *graph.Node) (most int, known bool) {
	var repeated bool
	if n.Kind == graph.Action {
		repeated = n.Module.Actions.Get(n.Name).Repeater() != nil
	} else {
		repeated = n.Resource.Repeater() != nil
	}
	for module := n.Module; module.Call != nil; module = module.Parent {
		repeated = repeated || module.Call.Repeater() != nil
	}
	switch {
	case !repeated:
		return 1, true
	case n.Kind == graph.Action || c.Graph.Blocked(n):
		return 0, false
	}
	return c.Plan.InstanceCount(n)
}

func (c *cycleFinder) hasInstance(n *graph.Node) bool {
	most, known := c.instanceCount(n)
	return known && most > 0
}
