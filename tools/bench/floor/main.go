//go:build devtools

// Floor is the least that any checker must do: it parses the files of the root in the working
// directory and of the modules that it calls, each once and in parallel, and does nothing with them.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"firstapply/internal/collector"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func main() {
	collector.Tune()
	if err := parseAll(); err != nil {
		fmt.Fprintln(os.Stderr, "floor:", err)
		os.Exit(2)
	}
}

func parseAll() error {
	names, err := fileNames()
	if err != nil {
		return err
	}
	files, failures := make([]*hcl.File, len(names)), make([]error, len(names))
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for i, name := range names {
		slots <- struct{}{}
		group.Go(func() {
			files[i], failures[i] = parse(name)
			<-slots
		})
	}
	group.Wait()
	return errors.Join(failures...)
}

func fileNames() ([]string, error) {
	var manifest struct{ Modules []struct{ Dir string } }
	text, err := os.ReadFile(".terraform/modules/modules.json")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &manifest); err != nil {
		return nil, err
	}
	var names []string
	for _, module := range manifest.Modules {
		inModule, err := filepath.Glob(filepath.Join(module.Dir, "*.tf"))
		if err != nil {
			return nil, err
		}
		names = append(names, inModule...)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

func parse(name string) (*hcl.File, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	file, diagnostics := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	return file, nil
}
