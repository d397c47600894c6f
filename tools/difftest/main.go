//go:build devtools

// Difftest compares firstapply with a real engine on generated roots, or on the directories given.
//
//	go run -tags devtools ./tools/difftest -engine tofu -from 0 -count 200
//
// It exits with 1 if it finds a false error or too many misses, and with 2 if it cannot run.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"firstapply/tools/difftest/generate"
)

type options struct {
	binary, cache, out string
	from, count        uint64
	jobs, extra        int
	hidden, shrink     bool
	fix                bool
	twoStep, base      bool
	sequence           bool
	targets            uint64
	atLeast            float64
}

var errFellShort = errors.New("firstapply falls short of the engine")

func main() {
	var o options
	flag.StringVar(&o.binary, "engine", "tofu", "the engine's `program`; its kind and version are read from it")
	flag.Uint64Var(&o.from, "from", 0, "the first `seed`")
	flag.Uint64Var(&o.count, "count", 100, "the `number` of seeds")
	flag.IntVar(&o.jobs, "jobs", 1, "the `number` of roots to compare at once")
	flag.BoolVar(&o.hidden, "hidden", false, "mix in values that only the engine has: unset variables, lookups and imported objects")
	flag.BoolVar(&o.twoStep, "two-step", false, "apply each root, change it, and compare the plan of that change")
	flag.BoolVar(&o.fix, "fix", false, "apply each root, make the safe fixes, and compare plans under other values and callers")
	flag.BoolVar(&o.base, "base", false, "as -two-step, but give firstapply the first step's files in place of the state")
	flag.BoolVar(&o.sequence, "sequence", false, "run the steps of 'firstapply order' on -count seeds that fail without a cycle")
	flag.IntVar(&o.extra, "extra", 0, "add this `number` of blocks with a count or a for_each to each root, to find faults sooner")
	flag.Uint64Var(&o.targets, "targets", 0, "on every `n`th root, run the -target command that each finding offers")
	flag.BoolVar(&o.shrink, "shrink", false, "shrink each root with a disagreement, and print it")
	flag.StringVar(&o.out, "out", "", "write each root with a disagreement, or that fails for another reason, below this `directory`")
	flag.StringVar(&o.cache, "cache", "", "keep the engine's answers in this `directory`")
	flag.Float64Var(&o.atLeast, "at-least", 99, "the `percentage` of the engine's ordering failures that must be found")
	flag.Parse()
	if err := run(o, flag.Args(), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "difftest:", err)
		if errors.Is(err, errFellShort) {
			os.Exit(1)
		}
		os.Exit(2)
	}
}

// subject is one root to compare. It is made when its turn comes.
type subject struct {
	name string
	load func() (tree, error)
}

func run(o options, dirs []string, stdout io.Writer) error {
	if o.jobs < 1 {
		return errors.New("-jobs must be at least 1")
	}
	runner, err := newRunner(o.binary, o.cache)
	if err != nil {
		return err
	}
	if o.fix {
		return tryFixes(runner, o, stdout)
	}
	if o.sequence {
		return runSequences(runner, o, stdout)
	}
	figures := newTally(runner.name)
	for result := range examineAll(runner, o, subjects(runner, o, dirs)) {
		if result.err != nil {
			return fmt.Errorf("%s: %w", result.name, result.err)
		}
		figures.add(result.comparison)
		if _, err := io.WriteString(stdout, result.describe(o.shrink)); err != nil {
			return err
		}
		if o.out != "" && len(result.disagreements)+len(result.others) > 0 {
			if err := result.root.write(filepath.Join(o.out, filepath.Base(result.name))); err != nil {
				return err
			}
		}
	}
	if _, err := io.WriteString(stdout, figures.String()); err != nil {
		return err
	}
	if !figures.passes(o.atLeast) {
		return errFellShort
	}
	return nil
}

func subjects(r *runner, o options, dirs []string) []subject {
	var all []subject
	for _, dir := range dirs {
		all = append(all, subject{dir, func() (tree, error) { return readTree(dir) }})
	}
	if len(dirs) > 0 {
		return all
	}
	wanted := generate.Options{Engine: r.engine, Hidden: o.hidden, Extra: o.extra}
	for i := range o.count {
		seed := o.from + i
		all = append(all, subject{"seed-" + strconv.FormatUint(seed, 10), func() (tree, error) {
			if o.base {
				return r.deployAsBase(generate.NewChange(seed, wanted))
			}
			if o.twoStep {
				return r.deploy(generate.NewChange(seed, wanted), seed)
			}
			return generate.New(seed, wanted).Files(), nil
		}})
	}
	return all
}
