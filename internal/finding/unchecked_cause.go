package finding

// UncheckedCause is a common reason why a part is unchecked. It is empty for any other reason.
type UncheckedCause string

// The causes. JSON output has these names.
const (
	ModuleNotInstalled  UncheckedCause = "module-not-installed"
	SourceNotDownloaded UncheckedCause = "source-not-downloaded"
	SourceUnknown       UncheckedCause = "source-unknown"
	SubmoduleMissing    UncheckedCause = "submodule-missing"
	FileEncrypted       UncheckedCause = "file-encrypted"
	ProviderUnknown     UncheckedCause = "provider-unknown"
	TypeUnknown         UncheckedCause = "type-unknown"
	ValueNotGiven       UncheckedCause = "value-not-given"
	Undecided           UncheckedCause = "undecided"
	UnitExpression      UncheckedCause = "unit-expression"
)
