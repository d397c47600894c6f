package config

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/mattn/go-shellwords"
)

// flagsIn returns the -var and -var-file flags in an environment variable that holds arguments for the engine.
func (ld *load) flagsIn(key string) []VariableFlag {
	// This is the library that the engines split it with. It expands and runs nothing.
	words, err := (&shellwords.Parser{}).Parse(ld.getenv(key))
	if err != nil {
		ld.fail(hcl.Range{}, fmt.Sprintf("cannot split `%s` into arguments", key), "check its quotes and brackets")
	}
	var flags []VariableFlag
	for i := 0; i < len(words); i++ {
		name, value, joined := strings.Cut(words[i], "=")
		if name = strings.Replace(name, "--", "-", 1); name != "-var" && name != "-var-file" {
			continue
		}
		if !joined && i+1 < len(words) {
			i++
			value = words[i]
		}
		switch {
		case name == "-var" && strings.Contains(value, "="):
			flags = append(flags, VariableFlag{Assignment: value})
		case name == "-var" || value == "":
			ld.fail(hcl.Range{}, fmt.Sprintf("a `%s` in `%s` is not complete", name, key),
				"write `-var NAME=VALUE` or `-var-file FILE`")
		case ld.hasNamedFile(key, ld.fromRoot(value)):
			flags = append(flags, VariableFlag{File: ld.fromRoot(value)})
		}
	}
	return flags
}

// hasNamedFile says so if a variable file does not exist. Among many roots, the setting may be meant for others.
func (ld *load) hasNamedFile(key, name string) bool {
	if _, err := ld.fs.Stat(name); !errors.Is(err, fs.ErrNotExist) {
		return true
	}
	summary := fmt.Sprintf("the variable file that `%s` names does not exist", key)
	help := "a relative name starts from the root"
	if ld.options.SharedVariables {
		ld.skip(hcl.Range{Filename: ld.dir}, summary+", so its values count as not given", help)
	} else {
		ld.fail(hcl.Range{Filename: name}, summary, help)
	}
	return false
}
