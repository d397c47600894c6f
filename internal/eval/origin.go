package eval

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
)

// OriginKind says what one step in the history of an unknown value did.
type OriginKind uint8

// Where an unknown value is born.
const (
	// Created is the attribute Name of Instance, which does not exist yet.
	Created OriginKind = iota
	// Postponed is the attribute Name of Instance, a data source that is read during the apply.
	Postponed
	// Passed is what the Caller passes for the variable Name. Only a plan from CalledBy has such steps.
	Passed
	// Impure is the result of the function Name, which is called during the apply.
	Impure

	// Referenced is a reference that yields the value.
	Referenced
	// ThroughLocal, ThroughVariable and ThroughOutput pass the value on as Name.
	ThroughLocal
	ThroughVariable
	ThroughOutput
	// ThroughArgument is the attribute Name of Instance, which is made from the value.
	ThroughArgument
	// ThroughEach is the for_each argument of the block Name.
	ThroughEach
	// ThroughTry is a call of try or can, as Name says, on a value of which nothing was known.
	ThroughTry
	// Combined is any operation that is not worth a step in a trace.
	Combined

	// LostInTry is a call of try or can, as Name says, that forgets what was known.
	LostInTry
	// LostInFunction is a call of the function Name that forgets a known shape or prefix.
	LostInFunction
	// LostInSet is a conversion to a set, whose members may turn out equal.
	LostInSet
	// LostInFilter is the `if` of a for expression, and LostInKey is a key of a map or an object.
	LostInFilter
	LostInKey
	// LostInCondition is the condition of a conditional expression.
	LostInCondition
	// LostInDynamic is the for_each of a dynamic block.
	LostInDynamic
	// LostInProvider is the attribute Name of Instance, which its provider plans as wholly unknown.
	LostInProvider

	// Supplied is a value that the engine will know and that we cannot sample.
	Supplied
	// Gap is a value that we could not work out. Name says why.
	Gap
	// Failed is an expression that raises an error. Name says why, and holds no value.
	Failed
	// Unreached is the block Name, which has no value because the plan stops at its count or for_each.
	Unreached
)

// Origin is one step in the history of an unknown value.
type Origin struct {
	Kind     OriginKind
	Name     string
	Instance *Instance
	// Range is the text of the step, which stands in Module.
	Range  hcl.Range
	Module *config.Module
	// Expr is set on the steps that a fix can rewrite.
	Expr hcl.Expression
	// Change says why the attribute of a Created step is computed anew. It is nil in a first run.
	Change *Change
	// Reading says why a Postponed step is postponed.
	Reading *Reading
	// File names the file that a Failed step could not find.
	File    string
	Parents []*Origin

	id     int
	nature nature
	// shadow computes the value as it would be if each source were a token. Nil stands for a token of its own.
	shadow func() cty.Value
}

// nature sums up the kinds of source behind an Origin.
type nature uint8

const (
	fromApply nature = 1 << iota
	fromSupplied
	fromGap
	fromFailure
	// certainMember marks a set that has a member whose only sources are fromApply.
	certainMember
)

// Reason returns why a Postponed step is postponed, and NotPostponed for any other.
func (o *Origin) Reason() Reason {
	if o.Reading == nil {
		return NotPostponed
	}
	return o.Reading.Why
}

// Certain reports whether the value is surely unknown during the plan.
func (o *Origin) Certain() bool { return o != nil && o.nature&^certainMember == fromApply }

// KnownToEngine reports whether the value is unknown only to us.
func (o *Origin) KnownToEngine() bool { return o != nil && o.nature == fromSupplied }

func (o *Origin) leadsToApply() bool { return o.Certain() || o.nature&certainMember != 0 }

// Path returns one chain of steps from a source to o.
func (o *Origin) Path() []*Origin {
	path := []*Origin{o}
	for len(o.Parents) > 0 {
		o = o.Parents[max(0, slices.IndexFunc(o.Parents, (*Origin).leadsToApply))]
		path = append(path, o)
	}
	slices.Reverse(path)
	return path
}

// Sources returns the steps at which an unknown is born on the way to o, nearest first. It does not
// look behind a Created step: once that object exists, all that it was made from is known.
func (o *Origin) Sources() []*Origin {
	return o.collect(func(step *Origin) bool { return step.Kind <= Impure })
}

// Obstacle returns the nearest Gap, Failed or Unreached step behind o, or else a Supplied one, or nil.
func (o *Origin) Obstacle() *Origin {
	steps := o.collect(func(step *Origin) bool { return step.Kind >= Supplied })
	if len(steps) == 0 {
		return nil
	}
	return steps[max(0, slices.IndexFunc(steps, func(step *Origin) bool { return step.Kind != Supplied }))]
}

func (o *Origin) collect(wanted func(*Origin) bool) []*Origin {
	var found []*Origin
	seen := map[*Origin]bool{o: true}
	for queue := []*Origin{o}; len(queue) > 0; queue = queue[1:] {
		step := queue[0]
		if wanted(step) {
			found = append(found, step)
		}
		if step.Kind == Created {
			continue
		}
		for _, parent := range step.Parents {
			if !seen[parent] {
				seen[parent] = true
				queue = append(queue, parent)
			}
		}
	}
	return found
}

// record completes a new step.
func (p *Plan) record(step Origin) *Origin {
	p.origins++
	p.spend(originSteps)
	p.frame.unknown = true
	step.id = p.origins
	switch step.Kind {
	case Created, Postponed, Passed, Impure:
		step.nature = fromApply
		return &step
	case Supplied:
		step.nature = fromSupplied
	case Gap:
		step.nature = fromGap
	case Failed, Unreached:
		step.nature = fromFailure
	}
	for _, parent := range step.Parents {
		step.nature |= parent.nature &^ certainMember
	}
	return &step
}

// follow records a step that passes a value on unchanged.
func (p *Plan) follow(parent *Origin, step Origin) *Origin {
	step.Parents, step.nature = []*Origin{parent}, parent.nature
	step.shadow = func() cty.Value { return p.shadowOf(parent) }
	return p.record(step)
}

// combine returns a step that is made from all the parents and has a token of its own.
func (p *Plan) combine(parents ...*Origin) *Origin {
	if len(parents) == 0 {
		return p.record(Origin{Kind: Gap, Name: "the evaluator lost track of a value"})
	}
	return p.record(Origin{Kind: Combined, Parents: parents})
}

// certainPart narrows the origin of a set to that of a member which is surely unknown.
func (p *Plan) certainPart(origin *Origin) *Origin {
	if origin.Certain() {
		return origin
	}
	path := origin.Path()
	from := slices.IndexFunc(path, func(step *Origin) bool { return !step.Certain() })
	narrowed := path[max(from-1, 0)]
	for _, step := range path[from:] {
		narrowed = p.follow(narrowed, *step)
	}
	return narrowed
}

// WhyUndecided says, as a clause, why we could not work a value out.
func (o *Origin) WhyUndecided() string {
	switch obstacle := o.Obstacle(); {
	case obstacle == nil:
		return "we lost track of it"
	case obstacle.Kind == Supplied:
		return "it hangs on " + obstacle.Name + ", whose value we do not have"
	case obstacle.Kind == Unreached:
		return "the plan stops before `" + obstacle.Name + "` has a value"
	case obstacle.Kind == Failed:
		return fmt.Sprintf("%s at %s:%d", obstacle.Name, obstacle.Range.Filename, obstacle.Range.Start.Line)
	default:
		return obstacle.Name
	}
}
