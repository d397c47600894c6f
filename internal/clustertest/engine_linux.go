package clustertest

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"firstapply/internal/testkit"
)

// setEnvironment hides the user's own settings and credentials from the engine. A root reaches the
// cluster through its variable `server`, an object with `host`, `certificate` and `token`.
func (c *Cluster) setEnvironment(t *testing.T, cliConfig string) {
	t.Helper()
	server, err := json.Marshal(map[string]string{"host": serverURL, "certificate": c.certificate, "token": serverToken})
	testkit.Must(t, err)
	c.environment = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TF_CLI_CONFIG_FILE=" + cliConfig, "TF_INPUT=0", "CHECKPOINT_DISABLE=1",
		"ENGINE=" + c.Engine, "TF_VAR_server=" + string(server),
	}
}

// Kubeconfig returns the text of a file that gives access to the cluster.
func (c *Cluster) Kubeconfig() string {
	return fmt.Sprintf(`{"apiVersion": "v1", "kind": "Config", "current-context": "test",
		"clusters": [{"name": "test", "cluster": {"server": %q, "certificate-authority-data": %q}}],
		"users": [{"name": "test", "user": {"token": %q}}],
		"contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}]}`,
		serverURL, base64.StdEncoding.EncodeToString([]byte(c.certificate)), serverToken)
}

// Command returns a command that has the cluster's environment.
func (c *Cluster) Command(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = dir, slices.Clone(c.environment)
	return cmd
}

// Passes runs a program that must succeed, and returns its standard output.
func (c *Cluster) Passes(t *testing.T, dir, program string, args ...string) []byte {
	t.Helper()
	var problems strings.Builder
	cmd := c.Command(dir, program, args...)
	cmd.Stderr = &problems
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s\n%s", program, args, err, out, &problems)
	}
	return out
}

// Fails runs a program that must fail, and say why in the wanted words.
func (c *Cluster) Fails(t *testing.T, want, dir, program string, args ...string) {
	t.Helper()
	if out, err := c.Command(dir, program, args...).CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
		t.Fatalf("%s %s: %v, want a failure with %q\n%s", program, args, err, want, out)
	}
}

// providerMirror returns a CLI configuration that installs some providers, for either engine's registry.
func providerMirror(t *testing.T, names ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range names {
		found := InstalledProvider(t, name)
		for _, host := range []string{"registry.terraform.io", "registry.opentofu.org"} {
			platform := filepath.Dir(found)
			mirrored := filepath.Join(dir, host, "hashicorp", name, filepath.Base(filepath.Dir(platform)), filepath.Base(platform))
			testkit.Must(t, os.MkdirAll(mirrored, 0o755))
			// The engine hashes a package for every command, so the package is a script that starts the program.
			script := "#!/bin/sh\nexec '" + strings.ReplaceAll(found, "'", `'\''`) + "'\n"
			testkit.Must(t, os.WriteFile(filepath.Join(mirrored, filepath.Base(found)), []byte(script), 0o755))
		}
	}
	config := filepath.Join(dir, "cli.tfrc")
	testkit.Must(t, os.WriteFile(config, fmt.Appendf(nil, "provider_installation {\n  filesystem_mirror {\n    path = %q\n  }\n}\n", dir), 0o644))
	return config
}

// InstalledProvider looks where conda-forge's packages put a provider: beside a directory of the PATH.
func InstalledProvider(t *testing.T, name string) string {
	t.Helper()
	for _, bin := range filepath.SplitList(os.Getenv("PATH")) {
		if found, _ := filepath.Glob(filepath.Join(bin, "../plugins/*/*", name, "*/linux_*/terraform-provider-*")); len(found) > 0 {
			return found[0]
		}
	}
	testkit.Unavailable(t, fmt.Sprintf("conda-forge's terraform-provider-%s is not installed", name))
	return ""
}
