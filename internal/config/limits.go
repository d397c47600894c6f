package config

// The limits on what is loaded. Each lies far above what real repositories need.
const (
	// MaxFileSize is the size of one file, in bytes.
	MaxFileSize = 8 << 20
	// MaxTokens is the number of names, values and signs in one file.
	MaxTokens = 1_500_000
	// MaxVolume is the signs and line breaks in all the files of a root and its modules, plus one for
	// every 32 bytes.
	MaxVolume = 2_000_000
	// MaxTextPieces is the number of lines, `$` and `%` signs in a string between two interpolations.
	MaxTextPieces = 20_000
	// MaxNesting is the depth of blocks, brackets, interpolations and template directives.
	MaxNesting = 500
	// MaxOperators is the number of operators and index steps chained in one expression.
	MaxOperators = 5000
	// MaxDigits is the length of a number, were it written out without an exponent.
	MaxDigits = 1000
	// MaxConstantSteps is the work spent on one default, variable value or module source.
	MaxConstantSteps = 1_000_000
	// MaxModules is the number of modules in a tree, counting a directory once for each chain of calls.
	MaxModules = 20_000
	// MaxDeclarations is the blocks and locals of a tree, counted in the same way.
	MaxDeclarations = 300_000
	// MaxReferences is its references, counted in the same way.
	MaxReferences = 2_000_000
	// MaxModuleDepth is the length of one chain of calls.
	MaxModuleDepth = 1000
)
