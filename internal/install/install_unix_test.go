//go:build unix

package install

import (
	"os"
	"strings"
	"testing"

	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/testkit"
)

// fakeEngine notes in the data directory how it was called.
const fakeEngine = "#!/bin/sh\necho \"${0##*/} $*$TF_CLI_ARGS\" >\"$TF_DATA_DIR/call\"\n"

func TestTheCommandThatGetRuns(t *testing.T) {
	const (
		fixed    = `module "m" { source = "acme/m/aws" }`
		computed = `module "m" { source = "acme/${var.name}/aws" }`
	)
	variables := []config.VariableFlag{{Assignment: "name=m"}, {Assignment: "for_another_root=1"}, {File: "outer.tfvars"}, {File: "inner.tfvars"}}
	for _, test := range []struct{ name, installed, call, want string }{
		{"the predicted engine", "terraform tofu", fixed, "tofu get -no-color"},
		{"else the other", "terraform", fixed, "terraform get -no-color"},
		{"a source that needs variables", "tofu", computed, "tofu get -no-color -var=name=m -var-file=TOP/outer.tfvars -var-file=TOP/root/inner.tfvars"},
		{"no engine", "", fixed, "`--get` needs `tofu` or `terraform` on the PATH"},
	} {
		t.Run(test.name, func(t *testing.T) {
			top := testkit.Tree(t, map[string]string{
				"root/main.tf": "variable \"name\" {}\n" + test.call, "root/inner.tfvars": "", "outer.tfvars": "",
			})
			t.Chdir(top)
			t.Setenv("PATH", top)
			t.Setenv("TF_CLI_ARGS", "-lock=false")
			t.Setenv("FIRSTAPPLY_CACHE_DIR", "cache")
			for program := range strings.FieldsSeq(test.installed) {
				testkit.Must(t, os.WriteFile(program, []byte(fakeEngine), 0o755))
			}
			cfg, err := config.NewLoader(config.Disk{}).Load("root", config.Options{Engine: engine.OpenTofu, Variables: variables, SharedVariables: true})
			testkit.Must(t, err)

			dataDir, err := (&Installer{Say: t.Logf}).Get(cfg)
			if err != nil {
				if err.Error() != test.want {
					t.Fatal(err)
				}
				return
			}
			call, err := os.ReadFile(dataDir + "/call")
			testkit.Must(t, err)
			if got := strings.ReplaceAll(strings.TrimSpace(string(call)), top, "TOP"); got != test.want {
				t.Errorf("got %s", got)
			}
			info, err := os.Stat(dataDir)
			testkit.Must(t, err)
			if !strings.HasPrefix(dataDir, top+"/cache/") || info.Mode().Perm() != 0o700 {
				t.Errorf("the modules are in %s, with mode %v", dataDir, info.Mode())
			}
		})
	}
}
