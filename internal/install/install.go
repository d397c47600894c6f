// Package install is --get. It has the user's engine download modules, sources and providers' schemas, into a
// cache outside the checkout.
package install

import (
	"fmt"
	"sync"

	"firstapply/internal/config"
	"firstapply/internal/engine"
)

// Installer runs one command at a time, since Git may ask for a password.
type Installer struct {
	// Say is told of each command before it runs.
	Say      func(format string, args ...any)
	mutex    sync.Mutex
	outcomes map[string]error
}

// Get installs the modules of a root, and returns the data directory that holds them.
func (i *Installer) Get(cfg *config.Config) (string, error) {
	return i.get(cfg, cfg.Root.Dir, "roots-v1")
}

// get runs the engine in dir. Shelf names the part of the cache that takes the modules.
func (i *Installer) get(cfg *config.Config, dir, shelf string) (string, error) {
	root := cfg.Root.Dir
	kind, err := findEngine(cfg.Engine.Kind)
	if err != nil {
		return "", err
	}
	resolved, err := cfg.FS.Resolve(root)
	if err != nil {
		return "", err
	}
	dataDir, err := cacheDir(shelf, digest(resolved))
	if err != nil {
		return "", err
	}
	args := []string{"get", "-no-color"}
	if (engine.Engine{Kind: kind, Version: cfg.Engine.Version}).Has(engine.VariablesInSource) && hasComputedSource(cfg) {
		args = append(args, variableArguments(cfg.Flags)...)
	}

	i.mutex.Lock()
	defer i.mutex.Unlock()
	i.Say("running `%s get` for `%s`", kind, root)
	if _, err := run(kind, dir, []string{"TF_DATA_DIR=" + dataDir, "TF_WORKSPACE=" + cfg.Workspace},
		args...); err != nil {
		return "", fmt.Errorf("`%s get` failed for `%s`: %w", kind, root, err)
	}
	return dataDir, nil
}

// hasComputedSource reports whether the engine needs the variables. Older ones refuse them.
func hasComputedSource(cfg *config.Config) bool {
	for _, module := range cfg.Modules {
		for _, call := range module.Calls.All() {
			for _, argument := range []*config.Argument{call.Source, call.Version} {
				if argument != nil && len(config.Traversals(argument.Expr)) > 0 {
					return true
				}
			}
		}
	}
	return false
}

func variableArguments(variables []config.VariableFlag) []string {
	var args []string
	for _, variable := range variables {
		if variable.File == "" {
			args = append(args, "-var="+variable.Assignment)
			continue
		}
		// The engine runs in another directory. The loader has read the file, so it exists.
		file, _ := config.Disk{}.Resolve(variable.File)
		args = append(args, "-var-file="+file)
	}
	return args
}
