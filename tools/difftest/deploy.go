//go:build devtools

package main

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"firstapply/internal/addr"
	"firstapply/internal/check"
	"firstapply/internal/finding"
	"firstapply/internal/state"
	"firstapply/tools/difftest/generate"
)

// The files that make a tree a deployed root.
const (
	// rawStateFile is what the engine plans from. firstapply reads it too, unless shownStateFile is there.
	rawStateFile = "terraform.tfstate"
	// shownStateFile holds the output of `show -json`.
	shownStateFile = "shown-state.json"
	// replaceFile lists the addresses for -replace, one on a line.
	replaceFile = "replace.txt"
)

var errNotDeployed = errors.New("the first step does not apply")

// deploy applies the first side of a change, and returns the second with the state. Now and then it taints
// an instance, or chooses one to replace. An odd seed gets the state from `show -json`.
func (r *runner) deploy(change generate.Change, seed uint64) (tree, error) {
	type question struct {
		Before      tree
		Readdressed []string
		Seed        uint64
	}
	left, err := ask(r, question{change.Before, change.Readdressed, seed}, func(dir string) (tree, error) {
		if _, err := r.grow(dir, change.Before); err != nil {
			return nil, err
		}
		return r.collect(dir, change.Readdressed, seed)
	})
	if err != nil {
		return nil, err
	}
	maps.Copy(left, change.After)
	return left, nil
}

// grow applies a root. One that cannot be built from nothing is built as its owners would have: first
// without what fails, and then once more as it is. It returns the files that were last applied without a failure.
func (r *runner) grow(dir string, root tree) (applied tree, err error) {
	apply := command(root, "apply", "-auto-approve")
	if apply.Files, err = root.initialised(); err != nil {
		return nil, err
	}
	whole := apply
	for {
		failures, err := r.take(dir, apply)
		if err != nil {
			return nil, err
		}
		if len(failures) == 0 {
			break
		}
		repaired := repair(apply.Files, failures, finding.Finding{})
		if maps.Equal(repaired, apply.Files) {
			return nil, fmt.Errorf("%w: %s: %s", errNotDeployed, failures[0].At, failures[0].Summary)
		}
		apply.Files = repaired
	}
	if maps.Equal(apply.Files, whole.Files) {
		return whole.Files, nil
	}
	failures, err := r.take(dir, whole)
	if len(failures) > 0 {
		return apply.Files, err
	}
	return whole.Files, err
}

// collect returns the files that describe what is deployed in a directory.
func (r *runner) collect(dir string, readdressed []string, seed uint64) (tree, error) {
	raw, err := os.ReadFile(filepath.Join(dir, rawStateFile))
	if err != nil {
		return nil, err
	}
	snapshot, err := state.ReadState(rawStateFile, strings.NewReader(string(raw)), 0)
	if err != nil {
		return nil, err
	}
	managed := slices.DeleteFunc(snapshot.Objects, func(o *state.Object) bool { return o.Data })
	files, random := tree{}, rand.New(rand.NewPCG(seed, 1))
	if len(managed) > 0 && random.IntN(4) == 0 {
		if _, err := r.output(dir, "taint", "-lock=false", managed[random.IntN(len(managed))].Address.String()); err != nil {
			return nil, err
		}
		if raw, err = os.ReadFile(filepath.Join(dir, rawStateFile)); err != nil {
			return nil, err
		}
	}
	staying := slices.DeleteFunc(managed, func(o *state.Object) bool {
		return slices.ContainsFunc(strings.Split(o.Address.Block(), "."), func(name string) bool { return slices.Contains(readdressed, name) })
	})
	if len(staying) > 0 && random.IntN(4) == 0 {
		files[replaceFile] = staying[random.IntN(len(staying))].Address.String() + "\n"
	}
	if files[rawStateFile] = string(raw); seed%2 == 1 {
		files[shownStateFile], err = r.output(dir, "show", "-json")
	}
	return files, err
}

func (t tree) replacing() []string {
	return strings.FieldsFunc(t[replaceFile], func(r rune) bool { return r == '\n' })
}

// planChange plans a deployed root, and shows the plan if it passes.
func (r *runner) planChange(root tree) (planned, error) {
	const saved = "saved.plan"
	plan := command(root, "plan", "-out="+saved)
	for _, address := range root.replacing() {
		plan.Arguments = append(plan.Arguments, "-replace="+address)
	}
	var err error
	if plan.Files, err = root.initialised(); err != nil {
		return planned{}, err
	}
	return ask(r, plan, func(dir string) (p planned, err error) {
		if p.Failures, err = r.take(dir, plan); err == nil && len(p.Failures) == 0 {
			p.Saved, err = r.output(dir, "show", "-json", saved)
		}
		return p, err
	})
}

// deployedOptions returns what --base, or --state and --replace, would say about a root.
func deployedOptions(root tree) (options check.Options, err error) {
	if root[baseFile] != "" {
		return baseOptions(root)
	}
	name := rawStateFile
	if root[shownStateFile] != "" {
		name = shownStateFile
	}
	if root[name] == "" {
		return options, nil
	}
	for _, text := range root.replacing() {
		address, err := addr.Parse(text)
		if err != nil {
			return options, err
		}
		options.Replace = append(options.Replace, address)
	}
	options.Snapshot, err = state.ReadState(name, strings.NewReader(root[name]), 0)
	return options, err
}
