// Package config turns files into an immutable tree of modules.
//
// Every expression is an hclsyntax.Expression, whichever syntax it was written in, and override
// files are already merged. The file name in every range is the root's directory, as it was given,
// joined with the path below it, with forward slashes.
package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
)

// Config is a root module with everything that it calls.
type Config struct {
	Engine engine.Engine
	// Twin is Terraform where the root is written for both engines, and nothing says which runs it. Else it is empty.
	Twin      engine.Kind
	Workspace string
	// NoDefaultWorkspace means that the backend does not allow the default one.
	NoDefaultWorkspace bool
	// DataDir is where installed modules were looked for.
	DataDir string
	// Terragrunt means that the user runs the root through Terragrunt.
	Terragrunt bool
	// AsModule is true where the root is checked as someone's module. Its callers then create what its
	// inputs name, and use what its outputs hand over.
	AsModule bool
	Root     *Module
	// Modules lists the root and every module below it, each before those that it calls.
	Modules []*Module
	// Inputs holds the root variables that a file, a flag or the environment sets, before conversion.
	Inputs map[string]Input
	// PassedFiles lists the variable files that were read because a flag or the settings name them.
	PassedFiles []string
	// Flags holds the -var and -var-file flags that the engine can be given for this root, the weakest first.
	Flags []VariableFlag
	// ProviderVersions holds the lock file's version of each provider.
	ProviderVersions map[ProviderSource]string
	// Files holds every configuration file that was read, by the name that ranges use.
	Files map[string]*File
	// FS is the file system that the configuration was read from.
	FS FileSystem
	// Unchecked lists what the loader skipped: modules that are not installed, unfamiliar syntax.
	Unchecked []finding.Unchecked
}

// Input is the value given to a root variable. An unknown value, or part of one, is something that
// the engine will know and we do not.
type Input struct {
	Value cty.Value
	// Range is empty for a flag or an environment variable.
	Range hcl.Range
	// Passed is true for a value from a --var or a --var-file.
	Passed bool
}

// File is the text of one configuration file.
type File struct {
	Name  string
	Bytes []byte
	JSON  bool
	// Body is the file as it is written, before overrides. It is nil for one that is not part of a module.
	Body *hclsyntax.Body
}

// ModuleOf returns the first module that holds a file, or nil.
func (c *Config) ModuleOf(file string) *Module {
	if i := slices.IndexFunc(c.Modules, func(m *Module) bool { return slices.Contains(m.FileNames, file) }); i >= 0 {
		return c.Modules[i]
	}
	return nil
}

// Text returns the source text of a range, or "" if its file is not part of the configuration.
func (c *Config) Text(r hcl.Range) string {
	if file := c.Files[r.Filename]; file != nil {
		return string(r.SliceBytes(file.Bytes))
	}
	return ""
}

// Program returns what the user types to run the root.
func (c *Config) Program() string {
	if c.Terragrunt {
		return "terragrunt"
	}
	return string(c.Engine.Kind)
}

// Module is a directory as one chain of calls reaches it. All instances of a call share one Module,
// and all calls of one directory share its Contents.
type Module struct {
	*Contents
	// Path is "" for the root, and like "module.a.module.b" below it.
	Path string
	Dir  string
	// Parent and Call are nil for the root.
	Parent *Module
	Call   *Call
	// Children holds the called modules by call name. One that is not installed is absent.
	Children map[string]*Module
	// Downloaded is true for someone else's code: an installed module and all that it calls.
	Downloaded bool
}

// Address returns the absolute address of something that is called name inside the module.
func (m *Module) Address(name string) string {
	if m.Path == "" {
		return name
	}
	return m.Path + "." + name
}

// Descend returns the module at the end of some calls, or nil and the last module on the way there.
func (m *Module) Descend(calls []addr.Step) (module, nearest *Module) {
	for _, call := range calls {
		if m.Children[call.Name] == nil {
			return nil, m
		}
		m = m.Children[call.Name]
	}
	return m, m
}

// Depth counts the calls that lead to the module.
func (m *Module) Depth() int {
	calls := 0
	for ; m.Parent != nil; m = m.Parent {
		calls++
	}
	return calls
}

// Within reports whether the module is outer, or is called from it at any depth.
func (m *Module) Within(outer *Module) bool {
	for m != nil && m != outer {
		m = m.Parent
	}
	return m != nil
}

// Contents is what the files of one directory declare.
type Contents struct {
	Variables Table[*Variable]
	Locals    Table[*Local]
	Outputs   Table[*Output]
	// Resources is keyed by Resource.Address, and includes the data sources of check blocks.
	Resources Table[*Resource]
	Calls     Table[*Call]
	// Providers is keyed by ProviderName.String.
	Providers Table[*Provider]
	Checks    Table[*Check]
	// Actions is keyed by "action.TYPE.NAME".
	Actions Table[*Action]
	Imports []*Import
	Moves   []*Move
	Removed []*Removed
	// Requirements holds the required_providers entries by local name.
	Requirements map[string]*Requirement
	// FileNames lists the module's files in the order in which the engine reads them.
	FileNames []string
}

// Table holds named declarations in the order of their source text.
type Table[T comparable] struct {
	ordered []T
	byName  map[string]T
}

// All returns the declarations in source order. The caller must not change the slice.
func (t *Table[T]) All() []T { return t.ordered }

// Get returns the declaration with a name, or nil.
func (t *Table[T]) Get(name string) T { return t.byName[name] }

// OutermostDownloaded returns the downloaded module around m that the user's own code calls, or nil.
func (m *Module) OutermostDownloaded() (outermost *Module) {
	for ; m.Downloaded; m = m.Parent {
		outermost = m
	}
	return outermost
}
