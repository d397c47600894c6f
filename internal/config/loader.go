package config

import (
	"cmp"
	"fmt"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty/function"

	"firstapply/internal/engine"
	"firstapply/internal/finding"
)

// Options holds what a run of the engine would be told. The zero value detects the rest.
type Options struct {
	// Engine and EngineVersion are each detected when left empty.
	Engine        engine.Kind
	EngineVersion engine.Version
	// Launcher is set where another program, such as Terragrunt, starts the engine.
	Launcher Launcher
	// Variables holds the --var and --var-file flags in command-line order.
	Variables []VariableFlag
	// SharedVariables means that a --var which the root does not declare is meant for another root.
	SharedVariables bool
	// AsModule takes the root for someone's module, whose variables only Variables can set.
	AsModule bool
	// Environment is in the form of os.Environ. TF_VAR_ names, TF_CLI_ARGS, TF_CLI_ARGS_plan,
	// TF_DATA_DIR and TF_WORKSPACE count.
	Environment []string
	// DataDir replaces .terraform and TF_DATA_DIR. A relative one starts from the root.
	DataDir string
	// Inputs lose to every other source of values. A name that the root does not declare is ignored.
	Inputs map[string]Input
	// Terragrunt means that the user runs the root through Terragrunt.
	Terragrunt bool
	// Functions is called only for a module source or version that needs evaluating. It may be nil.
	Functions func() map[string]function.Function
}

// VariableFlag is one --var or --var-file. Exactly one field is set.
type VariableFlag struct {
	// Assignment is NAME=VALUE.
	Assignment string
	// File, when relative, is looked for from the working directory and then from the root.
	File string
}

// Loader reads configurations. It is safe for concurrent use, and parses a file again only when its
// text has changed.
type Loader struct {
	fs    FileSystem
	cache *cache
}

// NewLoader returns a Loader with an empty cache.
func NewLoader(fs FileSystem) *Loader { return &Loader{fs: fs, cache: newCache()} }

// WithFS returns a Loader that reads another file system and shares this one's cache.
func (l *Loader) WithFS(fs FileSystem) *Loader { return &Loader{fs: fs, cache: l.cache} }

// Forget releases the parsed files that are not wanted any more.
func (l *Loader) Forget(wanted func(file string) bool) { l.cache.forget(wanted) }

// load is the state of one call of Load. Only the calling goroutine changes it, but for volume.
type load struct {
	*Loader
	remarks
	options Options
	dir     string
	config  *Config
	// directories holds, for each directory that is being read, a function that waits for it.
	directories map[string]func() *directory
	included    map[*directory]bool
	manifest    func() manifest
	functions   map[string]function.Function
	// staticDepth is the length of the chain of names that is being evaluated for a source.
	staticDepth int
	resolved    map[string]string
	volume      volume
	// candidates yields the engines that may be running the root, the likeliest first.
	candidates iter.Seq[engine.Engine]
}

// Load reads the root module in dir and all that it calls. Any error is a Problems.
func (l *Loader) Load(dir string, options Options) (*Config, error) {
	ld := l.attempt(dir, options)
	if better, found := ld.engineForSyntax(); found {
		options.Engine, options.EngineVersion = better.Kind, better.Version
		if again := l.attempt(dir, options); len(again.lacking) == 0 {
			again.config.Twin, ld = ld.config.Twin, again
		}
	}
	if ld.volume.exceeded() {
		// Which files were refused depends on timing.
		ld.problems = nil
		ld.fail(hcl.Range{Filename: ld.dir}, "the configuration is too large",
			fmt.Sprintf("the limit for a root and its modules is %d signs and line breaks", MaxVolume))
	}
	if len(ld.problems) > 0 {
		for i, problem := range ld.problems {
			if file := ld.config.Files[problem.Location.File]; file != nil && problem.Location.Line > 0 {
				ld.problems[i].Source = file.Bytes
			}
		}
		return nil, ld.problems.sorted()
	}
	ld.config.Unchecked = finding.SortUnchecked(ld.unchecked)
	return ld.config, nil
}

func (l *Loader) attempt(dir string, options Options) *load {
	ld := &load{
		Loader: l, options: options, dir: path.Clean(filepath.ToSlash(dir)),
		config: &Config{FS: l.fs, Terragrunt: options.Terragrunt, Files: map[string]*File{},
			Inputs: map[string]Input{}},
		directories: map[string]func() *directory{}, included: map[*directory]bool{}, resolved: map[string]string{},
		volume: volume{seen: map[string]bool{}},
	}
	ld.run()
	return ld
}

func (ld *load) run() {
	entries, err := ld.fs.ReadDir(ld.dir)
	if err != nil {
		ld.failFile(ld.dir, "cannot read the directory", err)
		return
	}
	lock := ld.readLock()
	ld.config.ProviderVersions = lock.versions
	root := ld.readRoot(entries, lock)
	if len(root.contents.FileNames) == 0 {
		ld.fail(hcl.Range{Filename: ld.dir}, "no configuration in this directory", missingFilesHelp(entries, ld.config.Engine))
		return
	}
	if len(root.problems) > 0 && OnlyOverrides(entries) {
		ld.fail(hcl.Range{Filename: ld.dir}, "this directory holds only override files",
			"check the module that they are copied into")
		return
	}
	ld.selectWorkspace(root.workspaces)
	ld.config.AsModule, ld.config.DataDir = ld.options.AsModule, ld.dataDir()
	ld.readInputs(root, entries)
	ld.buildTree(root)
}

func (ld *load) getenv(name string) string {
	for _, entry := range slices.Backward(ld.options.Environment) {
		if value, found := strings.CutPrefix(entry, name+"="); found {
			return value
		}
	}
	return ""
}

func (ld *load) dataDir() string {
	return ld.fromRoot(cmp.Or(ld.options.DataDir, ld.getenv("TF_DATA_DIR"), ".terraform"))
}

// fromRoot resolves a name as the engine would, whose working directory is the root.
func (ld *load) fromRoot(name string) string {
	if filepath.IsAbs(name) {
		return path.Clean(filepath.ToSlash(name))
	}
	return ld.origin(path.Join(ld.dir, filepath.ToSlash(name)))
}
