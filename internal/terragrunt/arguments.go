package terragrunt

import (
	"maps"
	"slices"
	"strings"

	"firstapply/internal/config"
)

// arguments is what extra_arguments blocks pass to a plan or an apply.
type arguments struct {
	// variables holds -var and -var-file. A relative file starts from the root module.
	variables   []config.VariableFlag
	environment []string
	// unknown means that something else may set any variable.
	unknown bool
}

func (rd *reading) readArguments(merged *layer) {
	for _, b := range merged.extraArguments {
		if b.settings["commands"].mayHold("plan", "apply") {
			rd.readEnvironment(b.settings["env_vars"])
			rd.readFlags(b.settings["arguments"].items())
			for _, file := range b.settings["required_var_files"].items() {
				name, known := file.text()
				rd.addVariableFile(file, name, known, true)
			}
			for _, file := range b.settings["optional_var_files"].items() {
				name, known := file.text()
				rd.addVariableFile(file, name, known, false)
			}
		}
	}
}

func (rd *reading) readEnvironment(given *setting) {
	a := &rd.unit.arguments
	entries, known := given.entries()
	a.unknown = a.unknown || !known
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if text, known := entries[name].text(); known {
			a.environment = append(a.environment, name+"="+text)
		} else if strings.HasPrefix(name, "TF_VAR_") {
			a.unknown = true
		}
	}
}

func (rd *reading) readFlags(words []*setting) {
	a := &rd.unit.arguments
	for i := 0; i < len(words); i++ {
		word, known := words[i].text()
		flag, value, joined := strings.Cut("-"+strings.TrimLeft(word, "-"), "=")
		if known && flag != "-var" && flag != "-var-file" {
			continue
		}
		if known && !joined && i+1 < len(words) {
			i++
			value, known = words[i].text()
		}
		switch {
		case flag == "-var-file":
			rd.addVariableFile(words[i], value, known, true)
		case known:
			a.variables = append(a.variables, config.VariableFlag{Assignment: value})
		default:
			a.unknown = true
		}
	}
}

func (rd *reading) addVariableFile(given *setting, name string, known, required bool) {
	a, unit := &rd.unit.arguments, rd.unit
	if !known || unit.Module == "" {
		a.unknown = true
		return
	}
	// The engine runs in a copy of the module that also has the unit's files.
	for _, dir := range []string{unit.absolute, rd.absolute(unit.Module)} {
		if rd.depend(resolve(dir, name)); rd.isFile(resolve(dir, name)) {
			a.variables = append(a.variables, config.VariableFlag{File: rd.shown(resolve(dir, name))})
			return
		}
	}
	if required {
		// A hook may write it, or it holds secrets and is not in the repository.
		a.unknown = true
		rd.skip(given.at(), "a variable file does not exist, so the variables that it may set are taken as not known", "")
	}
}

// Options adds what Terragrunt tells the engine to the options for loading the unit's module. The
// inputs come later, since they depend on the variables' types.
func (u *Unit) Options(options config.Options) config.Options {
	options.Launcher = u.launcher
	options.Variables = slices.Concat(u.arguments.variables, options.Variables)
	options.Environment = slices.Concat(options.Environment, u.arguments.environment)
	options.Terragrunt = true
	return options
}
