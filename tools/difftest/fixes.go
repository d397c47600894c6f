//go:build devtools

package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"firstapply/internal/cli"
	"firstapply/tools/difftest/generate"
)

// fixTrial is one root of -fix.
type fixTrial struct {
	name string
	generate.Fixable
	// mended is the root after `fix`, and said is what that printed about its edits.
	mended tree
	said   string
	// compared is false where the root did not plan even without the fixes, and harm is how they changed the plan.
	compared bool
	harm     string
}

// Starting an engine costs more than planning a root, so this many are planned together.
const batchSize = 20

// tryFixes looks for a safe fix that changes or breaks a plan.
func tryFixes(r *runner, o options, stdout io.Writer) error {
	var fixed, compared, harmed, edits, orders int
	for first := o.from; first < o.from+o.count; first += batchSize {
		var batch []*fixTrial
		for seed := first; seed < min(first+batchSize, o.from+o.count); seed++ {
			trial := &fixTrial{name: fmt.Sprint("seed-", seed), Fixable: generate.NewFixable(seed)}
			var err error
			if trial.mended, trial.said, err = r.mend(trial.Files, "fix"); err != nil {
				return fmt.Errorf("%s: %w", trial.name, err)
			}
			if !maps.Equal(trial.mended, trial.Files) {
				batch, fixed = append(batch, trial), fixed+1
			}
		}
		workspace := []string{"default", "default", "other"}[first/batchSize%3]
		if err := r.compareFixes(batch, workspace); err != nil {
			return err
		}
		for _, trial := range batch {
			if trial.compared {
				compared++
				edits += strings.Count(trial.said, "fixed ")
				orders += strings.Count(trial.said, "`depends_on`")
			}
			if trial.harm == "" {
				continue
			}
			harmed++
			details := trial.said + trial.mended.String() + tree(trial.Otherwise).String() + trial.harm
			if _, err := fmt.Fprintf(stdout, "%s: a safe fix changes the plan\n%s", trial.name, details); err != nil {
				return err
			}
		}
	}
	_, err := fmt.Fprintf(stdout, "%s on %d roots: %d get a safe fix, and %d of those plan without it\n"+
		"those have %d rewrites and %d additions of depends_on; plans changed or broken: %d\n",
		r.name, o.count, fixed, compared, edits-orders, orders, harmed)
	// Most roots must be compared, or a broken engine would make every run pass.
	if err == nil && (harmed > 0 || uint64(2*compared) < o.count) {
		return errFellShort
	}
	return err
}

// compareFixes plans some roots together, and then one by one if that shows a difference.
func (r *runner) compareFixes(batch []*fixTrial, workspace string) error {
	question := fixQuestion{Deployed: tree{}, Before: tree{}, After: tree{}, Workspace: workspace}
	for _, trial := range batch {
		question.add(trial)
	}
	answer, err := ask(r, question, func(dir string) (fixAnswer, error) { return r.planBoth(dir, question) })
	if err != nil {
		return err
	}
	for _, trial := range batch {
		switch trial.compared = answer.Before != "" && !slices.Contains(answer.LeftOut, trial.name); {
		case answer.Before == answer.After || !trial.compared:
		case len(batch) == 1:
			trial.harm = udiff.Unified("before", "after", answer.Before, answer.After)
		default:
			if err := r.compareFixes([]*fixTrial{trial}, workspace); err != nil {
				return err
			}
		}
	}
	return nil
}

// mend runs firstapply on a copy of a root, and returns the files and what it said about its fixes.
func (r *runner) mend(root tree, command ...string) (mended tree, said string, err error) {
	dir, err := os.MkdirTemp("", "difftest")
	if err != nil {
		return nil, "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := root.write(dir); err != nil {
		return nil, "", err
	}
	var stderr strings.Builder
	flags := []string{dir, "--engine", string(r.engine.Kind), "--engine-version", r.engine.Version.String()}
	if cli.Main(append(command, flags...), strings.NewReader(""), io.Discard, &stderr) > 1 {
		return nil, "", fmt.Errorf("firstapply failed: %s", &stderr)
	}
	mended, err = readTree(dir)
	return mended, stderr.String(), err
}
