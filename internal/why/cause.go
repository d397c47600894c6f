package why

import (
	"math"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/eval"
)

// cause identifies what an open leaf comes from, across samples.
type cause struct {
	state State
	text  string
}

func causeOf(value cty.Value, origin *eval.Origin) cause {
	if eval.CertainOrigin(value) == nil {
		return cause{Undecided, origin.WhyUndecided()}
	}
	source := origin.Path()[0]
	if source.Instance == nil {
		return cause{Unknown, source.Name}
	}
	return cause{Unknown, source.Instance.Node.Address() + "." + source.Name}
}

// factsOf lists what the plan knows about a value that is unknown, or is a set with unknown members.
func factsOf(marked cty.Value) []string {
	value, _ := marked.Unmark()
	var facts []string
	ty := value.Type()
	if ty == cty.DynamicPseudoType {
		return nil
	}
	bounds := value.Range()
	if bounds.DefinitelyNotNull() {
		facts = append(facts, "it is not null")
	}
	switch {
	case ty == cty.String && bounds.StringPrefix() != "":
		facts = append(facts, "it starts with known text")
	case ty.IsObjectType():
		facts = append(facts, "the names of its attributes are known")
	case !ty.IsCollectionType():
	case bounds.LengthLowerBound() == bounds.LengthUpperBound():
		facts = append(facts, "its length is known")
	case bounds.LengthLowerBound() > 0:
		facts = append(facts, "it is not empty")
	case bounds.LengthUpperBound() < math.MaxInt:
		facts = append(facts, "its length has an upper bound")
	}
	return facts
}
