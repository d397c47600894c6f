//go:build devtools

package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"firstapply/internal/cli"
	"firstapply/tools/difftest/generate"
)

// fixTrial is what came of one seed of -fix.
type fixTrial struct {
	// rewrites counts the fixes that change an expression, and orders those that add depends_on.
	rewrites, orders int
	// compared is false where nothing was fixed, or where the root did not plan even without the fixes.
	compared bool
	// harm is how the fixes changed the plan, or "".
	harm string
}

// tryFixes looks for a safe fix that changes or breaks a plan.
func tryFixes(r *runner, o options, stdout io.Writer) error {
	var fixed, compared, harmed, rewrites, orders int
	for seed := o.from; seed < o.from+o.count; seed++ {
		root := generate.NewFixable(seed)
		trial, err := r.tryFix(root, "fix")
		if err != nil {
			return fmt.Errorf("seed-%d: %w", seed, err)
		}
		if fixed += min(1, trial.rewrites+trial.orders); trial.compared {
			compared, rewrites, orders = compared+1, rewrites+trial.rewrites, orders+trial.orders
		}
		if trial.harm != "" {
			harmed++
			if _, err := fmt.Fprintf(stdout, "seed-%d: a safe fix changes the plan:\n%s\n", seed, trial.harm); err != nil {
				return err
			}
		}
	}
	_, err := fmt.Fprintf(stdout, "%s on %d roots: %d get a safe fix, and %d of those plan without it\n"+
		"those have %d rewrites and %d additions of depends_on; plans changed or broken: %d\n",
		r.name, o.count, fixed, compared, rewrites, orders, harmed)
	// Most roots must be compared, or a broken engine would make every run pass.
	if err == nil && (harmed > 0 || uint64(2*compared) < o.count) {
		return errFellShort
	}
	return err
}

// tryFix mends a root with a command, and compares the plans of its other use without and with the edits.
func (r *runner) tryFix(root generate.Fixable, command ...string) (trial fixTrial, err error) {
	mended, said, err := r.mend(root.Files, command)
	if err != nil {
		return trial, err
	}
	for line := range strings.Lines(said) {
		if strings.HasPrefix(line, "fixed ") && strings.Contains(line, "`depends_on`") {
			trial.orders++
		} else if strings.HasPrefix(line, "fixed ") {
			trial.rewrites++
		}
	}
	if maps.Equal(mended, root.Files) {
		return trial, nil
	}
	plans, err := ask(r, []tree{root.Files, root.Otherwise, mended}, func(dir string) ([]string, error) {
		return r.planBoth(dir, root, mended)
	})
	if trial.compared = len(plans) == 2; trial.compared && plans[0] != plans[1] {
		trial.harm = said + mended.String() + tree(root.Otherwise).String() + udiff.Unified("before", "after", plans[0], plans[1])
	}
	return trial, err
}

// mend runs firstapply on a copy of a root, and returns the files and what it said about its fixes.
func (r *runner) mend(root tree, command []string) (mended tree, said string, err error) {
	dir, err := os.MkdirTemp("", "difftest")
	if err != nil {
		return nil, "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := root.write(dir); err != nil {
		return nil, "", err
	}
	var stderr strings.Builder
	flags := []string{filepath.ToSlash(dir), "--engine", string(r.engine.Kind), "--engine-version", r.engine.Version.String()}
	if cli.Main(append(command, flags...), strings.NewReader(""), io.Discard, &stderr) > 1 {
		return nil, "", fmt.Errorf("firstapply failed: %s", &stderr)
	}
	mended, err = readTree(dir)
	return mended, stderr.String(), err
}

// planBoth applies a root, and plans its other use without and with the edits. It returns nothing if the first plan fails.
func (r *runner) planBoth(dir string, root generate.Fixable, mended tree) ([]string, error) {
	apply := command(root.Files, "apply", "-auto-approve")
	var err error
	if apply.Files, err = tree(root.Files).initialised(); err != nil {
		return nil, err
	}
	// What a failed apply leaves is a state like any other.
	if _, err := r.take(dir, apply); err != nil {
		return nil, err
	}
	var plans []string
	for _, files := range []tree{root.Files, mended} {
		files = maps.Clone(files)
		maps.Copy(files, root.Otherwise)
		delete(files, rawStateFile)
		if files, err = files.initialised(); err != nil {
			return nil, err
		}
		if err := files.write(dir); err != nil {
			return nil, err
		}
		stdout, stderr, err := r.execute(dir, "plan", "-no-color", "-refresh=false", "-lock=false", "-input=false")
		if _, failed := errors.AsType[*exec.ExitError](err); err != nil && !failed {
			return nil, err
		} else if failed && len(plans) == 0 {
			return nil, nil
		}
		plans = append(plans, string(stdout)+string(stderr))
	}
	return plans, nil
}
