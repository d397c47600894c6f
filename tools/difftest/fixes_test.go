//go:build devtools

package main

import (
	"fmt"
	"strings"
	"testing"

	"firstapply/internal/testkit"
	"firstapply/tools/difftest/generate"
)

func TestSafeFixesKeepOtherPlans(t *testing.T) {
	testkit.Need(t, "tofu")
	var said strings.Builder
	if err := run(options{binary: "tofu", fix: true, jobs: 1, count: batchSize}, nil, &said); err != nil {
		t.Errorf("%v:\n%s", err, &said)
	}
}

func TestAFixThatBreaksAnotherCallerIsNoticed(t *testing.T) {
	testkit.Need(t, "tofu")
	r, err := newRunner("tofu", "")
	testkit.Must(t, err)
	call := func(name, value string) string {
		return "module \"" + name + "\" {\nsource = \"./m\"\nin = " + value + "\n}\n"
	}
	var batch []*fixTrial
	for i, other := range []string{"null", "{}"} {
		trial := &fixTrial{name: fmt.Sprint("seed-", i), Fixable: generate.Fixable{
			Files: tree{
				"main.tf":   "resource \"terraform_data\" \"seed\" {}\n" + call("seen", "{ rules = { a = terraform_data.seed.id } }"),
				"m/main.tf": "variable \"in\" {}\nresource \"terraform_data\" \"r\" { for_each = try(var.in.rules, {}) }\n",
			},
			Otherwise: tree{"other.tf": call("other", other)},
		}}
		trial.mended, _, err = r.mend(trial.Files, "fix", "--unsafe")
		testkit.Must(t, err)
		batch = append(batch, trial)
	}
	testkit.Must(t, r.compareFixes(batch, "default"))
	if !strings.Contains(batch[0].harm, "must not be null") || !batch[1].compared || batch[1].harm != "" {
		t.Errorf("got %+v and %+v", batch[0], batch[1])
	}
}
