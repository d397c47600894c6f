// Package addr holds the addresses of resources and modules, as configurations, states and command
// lines write them.
package addr

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// Step is a module call or a resource, with an instance key.
type Step struct {
	// Name is the name of a call, or a resource's address within its module, such as "data.t.a".
	Name string
	// Key is spelled as in an address, such as `[0]` or `["a"]`, and is "" where there is none.
	Key string
}

// Address names a resource, a module, or an instance of either.
type Address struct {
	Calls []Step
	// Resource is empty in the address of a module.
	Resource Step
}

// IsModule reports whether the address ends at a module.
func (a Address) IsModule() bool { return a.Resource.Name == "" }

// Steps lists the calls from the outside in, and then any resource. The caller must not change the slice.
func (a Address) Steps() []Step {
	if a.IsModule() {
		return a.Calls
	}
	return append(slices.Clip(a.Calls), a.Resource)
}

func (a Address) String() string {
	var text strings.Builder
	for _, call := range a.Calls {
		text.WriteString("module." + call.Name + call.Key + ".")
	}
	return strings.TrimSuffix(text.String()+a.Resource.Name+a.Resource.Key, ".")
}

// Block returns the address without any instance key.
func (a Address) Block() string {
	return a.WithKeys(func(int) string { return "" }).String()
}

// WithKeys returns the address with another key at each position of Steps.
func (a Address) WithKeys(key func(position int) string) Address {
	a.Calls = slices.Clone(a.Calls)
	for i := range a.Calls {
		a.Calls[i].Key = key(i)
	}
	if !a.IsModule() {
		a.Resource.Key = key(len(a.Calls))
	}
	return a
}

// Covers reports whether a names an instance. Where a leaves a key out, it covers every key.
func (a Address) Covers(instance Address) bool {
	covers := func(pattern, step Step) bool {
		return pattern.Name == step.Name && (pattern.Key == "" || pattern.Key == step.Key)
	}
	return covers(a.Resource, instance.Resource) && slices.EqualFunc(a.Calls, instance.Calls, covers)
}

// AnyKey stands for every instance or element.
const AnyKey = "[*]"

// SpellKey returns an instance key, a string or a number, as an address spells it.
func SpellKey(key cty.Value) string {
	return "[" + string(hclwrite.TokensForValue(key).Bytes()) + "]"
}

// SpellAttribute returns the step to an attribute: `.name`, or `["name"]` where that is no identifier.
func SpellAttribute(name string) string {
	if hclsyntax.ValidIdentifier(name) {
		return "." + name
	}
	return "[" + strconv.Quote(name) + "]"
}
