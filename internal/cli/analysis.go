package cli

import (
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/install"
)

// addAnalysisFlags adds the flags of every command that analyses a root. Parsing fills in the options
// that it returns, which are then ready for check.New.
func (a *app) addAnalysisFlags(cmd *cobra.Command) *check.Options {
	options := &check.Options{Load: config.Options{Environment: os.Environ()}}
	load, flags := &options.Load, cmd.Flags()
	addChoice(cmd, flags, &load.Engine, "engine", "the `engine` to predict, if not the detected one", engine.Terraform, engine.OpenTofu)
	flags.Func("engine-version", "the engine's `version`, such as 1.5.7, if not the detected one", func(text string) (err error) {
		load.EngineVersion, err = engine.ParseVersion(text)
		return err
	})
	// Both go into one list, since the later of the two wins.
	flags.Func("var", "set a variable, as `NAME=VALUE` (repeatable)", func(text string) error {
		load.Variables = append(load.Variables, config.VariableFlag{Assignment: text})
		return nil
	})
	flags.Func("var-file", "read variables from a `file` (repeatable)", fileFlag(func(name string) {
		load.Variables = append(load.Variables, config.VariableFlag{File: name})
	}))
	flags.StringVar(&options.Environment, "environment", "", "take only the environment of this `name`, from the settings")
	flags.Func("schema", "read provider schemas from a `file` that holds the output of \"providers schema -json\" (repeatable)",
		fileFlag(func(name string) { options.Schemas = append(options.Schemas, name) }))
	const getUsage = "download missing modules, sources and schemas with the engine, into a cache outside the checkout"
	flags.BoolFunc("get", getUsage, func(text string) error {
		on, err := strconv.ParseBool(text)
		a.setGet(options, on)
		return err
	})
	a.addDeploymentFlags(cmd, options)
	return options
}

func (a *app) setGet(options *check.Options, on bool) {
	options.Install, options.Download, options.FetchSchema = nil, nil, nil
	if on {
		installer := &install.Installer{Say: a.say}
		options.Install, options.Download, options.FetchSchema = installer.Get, installer.Source, installer.Schema
	}
}
