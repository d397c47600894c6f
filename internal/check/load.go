package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty/function"

	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/eval/funcs"
	"firstapply/internal/paths"
	"firstapply/internal/settings"
)

func (c *Checker) load(dir string, team *settings.Settings) (*config.Config, error) {
	options, err := c.loadOptions(dir, team.Root(paths.Real(c.fsys, dir)))
	if err != nil {
		return nil, err
	}
	if options.AsModule {
		return c.loadModule(dir, options)
	}
	return c.loadAs(dir, options)
}

func (c *Checker) loadAs(dir string, options config.Options) (*config.Config, error) {
	if unit := c.units.Unit(dir); unit != nil {
		return c.loadUnit(unit, options)
	}
	return c.loadWith(c.loader, dir, options)
}

// loadWith installs the modules that are missing, if it is asked to.
func (c *Checker) loadWith(loader *config.Loader, dir string, options config.Options) (*config.Config, error) {
	cfg, err := loader.Load(dir, options)
	if err != nil || c.options.Install == nil || !lacksModules(cfg) {
		return cfg, err
	}
	if options.DataDir, err = c.options.Install(cfg); err != nil {
		return nil, err
	}
	// The selected workspace is noted in the data directory that we have just left.
	options.Environment = append(slices.Clip(options.Environment), "TF_WORKSPACE="+cfg.Workspace)
	return loader.Load(dir, options)
}

// loadOptions lays the command line over what the settings say about a root.
func (c *Checker) loadOptions(dir string, root settings.Root) (config.Options, error) {
	options := c.options.Load
	options.Engine = cmp.Or(options.Engine, root.Engine)
	if root.Engine == "" || root.Engine == options.Engine {
		options.EngineVersion = cmp.Or(options.EngineVersion, root.Version)
	}
	var files []config.VariableFlag
	values := root.In(c.options.Environment)
	if values.Workspace != "" {
		options.Environment = append(slices.Clip(options.Environment), "TF_WORKSPACE="+values.Workspace)
	}
	for _, file := range values.BackendFiles {
		if name := paths.Short(paths.Join(paths.Real(c.fsys, dir), file.Name)); config.ReadBackendFile(c.fsys, name) == nil {
			return options, problemAt(file.Range, fmt.Errorf("cannot read `%s` as a backend's settings; `backend_config` is relative to the root", name))
		}
	}
	for _, file := range values.VarFiles {
		name := paths.Short(paths.Join(paths.Real(c.fsys, dir), file.Name))
		if _, err := c.fsys.Stat(name); err != nil {
			return options, problemAt(file.Range, fmt.Errorf("cannot find `%s`; `var_files` are relative to the root", name))
		}
		files = append(files, config.VariableFlag{File: name})
	}
	options.Variables = append(files, options.Variables...)
	options.Functions = c.functions(dir, options.Engine)
	return options, nil
}

// functions returns those that a module's source may call.
func (c *Checker) functions(dir string, kind engine.Kind) func() map[string]function.Function {
	return func() map[string]function.Function {
		// The engine may not be settled yet, and OpenTofu allows the most in a module's source.
		host := funcs.Host{Engine: engine.Latest(cmp.Or(kind, engine.OpenTofu)), Files: funcs.Files{Root: dir, FS: c.fsys}}
		return funcs.New(host).All()
	}
}

// lacksModules reports whether a configuration calls a module that could not be loaded.
func lacksModules(cfg *config.Config) bool {
	return slices.ContainsFunc(cfg.Modules, func(m *config.Module) bool { return len(m.Children) < len(m.Calls.All()) })
}
