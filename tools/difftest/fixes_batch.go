//go:build devtools

package main

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"firstapply/tools/difftest/generate"
)

// fixQuestion holds several roots as the modules of one, each called from a file with its name.
type fixQuestion struct {
	// Deployed is applied. Before and After are the other use, without and with the fixes.
	Deployed, Before, After tree
	Workspace               string
	Names                   []string
}

// fixAnswer holds the two plans as text. LeftOut names the roots that fail even without their fixes.
type fixAnswer struct {
	Before, After string
	LeftOut       []string
}

func (q *fixQuestion) add(trial *fixTrial) {
	place := func(into tree, layers ...tree) {
		values := ""
		for _, files := range layers {
			for name, text := range files {
				if into[trial.name+"/"+name] = text; name == generate.ValuesFile {
					values = text
				}
			}
		}
		into[trial.name+".tf"] = fmt.Sprintf("module %q {\nsource = \"./%[1]s\"\n%s}\n", trial.name, values)
	}
	place(q.Deployed, trial.Files)
	place(q.Before, trial.Files, trial.Otherwise)
	place(q.After, trial.mended, trial.Otherwise)
	q.Names = append(q.Names, trial.name)
}

// seededState has each root's terraform_data.seed.
func (q *fixQuestion) seededState() string {
	var resources []string
	for _, name := range q.Names {
		resources = append(resources, `{"module": "module.`+name+`",
			"mode": "managed", "type": "terraform_data", "name": "seed",
			"provider": "provider[\"terraform.io/builtin/terraform\"]", "instances": [{"attributes": {"id": "s"}}]}`)
	}
	return `{"version": 4, "serial": 1, "lineage": "seeds", "resources": [` + strings.Join(resources, ",") + "]}"
}

var failingRoot = regexp.MustCompile(`(?m)^  on (seed-\d+)[./]`)

// planBoth applies the roots, and plans their other use without and with the fixes.
func (r *runner) planBoth(dir string, q fixQuestion) (answer fixAnswer, err error) {
	states := tree{rawStateFile: q.seededState(), "terraform.tfstate.d/other/" + rawStateFile: q.seededState()}
	if err := states.write(dir); err != nil {
		return answer, err
	}
	// untilPasses leaves out the roots that fail, until the others pass.
	untilPasses := func(files tree, arguments ...string) (string, error) {
		for {
			output, failed, err := r.runWithout(dir, files, answer.LeftOut, arguments...)
			if err != nil || !failed {
				return output, err
			}
			known := len(answer.LeftOut)
			for _, match := range failingRoot.FindAllStringSubmatch(output, -1) {
				if !slices.Contains(answer.LeftOut, match[1]) {
					answer.LeftOut = append(answer.LeftOut, match[1])
				}
			}
			if len(answer.LeftOut) == known {
				return "", fmt.Errorf("the engine fails in no root: %s", output)
			}
		}
	}
	if _, err = untilPasses(q.Deployed, "apply", "-auto-approve"); err != nil {
		return answer, err
	}
	if err := (tree{".terraform/environment": q.Workspace}).write(dir); err != nil {
		return answer, err
	}
	if answer.Before, err = untilPasses(q.Before, "plan"); err == nil {
		answer.After, _, err = r.runWithout(dir, q.After, answer.LeftOut, "plan")
	}
	return answer, err
}

// runWithout runs the engine on a batch, less the calls of some roots.
func (r *runner) runWithout(
	dir string, files tree, leftOut []string, arguments ...string,
) (output string, failed bool, err error) {
	files = files.with("main.tf", "")
	for _, name := range leftOut {
		files[name+".tf"] = ""
	}
	if files, err = files.initialised(); err != nil {
		return "", false, err
	}
	if err := files.write(dir); err != nil {
		return "", false, err
	}
	arguments = append(arguments, "-no-color", "-refresh=false", "-lock=false", "-input=false")
	stdout, stderr, err := r.execute(dir, arguments...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		failed, err = true, nil
	}
	return string(stdout) + string(stderr), failed, err
}
