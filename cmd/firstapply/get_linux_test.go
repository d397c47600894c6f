package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"firstapply/internal/clustertest"
	"firstapply/internal/testkit"
)

// The mirror offers a real provider under an address that no catalog has.
func TestGetReadsASchemaFromAMirror(t *testing.T) {
	testkit.Need(t, "tofu")
	program := clustertest.InstalledProvider(t, "helm")
	if !clustertest.Isolate(t) {
		return
	}
	root := func(constraint string) string {
		return fmt.Sprintf(`
terraform {
  required_providers {
    helm = { source = "example.com/acme/charts", version = %q }
  }
  backend "http" {}
}
resource "helm_release" "a" {
  name  = "a"
  chart = "a"
}
resource "terraform_data" "b" { count = length(helm_release.a.id) }
`, constraint)
	}
	top := testkit.Tree(t, map[string]string{"old/main.tf": root("~> 1.0"), "new/main.tf": root(">= 2.0"), "none/main.tf": root("9.0.0")})
	for _, version := range []string{"1.4.0", "2.0.0"} {
		name := filepath.Join(top, "mirror/example.com/acme/charts", version, "linux_"+runtime.GOARCH, "terraform-provider-charts")
		testkit.Write(t, name, "#!/bin/sh\nexec '"+program+"'\n")
		testkit.Must(t, os.Chmod(name, 0o755))
	}
	testkit.Write(t, top+"/cli.tfrc", fmt.Sprintf("provider_installation {\n  filesystem_mirror { path = %q }\n}\n", top+"/mirror"))
	t.Setenv("TF_CLI_CONFIG_FILE", top+"/cli.tfrc")
	t.Setenv("FIRSTAPPLY_CACHE_DIR", top+"/cache")

	const downloads, lacks, finds = "running `tofu init`", "not in the catalog", "error[unknown-count]"
	for _, step := range []struct {
		args         string
		want, absent []string
		cached       int
	}{
		{"old", []string{lacks}, []string{downloads}, 0},
		{"old --get", []string{downloads, finds}, []string{lacks}, 1},
		{"old --get", []string{finds}, []string{downloads, lacks}, 1},
		{"new --get", []string{downloads, finds}, []string{lacks}, 2},
		{"none --get", []string{"going on without the schema of `acme/charts`", lacks}, nil, 2},
	} {
		cmd := exec.Command("firstapply", strings.Fields("check --engine tofu "+step.args)...)
		cmd.Dir = top
		output, _ := cmd.CombinedOutput()
		for _, text := range step.want {
			if !strings.Contains(string(output), text) {
				t.Errorf("%s: no %q in:\n%s", step.args, text, output)
			}
		}
		for _, text := range step.absent {
			if strings.Contains(string(output), text) {
				t.Errorf("%s: %q in:\n%s", step.args, text, output)
			}
		}
		if cached, _ := filepath.Glob(top + "/cache/schemas-v1/*/*"); len(cached) != step.cached {
			t.Errorf("%s: the cache holds %v", step.args, cached)
		}
	}
	if written, _ := filepath.Glob(top + "/old/*"); len(written) != 1 {
		t.Errorf("the checkout holds %v", written)
	}
}
