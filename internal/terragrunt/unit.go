// Package terragrunt reads Terragrunt units: which module each runs, with which files and values, and
// after which other units.
//
// It runs nothing. What Terragrunt will know and we do not, such as a dependency's outputs or the result
// of run_cmd, is an unknown value here.
package terragrunt

import (
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/order"
)

// The names that Terragrunt looks for.
const (
	unitFile   = "terragrunt.hcl"
	stackFile  = "terragrunt.stack.hcl"
	valuesFile = "terragrunt.values.hcl"
	// These hold what a stack adds to one of its units, or to a stack inside it.
	autoincludeFile      = "terragrunt.autoinclude.hcl"
	stackAutoincludeFile = "terragrunt.autoinclude.stack.hcl"
	// CacheDir holds the copies of modules in which Terragrunt runs the engine.
	CacheDir = ".terragrunt-cache"
	// StackDir holds the units that are generated from a stack.
	StackDir = ".terragrunt-stack"
)

// markers lists the files that make a directory a unit, the preferred one first.
func markers() []string { return []string{unitFile + ".json", unitFile, stackFile} }

// IsUnitFile reports whether a file of this name makes its directory a unit, or a stack of them.
func IsUnitFile(name string) bool { return slices.Contains(markers(), path.Base(name)) }

// Unit is a directory with a terragrunt.hcl, with all that it includes merged in. Its names are
// relative to the working directory.
type Unit struct {
	Dir string
	// File is its terragrunt.hcl, or the like.
	File string
	// Home is the directory that holds its files. That is Dir, unless a stack copies it there.
	Home string
	// Members lists the directories of the units and stacks that a stack declares.
	Members []string
	// Err holds the config.Problems on which Terragrunt would stop. The other fields hold what could be read.
	Err error
	// Module is the directory of the root module. It is empty where that is out of reach, and Unchecked says why.
	Module string
	// Source is the `source` argument, if there is one. Downloaded means that Module is in Terragrunt's cache
	// or ours, where Package is all that was downloaded with it.
	Source     hcl.Range
	Downloaded bool
	Package    string
	// Bare means that there is nothing to run: the file only lends settings to other units, or declares them.
	Bare bool
	// Engine is empty unless the unit or the environment names one.
	Engine engine.Kind
	// Needs lists the units that it runs after, in the order of the source text.
	Needs []order.Need
	// Backend is the kind of its `remote_state`, if it has one, and BackendSettings holds what is known of the `config`.
	Backend         string
	BackendSettings map[string]string
	// OutputUses lists the references to outputs that are sure to be looked up in another unit's state.
	OutputUses []OutputUse
	Generated  []*Generated
	// Documents holds the unit's file, and those that it includes or reads as Terragrunt's HCL.
	Documents []*config.File
	// Includes names the included files, and Reads every file that the unit depends on, found or not.
	Includes, Reads []string
	Unchecked       []finding.Unchecked

	// absolute is Dir from the top of the file system.
	absolute string
	stack    bool
	launcher config.Launcher
	// workDir is where Terragrunt has run the engine before, if it has.
	workDir string
	inputs  inputSet
	// mentioned holds the names of the dependencies that an expression refers to, or "" for all of them.
	mentioned map[string]bool
	arguments arguments
	// lacksEnvironment means that get_env has fallen back on an empty default. What fails may then work
	// where Terragrunt runs.
	lacksEnvironment bool
	// excluded means that `run --all` may leave the unit out, and with it what it waits for.
	excluded bool
	// incomplete means that a generated file is missing from Generated.
	incomplete bool
}

// IsStack reports whether the directory holds a stack, whose units Terragrunt generates.
func (u *Unit) IsStack() bool { return u.stack }

// Complete reports whether every file of the root module is known.
func (u *Unit) Complete() bool { return u.Module != "" && !u.incomplete }

// ReadsOutputs reports whether the unit takes any value through one of its links.
func (u *Unit) ReadsOutputs(link order.Need) bool {
	return link.Why.Block != "" && (u.mentioned[link.Why.Block] || u.mentioned[""])
}

// GeneratedFile returns the generated file with a name, or nil.
func (u *Unit) GeneratedFile(name string) *Generated {
	if i := slices.IndexFunc(u.Generated, func(g *Generated) bool { return g.Name == name }); i >= 0 {
		return u.Generated[i]
	}
	return nil
}

// Origin returns the text that a place in a generated file comes from. Any other place stays as it is.
func (u *Unit) Origin(at finding.Location) finding.Location {
	if g := u.GeneratedFile(at.File); g != nil {
		return g.Origin(at)
	}
	return at
}

// OutputUse is a reference such as dependency.vpc.outputs.id.
type OutputUse struct {
	Need   order.Need
	Output string
	// Range ends with Step, which selects the output.
	Range, Step hcl.Range
	// Mocked means that an apply takes a mock for it if the other unit has no outputs at all.
	Mocked bool
	// InMocks means that mock_outputs has the name, whether or not an apply may use it.
	InMocks bool
}

// Waits returns the needs that hold the unit up.
func (u *Unit) Waits() []order.Need {
	if u.excluded {
		return nil
	}
	return u.Needs
}
