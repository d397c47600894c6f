package config

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
)

// Span locates a block.
type Span struct {
	// Header covers the type and the labels, and Range the whole block.
	Header, Range hcl.Range
}

// Argument is one `name = expression`.
type Argument struct {
	Name             string
	Expr             hclsyntax.Expression
	NameRange, Range hcl.Range
}

// Body holds the arguments and nested blocks that are not meta-arguments, each in source order.
// In JSON only a schema tells a nested block from an object, so there it is an Argument.
type Body struct {
	Arguments []*Argument
	Blocks    []*Block
}

// Argument returns the argument with a name, or nil.
func (b *Body) Argument(name string) *Argument {
	for _, argument := range b.Arguments {
		if argument.Name == name {
			return argument
		}
	}
	return nil
}

// NameAround returns the name of the argument, or the type of the nested block, that holds a range, or "".
func (b *Body) NameAround(at hcl.Range) string {
	for _, argument := range b.Arguments {
		if argument.Range.Overlaps(at) {
			return argument.Name
		}
	}
	for _, block := range b.Blocks {
		if block.Range.Overlaps(at) {
			return block.Type
		}
	}
	return ""
}

// Block is a nested block. For a dynamic block, Type is its label and Body its content.
type Block struct {
	Span
	Type string
	Body Body
	// ForEach and Iterator are set for a dynamic block only.
	ForEach  *Argument
	Iterator string
}

// Repetition holds the meta-arguments that decide how many instances a block has. At most one is set.
type Repetition struct {
	Count, ForEach, Enabled *Argument
	// Foreign is an enabled that the engine does not accept. It still says whether the block is meant to exist.
	Foreign *Argument
}

// Repeater returns whichever of the three is set, or nil.
func (r Repetition) Repeater() *Argument {
	switch {
	case r.Count != nil:
		return r.Count
	case r.ForEach != nil:
		return r.ForEach
	}
	return r.Enabled
}

// AddressList is an argument such as depends_on, whose entries are addresses.
type AddressList struct {
	*Argument
	// Entries holds one expression for each entry. Quoted and JSON forms are already parsed.
	Entries []hclsyntax.Expression
}

// Condition is a validation, a precondition, a postcondition or an assertion.
type Condition struct {
	Span
	// Type is the name of the block. Message may be nil.
	Type          string
	Test, Message *Argument
}

// Variable is a variable block.
type Variable struct {
	Span
	Name string
	// Type is cty.DynamicPseudoType where none is declared, and TypeRange is then empty.
	Type      cty.Type
	TypeRange hcl.Range
	Defaults  *typeexpr.Defaults
	// Default is already converted to Type. It is cty.NilVal where there is none.
	Default             cty.Value
	Nullable, Sensitive bool
	Ephemeral, Const    bool
	Validations         []*Condition
}

// Secret reports whether the variable's value must not be printed.
func (v *Variable) Secret() bool { return v != nil && (v.Sensitive || v.Ephemeral) }

// Local is one entry of a locals block.
type Local = Argument

// Output is an output block.
type Output struct {
	Span
	Name  string
	Value *Argument
	// Type is cty.DynamicPseudoType where none is declared.
	Type          cty.Type
	Defaults      *typeexpr.Defaults
	Sensitive     bool
	DependsOn     *AddressList
	Preconditions []*Condition
}

// Mode is the keyword of a resource block.
type Mode string

// The modes.
const (
	Managed   Mode = "resource"
	Data      Mode = "data"
	Ephemeral Mode = "ephemeral"
)

// Resource is a resource, data or ephemeral block.
type Resource struct {
	Span
	Repetition
	Mode       Mode
	Type, Name string
	// Address is how the module refers to it: "T.n", "data.T.n" or "ephemeral.T.n".
	Address string
	Body    Body
	// Provider is implied by the type where the block has no provider argument.
	Provider           ProviderReference
	DependsOn          *AddressList
	ReplaceTriggeredBy *AddressList
	// IgnoreChanges holds the first name of each ignore_changes entry, and IgnoreAll stands for `all`.
	IgnoreChanges []string
	IgnoreAll     bool
	// CreateBeforeDestroy and PreventDestroy are nil where the block leaves them out or sets them to false.
	// OpenTofu lets PreventDestroy be an expression.
	CreateBeforeDestroy, PreventDestroy *Argument

	Conditions   []*Condition
	Connection   *Block
	Provisioners []*Provisioner
	Triggers     []*ActionTrigger
	// Check is the check block that a scoped data source stands in.
	Check *Check
}

// Provisioner is a provisioner block.
type Provisioner struct {
	Span
	Body       Body
	Connection *Block
	OnDestroy  bool
}

// ActionTrigger is an action_trigger block.
type ActionTrigger struct {
	Span
	Events    []string
	Actions   *AddressList
	Condition *Argument
}

// Action is an action block.
type Action struct {
	Span
	Repetition
	// Address is "action.TYPE.NAME".
	Address  string
	Config   Body
	Provider ProviderReference
}

// Call is a module block.
type Call struct {
	Span
	Repetition
	Name            string
	Source, Version *Argument
	// Body holds the values for the module's variables.
	Body      Body
	DependsOn *AddressList
	Providers []PassedProvider
}

// Check is a check block.
type Check struct {
	Span
	Name       string
	Data       *Resource
	Assertions []*Condition
}

// Import is an import block. ID, Identity and ForEach may be nil.
type Import struct {
	Span
	To, ID, Identity, ForEach *Argument
	// Target is To taken apart.
	Target addr.Written
}

// Move is a moved block.
type Move struct {
	Span
	From, To addr.Written
}

// Removed is a removed block.
type Removed struct {
	Span
	From    addr.Written
	Destroy bool
}

// ProviderSource names a provider as "namespace/type" in lower case, without the registry host.
type ProviderSource string

// BuiltIn is the provider of terraform_data and terraform_remote_state.
const BuiltIn ProviderSource = "builtin/terraform"

// ProviderName is what one module calls a provider configuration.
type ProviderName struct{ Local, Alias string }

func (n ProviderName) String() string {
	if n.Alias == "" {
		return n.Local
	}
	return n.Local + "." + n.Alias
}

// ProviderReference selects a provider configuration.
type ProviderReference struct {
	ProviderName
	Source ProviderSource
	// Key is the instance key of a configuration with for_each, or nil.
	Key hclsyntax.Expression
	// Range is empty where the reference is implied.
	Range hcl.Range
}

// PassedProvider is one entry of a call's providers argument.
type PassedProvider struct {
	InChild  ProviderName
	InParent ProviderReference
}

// Provider is a provider block.
type Provider struct {
	Span
	ProviderName
	Source  ProviderSource
	ForEach *Argument
	Body    Body
	// Rejected is true for a block with a for_each that the engine does not accept.
	Rejected bool
}

// Requirement is one entry of required_providers.
type Requirement struct {
	Source ProviderSource
	// Address is the source as it is written, which may name a registry, or "".
	Address string
	// Constraint is the version constraint, or "".
	Constraint string
	Aliases    []string
	Range      hcl.Range
}
