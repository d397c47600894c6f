package engine

// HasFunction reports whether the engine has a built-in function, given that some engine has it.
// Functions that date from before 1.0 are in every engine.
func (e Engine) HasFunction(name string) bool {
	var since Feature
	switch name {
	case "startswith", "endswith", "timecmp":
		since = Feature{terraform: 3}
	case "strcontains", "plantimestamp":
		since = Feature{terraform: 5}
	case "issensitive":
		since = Feature{terraform: 8, tofu: 7}
	case "templatestring":
		since = Feature{terraform: 9, tofu: 7}
	case "ephemeralasnull":
		since = Ephemeral
	case "convert":
		since = Feature{terraform: 15, tofu: 13}
	case "base64gunzip", "cidrcontains", "urldecode":
		since = Feature{terraform: never, tofu: 7}
	case "provider::terraform::encode_tfvars", "provider::terraform::decode_tfvars", "provider::terraform::encode_expr":
		since = Feature{terraform: 8, tofu: 10}
	case "assumeequal", "assumenotnull", "assumestringprefix",
		"assumelistlength", "assumelistlengthmin", "assumelistlengthmax",
		"assumesetlength", "assumesetlengthmin", "assumesetlengthmax",
		"assumemaplength", "assumemaplengthmin", "assumemaplengthmax":
		since = Feature{terraform: never, tofu: 13}
	default:
		return true
	}
	return e.Has(since)
}

// How the built-in functions behave.
var (
	// CoreNamespace: every built-in function also answers to core::NAME.
	CoreNamespace = ProviderFunctions
	// TypedFormat: format and formatlist keep their result type when an argument's type is unknown.
	// Terraform 1.11 and OpenTofu 1.9 lack it. The next lines are assumed to have it, which can only make more values known.
	TypedFormat = Feature{terraform: 12, tofu: 10}
	// EphemeralAsNullKeepsRefinements: ephemeralasnull returns an unknown value as it is.
	EphemeralAsNullKeepsRefinements = Feature{terraform: 10, tofu: never}
	// EncodersTakeUnknowns: the built-in provider's encoders take a partly unknown value, or a map.
	EncodersTakeUnknowns = Feature{terraform: 8, tofu: never}
	// ExtendedGlobs: in a pattern of fileset, [! negates a class and braces may hold a slash.
	ExtendedGlobs = Feature{terraform: never, tofu: 6}
	// ContainsNull: contains can look for null.
	ContainsNull = Feature{terraform: 16, tofu: 13}
	// NegativeElementIndex: element counts a negative index from the end.
	NegativeElementIndex = Feature{terraform: 10, tofu: 10}
)
