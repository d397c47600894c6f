package catalog

import (
	"slices"

	"firstapply/internal/config"
)

// Join is an order that no argument names: a block needs another that shares a value with it.
type Join struct {
	Fact
	// Needs is the type that must come first.
	Needs string `json:"type" fact:"label,other_type"`
	// On lists the values that the two blocks share. A finding stands on the last.
	On []Shared `json:"on" fact:"required"`
	// For, if set, is an object that the needed block may be limited to. It then serves no other.
	For *Shared `json:"limited_to"`
	// When must hold for the block that needs, and Given for the block that is needed.
	When  []Condition `json:"when"`
	Given []Condition `json:"given" fact:"other"`
	// New is true where the order matters only if the run also creates what the last value names.
	New bool `json:"only_if_new"`
	// Every is true where each such block must come first, and false where any one will do.
	Every bool `json:"every"`
	// APIArgument is set where the needed block turns on the API that this argument names. The join then
	// holds only for a type that uses an API, and EnabledBy lists the other ways in which that gets on.
	APIArgument Path      `json:"api_argument" fact:"other,argument"`
	EnabledBy   []Enabler `json:"-"`
	Error       string    `json:"error"`
}

// Shared is one value that joins two blocks.
type Shared struct {
	// Side is that of the block that needs. OtherArgument is the same as its argument, unless it is given.
	Side
	OtherArgument Path     `json:"other" fact:"other,argument"`
	OtherTemplate Template `json:"other_template"`
	// Types lists what the value can name, so that two spellings of it count as equal. Catalog.Joins
	// returns one Join for each, with that Object.
	Types  []string `json:"names" fact:"object"`
	Object *Object  `json:"-"`
}

// Other returns where the needed block holds the value.
func (s Shared) Other() Side {
	if s.OtherArgument == nil {
		return Side{Argument: s.Argument, Template: s.OtherTemplate}
	}
	return Side{Argument: s.OtherArgument, Template: s.OtherTemplate}
}

// Side is where one block holds a value.
type Side struct {
	Argument Path `json:"argument" fact:"label,part"`
	// Template, if set, finds the value inside the argument, as the hole "value".
	Template Template `json:"template"`
	// Onward, if set, means that Argument names another block, which holds the value at this path.
	Onward Path `json:"onward"`
}

// UsedAPI names the API that a type calls.
type UsedAPI struct {
	Fact
	Name string `json:"name" fact:"required"`
}

// Enabler is a block that turns an API on as a side effect. It holds the shared value in Argument.
type Enabler struct {
	Fact
	Type     string      `json:"type" fact:"label,other_type"`
	Argument Path        `json:"argument" fact:"required,other,argument"`
	Given    []Condition `json:"given" fact:"other"`
}

// Joins returns the orders that a resource type or a data source needs without naming them.
func (c *Catalog) Joins(mode config.Mode, typeName string) (joins []Join) {
	facts := OfType(mode, typeName)
	for _, join := range facts.Needs {
		if join.APIArgument != nil {
			if facts.UsesAPI == nil || OfAPI(facts.UsesAPI.Name).Available != nil {
				continue
			}
			namesAPI := Condition{Arguments: []Path{join.APIArgument}, Is: []string{facts.UsesAPI.Name}}
			join.Given, join.EnabledBy = append(slices.Clip(join.Given), namesAPI), OfAPI(facts.UsesAPI.Name).EnabledBy
		}
		if join.For != nil {
			limit := *join.For
			limit.Object = c.Object(limit.Types[0])
			join.For = &limit
		}
		last := len(join.On) - 1
		if len(join.On[last].Types) == 0 {
			joins = append(joins, join)
		}
		for _, objectType := range join.On[last].Types {
			join.On = slices.Clone(join.On)
			join.On[last].Object = c.Object(objectType)
			joins = append(joins, join)
		}
	}
	return joins
}
