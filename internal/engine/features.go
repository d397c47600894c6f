package engine

// Feature is a behaviour that only some engines or versions have. It holds the minor version of the
// first 1.x release with that behaviour, for each engine.
type Feature struct{ terraform, tofu int }

const never = -1

// Syntax and files.
var (
	TofuFiles           = Feature{terraform: never, tofu: 8}
	ProviderForEach     = Feature{terraform: never, tofu: 9}
	Enabled             = Feature{terraform: never, tofu: 11}
	Actions             = Feature{terraform: 14, tofu: never}
	Ephemeral           = Feature{terraform: 10, tofu: 11}
	ImportForEach       = Feature{terraform: 7, tofu: 7}
	ProviderFunctions   = Feature{terraform: 8, tofu: 7}
	VariablesInSource   = Feature{terraform: 15, tofu: 8}
	ExcludeFlag         = Feature{terraform: never, tofu: 9}
	ValidationReference = Feature{terraform: 9, tofu: 9}
	MovedBlocks         = Feature{terraform: 1, tofu: 6}
	TerraformData       = Feature{terraform: 4, tofu: 6}
)

// Blocks and arguments that only the loader asks about.
var (
	Checks         = Feature{terraform: 5, tofu: 6}
	Imports        = Feature{terraform: 5, tofu: 6}
	ImportIdentity = Feature{terraform: 12, tofu: 12}
	// ImportKeyReferences: a key in an import's `to` may refer to more than `each`.
	ImportKeyReferences = Feature{terraform: never, tofu: 7}
	OutputTypes         = Feature{terraform: 15, tofu: never}
	LanguageBlock       = Feature{terraform: never, tofu: 12}
	// IgnoresTerraformVersion: required_version counts only in a .tofu file.
	IgnoresTerraformVersion = Feature{terraform: never, tofu: 12}
	RemovedBlocks           = Feature{terraform: 7, tofu: 7}
	// RemovedDestroys: a removed block destroys its objects unless it says otherwise.
	RemovedDestroys = Feature{terraform: 7, tofu: never}
	// IgnoreNestedDeprecations: that name is a meta-argument of a module call.
	IgnoreNestedDeprecations = Feature{terraform: 15, tofu: never}
	// SourceNeedsConst: a module's source may use only variables with `const = true`.
	SourceNeedsConst = Feature{terraform: 15, tofu: never}
)

// The graph.
var (
	// MissingOutputWaitsForModule: a reference to an output that does not exist waits for the whole module.
	MissingOutputWaitsForModule = Feature{terraform: 8, tofu: never}
	// OwnNameInCountFails: a block whose count or for_each names the block itself is rejected.
	OwnNameInCountFails = Feature{terraform: 8, tofu: never}
	// KeyedDependsOnPostpones: an entry of depends_on with an instance key, such as module.x[0],
	// postpones data sources as the bare name does. Terraform 1.5 lacks it, and 1.6 is assumed to.
	KeyedDependsOnPostpones = Feature{terraform: 7, tofu: never}
	// WholeModuleLendsDependsOn: a data source that refers to a whole module is postponed by that call's depends_on.
	WholeModuleLendsDependsOn = Feature{terraform: 8, tofu: never}
	// FunctionsNeedProvider: a provider function runs on the configured provider.
	FunctionsNeedProvider = Feature{terraform: never, tofu: 7}
)

// Values.
var (
	// Refinements: an unknown value can be known not to be null, or to have a prefix or bounds.
	// With them, try and can look at their result instead of at all that it refers to.
	Refinements = Feature{terraform: 6, tofu: 6}
	// ShortCircuit: one known side decides && and ||.
	ShortCircuit = Feature{terraform: 12, tofu: 10}
	// ImportNeedsKnownValues: the for_each of an import block must be known in its values too.
	ImportNeedsKnownValues = Feature{terraform: 7, tofu: never}
)

// The state.
var (
	// ImpliedModuleMoves: a module call that gains or loses count keeps its first instance, as a resource
	// does. OpenTofu 1.9 lacks it, and 1.10 is assumed to have it, which can only make more values known.
	ImpliedModuleMoves = Feature{terraform: never, tofu: 10}
)

// InertResource returns the resource type to recommend where a block is needed that manages nothing.
func (e Engine) InertResource() string {
	if e.Has(TerraformData) {
		return "terraform_data"
	}
	return "null_resource"
}

// Has reports whether the engine has a feature.
func (e Engine) Has(f Feature) bool {
	since := f.terraform
	if e.Kind == OpenTofu {
		since = f.tofu
	}
	return since != never && !e.Version.Before(Version{1, since})
}
