package terragrunt

import "firstapply/internal/config"

// The limits on what is read. Each lies far above what real units need.
const (
	// maxSteps is the work spent on one unit, of which a block takes stepsPerBlock and a template stepsPerFile.
	maxSteps      = 5 * config.MaxConstantSteps
	stepsPerBlock = 500
	stepsPerFile  = 100
	// maxDepth is the length of a chain of locals, templates and files that need each other.
	maxDepth = config.MaxNesting
	// maxBlocks is the number of top-level blocks in one file.
	maxBlocks = 1000
	// maxStackBreadth is the number of members of a stack, times that of each stack around it.
	maxStackBreadth = 100_000
	// maxPlaceholders is the number of unknown parts in the files that one unit generates.
	maxPlaceholders = 1000
)
