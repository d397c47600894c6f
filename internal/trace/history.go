// Package trace tells, in steps, how a value came to be unknown and why a read is postponed.
package trace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/finding"
	"firstapply/internal/graph"
	"firstapply/internal/state"
)

// History is the way of an unknown value from where it is born, told for a reader.
type History struct {
	// Source names the value at its birth, in backticks.
	Source string
	Steps  []finding.Step
	// Path leads from the source to the value.
	Path []*eval.Origin
	told map[finding.Step]bool
}

// Of tells how a value came to be unknown.
func Of(origin *eval.Origin) History {
	path := origin.Path()
	h := History{Source: SourceName(path[0]), Path: path}
	var reference hcl.Range
	for _, step := range path {
		if IsReference(step) {
			reference = step.Range
		}
		if step.Change != nil {
			h.Add(ChangeStep(step.Instance, *step.Change))
		}
		if step.Kind == eval.Postponed {
			h.Add(Postponement(step.Instance, *step.Reading))
		}
		told := Narrate(step)
		if step.Range.Overlaps(reference) {
			told.Focus = finding.At(reference)
		}
		h.Add(told)
	}
	return h
}

// Add appends a step, unless it is empty or has been told.
func (h *History) Add(step finding.Step) {
	if h.told == nil {
		h.told = map[finding.Step]bool{}
	}
	key := finding.Step{Message: step.Message, Address: step.Address, Location: step.Location}
	if step.Message != "" && step.Location.File != "" && !h.told[key] {
		h.told[key], h.Steps = true, append(h.Steps, step)
	}
}

// Entrance returns the reference through which an unknown value enters an expression, if one does.
func Entrance(origin *eval.Origin, expr hcl.Range) finding.Location {
	for _, step := range slices.Backward(origin.Path()) {
		if IsReference(step) && expr.Overlaps(step.Range) {
			return finding.At(step.Range)
		}
	}
	return finding.Location{}
}

// SourceName names the value that is born at a step, in backticks.
func SourceName(source *eval.Origin) string {
	if source.Kind == eval.Passed {
		return "`" + source.Name + "`"
	}
	if source.Instance == nil {
		return "`" + source.Name + "()`"
	}
	return "`" + source.Instance.Node.Address() + "." + source.Name + "`"
}

// Narrate returns the step to print for one origin. It has no message where the origin is not worth one.
func Narrate(origin *eval.Origin) finding.Step {
	step := finding.Step{Location: finding.At(origin.Range)}
	if origin.Instance != nil {
		step.Address = origin.Instance.Node.Address()
	}
	switch origin.Kind {
	case eval.Created:
		step.Message = fmt.Sprintf("`%s` is not known until this object is %s", origin.Name, participle(origin.Change))
		if origin.Instance.Schema == nil {
			step.Message += ", as with nearly every type; the catalog lacks this one"
		}
	case eval.Postponed:
		step.Message = fmt.Sprintf("the read waits for the apply, so `%s` is not known", origin.Name)
	case eval.Passed:
		step.Address, step.Message = origin.Name, "a caller passes an id that is not known until its object is created"
	case eval.Impure:
		step.Message = fmt.Sprintf("`%s()` has no result until the apply", origin.Name)
	case eval.ThroughLocal:
		_, name := splitAddress(origin.Name, "local")
		step.Address, step.Message = origin.Name, fmt.Sprintf("passes through `local.%s`", name)
	case eval.ThroughVariable:
		module, name := splitAddress(origin.Name, "var")
		step.Address, step.Message = origin.Name, fmt.Sprintf("enters `%s` as `%s`", lastCall(module), name)
	case eval.ThroughOutput:
		module, name := splitAddress(origin.Name, "output")
		step.Address, step.Message = origin.Name, fmt.Sprintf("leaves `%s` as the output `%s`", lastCall(module), name)
		if module == "" {
			step.Message = fmt.Sprintf("becomes the output `%s`", name)
		}
	case eval.ThroughArgument:
		step.Message = fmt.Sprintf("sets `%s` of `%s`", origin.Name, origin.Instance.Node.Resource.Address)
	case eval.ThroughEach:
		step.Address, step.Message = origin.Name, "becomes part of `each.value`"
	case eval.ThroughTry:
		step.Message = fmt.Sprintf("passes through `%s()`", origin.Name)
	default:
		step.Message = narrateLoss(origin)
	}
	return step
}

func narrateLoss(origin *eval.Origin) string {
	switch origin.Kind {
	case eval.LostInTry:
		return fmt.Sprintf("passes through `%s()`, which forgets all that was known about it", origin.Name)
	case eval.LostInFunction:
		return fmt.Sprintf("passes through `%s()`, whose whole result is unknown when a part of its argument is", origin.Name)
	case eval.LostInSet:
		return "becomes a member of a set, which may or may not equal another"
	case eval.LostInFilter:
		return "decides an `if` clause, which makes the whole `for` expression unknown"
	case eval.LostInKey:
		return "becomes a key, which makes the whole map unknown"
	case eval.LostInCondition:
		return "decides a condition, which makes the whole result unknown"
	case eval.LostInDynamic:
		return fmt.Sprintf("decides how many `%s` blocks there are", origin.Name)
	case eval.LostInProvider:
		return fmt.Sprintf("makes the provider plan all of `%s` as unknown", origin.Name)
	}
	return ""
}

// participle says what a run does to an object. Nil stands for a first run.
func participle(change *eval.Change) string {
	switch {
	case change == nil || change.Action == state.Create:
		return "created"
	case change.Action == state.Replace:
		return "replaced"
	case change.Action == state.Destroy:
		return "destroyed"
	}
	return "updated"
}

// ChangeStep says why a run changes an object that exists. It has no message where there is no more to say.
func ChangeStep(instance *eval.Instance, change eval.Change) finding.Step {
	step := finding.Step{Address: instance.Node.Address(), Location: finding.At(instance.Node.Range)}
	if change.At.Filename != "" {
		step.Location = finding.At(change.At)
	}
	if why := map[eval.ChangeReason]string{
		eval.Edited:    editedReason(change),
		eval.Tainted:   "it is tainted",
		eval.Requested: "`--replace` names it",
		eval.Triggered: "`replace_triggered_by` names something that changes",
	}[change.Why]; why != "" {
		step.Message = fmt.Sprintf("`%s` is %s in this run, because %s", instance.Node.Resource.Address, participle(&change), why)
	}
	return step
}

func editedReason(change eval.Change) string {
	if len(change.Forcing) > 0 {
		return "`" + change.Forcing[0] + "` differs from what is deployed"
	}
	return "an argument differs from what is deployed"
}

// splitAddress cuts "module.a.var.x" into "module.a" and "x".
func splitAddress(address, keyword string) (module, name string) {
	dot := strings.LastIndexByte(address, '.')
	return strings.TrimSuffix(strings.TrimSuffix(address[:dot], keyword), "."), address[dot+1:]
}

// lastCall shortens "module.a.module.b" to "module.b".
func lastCall(path string) string {
	names := strings.Split(path, ".")
	return strings.Join(names[max(0, len(names)-2):], ".")
}

// Postponement returns the step that says why a read waits. An unknown argument has steps of its own.
func Postponement(data *eval.Instance, reading eval.Reading) finding.Step {
	if reading.AwaitedBlock() == "" {
		return finding.Step{}
	}
	fate := "removed"
	if reading.Awaited != nil {
		change := reading.Awaited.Change()
		fate = participle(&change)
	}
	name, awaited := data.Node.Address(), "`"+reading.AwaitedBlock()+"` is "+fate
	step := finding.Step{Address: name, Location: finding.At(reading.Edge.Range)}
	switch reading.Why {
	case eval.OwnDependsOn:
		step.Message = fmt.Sprintf("`depends_on` postpones `%s` until %s", name, awaited)
	case eval.CallDependsOn:
		step.Message = fmt.Sprintf("`depends_on` postpones every data source in `module.%s` until %s", reading.Edge.From.Name, awaited)
	case eval.WholeModule:
		step.Message = fmt.Sprintf("this reference to a whole module takes on its `depends_on`, which postpones `%s` until %s", name, awaited)
	case eval.DirectReference:
		step.Message = fmt.Sprintf("this reference postpones `%s` until %s", name, awaited)
	default:
		step.Message = fmt.Sprintf("this condition postpones `%s` until all that it depends on is applied, and %s", name, awaited)
		step.Location = finding.At(data.Node.Resource.Conditions[0].Header)
	}
	return step
}

// DependsOn returns the depends_on entry that is at the start of the history, if there is one.
func (h History) DependsOn() (graph.Edge, bool) {
	if source := h.Path[0]; source.Reason() == eval.OwnDependsOn || source.Reason() == eval.CallDependsOn {
		return source.Reading.Edge, true
	}
	return graph.Edge{}, false
}

// Place returns the text that a user should look at first, for a value that does harm at a range of a
// module: the depends_on that starts it all, or else the last reference to it in their own code.
func (h History) Place(module *config.Module, harm hcl.Range) (at hcl.Range, label string) {
	if edge, ok := h.DependsOn(); ok && !edge.From.Module.Downloaded {
		return edge.Range, "postpones the read until the apply"
	}
	inRoot := func(m *config.Module) bool { return m.Parent == nil }
	editable := func(m *config.Module) bool { return !m.Downloaded }
	for _, own := range []func(*config.Module) bool{inRoot, editable} {
		for _, wanted := range []func(*eval.Origin) bool{IsReference, isVisible} {
			for _, step := range slices.Backward(h.Path) {
				if wanted(step) && step.Module != nil && step.Range.Filename != "" && own(step.Module) {
					return step.Range, "known after apply"
				}
			}
		}
	}
	for ; module.Downloaded; module = module.Parent {
		harm = module.Call.Header
	}
	return harm, "the cause lies inside this module"
}

// IsReference reports whether a step is the text that yields the value.
func IsReference(step *eval.Origin) bool {
	return step.Kind == eval.Referenced || step.Kind == eval.Impure
}

func isVisible(step *eval.Origin) bool { return step.Kind != eval.Combined }

// LastLoss returns the last step at which a known shape or prefix was lost, or nil.
func (h History) LastLoss(kinds ...eval.OriginKind) *eval.Origin {
	for _, step := range slices.Backward(h.Path) {
		if slices.Contains(kinds, step.Kind) {
			return step
		}
	}
	return nil
}

// PostponementAdvice says how a read that waits for a resource can happen during the plan.
func PostponementAdvice(why eval.Reason) string {
	switch why {
	case eval.CallDependsOn:
		return "remove `depends_on` from the module call, and pass the module an attribute of what it must wait for"
	case eval.OwnDependsOn:
		return "remove `depends_on` if the data source can be read before that resource is applied, or take the value from the configuration"
	case eval.WholeModule:
		return "pass the value through a local, or name one output: a reference to the whole module takes on the `depends_on` of its call"
	case eval.DirectReference:
		return "if the data source can be read before that resource is applied, pass the value through a local: only a direct reference postpones a read"
	}
	return "move the condition to a block that uses the data source"
}

// UseStep returns a step that says what a block does.
func UseStep(user *graph.Node, does string) finding.Step {
	return finding.Step{Message: "`" + user.LocalAddress() + "` " + does, Address: user.Address(), Location: finding.At(user.Range)}
}
