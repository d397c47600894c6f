package inputs

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"firstapply/internal/testkit"
)

// TestTheEngineAgreesOnInputs calls each module in the two ways that its case gives.
func TestTheEngineAgreesOnInputs(t *testing.T) {
	testkit.Need(t, "tofu")
	if testing.Short() {
		t.Skip("-short leaves out the comparison with a real engine")
	}
	stop := regexp.MustCompile(`Invalid (count|for_each) argument.*cannot be determined until apply`)
	for _, c := range inputCases {
		if c.passes == "" {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if output, err := plan(t, c.module, c.passes); err != nil {
				t.Errorf("%s fails:\n%s", c.passes, output)
			}
			if c.fails == "" {
				return
			}
			if output, _ := plan(t, c.module, c.fails); !stop.MatchString(strings.Join(strings.Fields(output), " ")) {
				t.Errorf("%s does not stop the plan:\n%s", c.fails, output)
			}
		})
	}
}

// plan runs the engine on a call of a module, which may use only the built-in provider.
func plan(t *testing.T, module, arguments string) (string, error) {
	arguments = strings.NewReplacer("UNKNOWN", "terraform_data.u.id", "; ", "\n").Replace(arguments)
	dir := testkit.Tree(t, map[string]string{
		"main.tf":   "resource \"terraform_data\" \"u\" {}\nmodule \"m\" {\nsource = \"./m\"\n" + arguments + "\n}",
		"m/main.tf": module, "m/inner/main.tf": innerModule,
	})
	run := func(command string) (string, error) {
		cmd := exec.CommandContext(t.Context(), "tofu", command, "-no-color")
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
	if output, err := run("get"); err != nil {
		t.Fatal(output)
	}
	return run("plan")
}
