package sequence_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"firstapply/internal/check"
	"firstapply/internal/clustertest"
	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/testkit"
)

const oddDir = "-it's $(touch x) `touch x` \"*\" \\ ‘a’ “b” ~"

// oddRoot has a name, a key, a workspace and a variable file that a shell would love to expand.
func oddRoot(t *testing.T) {
	t.Chdir(testkit.Tree(t, files{
		".firstapply.hcl":        "root \"*\" {\nworkspace = \"$HOME; a\"\nvar_files = [\"a 'b'.tfvars\"]\n}",
		oddDir + "/main.tf":      `variable "secret" {}` + "\n" + call("m", `for_each = { "it's $(touch x) \"\\\n" = 1 }`),
		oddDir + "/m/main.tf":    data("a") + data("b", perID("a")),
		oddDir + "/a 'b'.tfvars": "",
	}))
	options := check.Options{Load: config.Options{Variables: []config.VariableFlag{{Assignment: "secret=hunter2"}}}}
	writeScript(t, "up.sh", sequenceOf(t, options, false))
	writeScript(t, "down.sh", sequenceOf(t, options, true))
}

func TestNamesStayTextAndAFailureStopsTheScript(t *testing.T) {
	oddRoot(t)
	bin := t.TempDir()
	const standIn = "#!/bin/sh\nprintf '<%s>' \"${PWD##*/}\" \"$@\"; echo; [ \"$1\" != \"${FAIL:-}\" ]\n"
	testkit.Must(t, os.WriteFile(filepath.Join(bin, "terraform"), []byte(standIn), 0o755))
	run := func(environment ...string) (string, error) {
		cmd := exec.Command("sh", "up.sh")
		cmd.Env = append(environment, "PATH="+bin+":"+os.Getenv("PATH"), "TF_VAR_secret=a b")
		out, err := cmd.Output()
		return strings.ReplaceAll(string(out), "<"+oddDir+">", ""), err
	}
	const rest = "<-var-file=a 'b'.tfvars><-var><secret=a b><-auto-approve><-input=false>\n"
	const first = "<init><-input=false>\n<workspace><select><$HOME; a>\n" +
		`<apply><-target=module.m["it's $(touch x) \"\\\n"].terraform_data.a>` + rest
	if out, err := run(); err != nil || out != first+"<apply>"+rest {
		t.Errorf("%v:\n%s", err, out)
	}
	if out, err := run("FAIL=apply"); err == nil || out != first {
		t.Errorf("after a failure, %v:\n%s", err, out)
	}
	if text, _ := os.ReadFile("up.sh"); strings.Contains(string(text), "hunter2") {
		t.Error("the script holds the value of a variable")
	}
}

func TestScriptsPassShellcheck(t *testing.T) {
	testkit.Need(t, "shellcheck")
	oddRoot(t)
	if out, err := exec.Command("shellcheck", "up.sh", "down.sh").CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, out)
	}
}

// The provider comes from the same run, and nothing but its kind ties the widget to its definition.
func TestScriptsBringAClusterUpAndDown(t *testing.T) {
	clustertest.Run(t, func(c *clustertest.Cluster) {
		dir := t.TempDir()
		testkit.Must(t, os.CopyFS(dir, os.DirFS("testdata/cluster")))
		t.Chdir(dir)
		options := check.Options{Load: config.Options{Engine: engine.Kind(c.Engine)}}
		up, down := sequenceOf(t, options, false), sequenceOf(t, options, true)
		if outline(up) != "1 . terraform_data.cluster; 2 . kubernetes_manifest.definition; 3 ." || outline(down) != "1 . kubernetes_manifest.widget; 2 ." {
			t.Fatalf("up: %s\ndown: %s", outline(up), outline(down))
		}
		writeScript(t, "up.sh", up)
		writeScript(t, "down.sh", down)
		objects := []string{
			"/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.shop.example.test",
			"/apis/shop.example.test/v1/namespaces/default/widgets/first",
		}
		for _, script := range []struct {
			name string
			left int
		}{{"up.sh", 2}, {"up.sh", 2}, {"down.sh", 0}, {"down.sh", 0}} {
			c.Passes(t, dir, "sh", script.name)
			if found := c.Objects(t, objects); len(found) != script.left {
				t.Fatalf("after %s the cluster has %v", script.name, found)
			}
		}
	})
}
