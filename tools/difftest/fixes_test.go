//go:build devtools

package main

import (
	"strings"
	"testing"

	"firstapply/internal/testkit"
	"firstapply/tools/difftest/generate"
)

func TestSafeFixesKeepOtherPlans(t *testing.T) {
	testkit.Need(t, "tofu")
	var said strings.Builder
	if err := run(options{binary: "tofu", fix: true, jobs: 1, count: 12}, nil, &said); err != nil {
		t.Errorf("%v:\n%s", err, &said)
	}
}

func TestAFixThatBreaksAnotherCallerIsNoticed(t *testing.T) {
	testkit.Need(t, "tofu")
	r, err := newRunner("tofu", "")
	testkit.Must(t, err)
	trial, err := r.tryFix(generate.Fixable{
		Files: tree{
			"main.tf":   "module \"seen\" {\nsource = \"./m\"\nin = { rules = { a = timestamp() } }\n}\n",
			"m/main.tf": "variable \"in\" {}\nresource \"terraform_data\" \"r\" { for_each = try(var.in.rules, {}) }\n",
		},
		Otherwise: tree{"main.tf": "module \"other\" {\nsource = \"./m\"\nin = null\n}\n"},
	}, "fix", "--unsafe")
	testkit.Must(t, err)
	if trial.rewrites != 1 || !strings.Contains(trial.harm, "must not be null") {
		t.Errorf("got %+v", trial)
	}
}
