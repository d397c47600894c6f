package split_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"firstapply/internal/split"
	"firstapply/internal/testkit"
)

// twoStages is cut at its provider, which no resource uses. The scripts then run without any plugin,
// once withoutProvider has taken it out.
const twoStages = `variable "env" { default = "dev" }
resource "terraform_data" "db" { input = var.env }
resource "terraform_data" "app" {
  input      = terraform_data.db.output
  depends_on = [postgresql_role.r]
}
`

const provider = `terraform {
  required_providers {
    postgresql = { source = "cyrilgdn/postgresql" }
  }
}
provider "postgresql" { host = terraform_data.db.output }
resource "postgresql_role" "r" { name = "r" }
`

const encryption = `key_provider "pbkdf2" "k" {
  passphrase = PASSPHRASE
  iterations = 200000
}
method "aes_gcm" "m" { keys = key_provider.pbkdf2.k }
state { method = method.aes_gcm.m }
`

// stages is a root that has been split, with OpenTofu to run it.
type stages struct {
	*testing.T
	dir         string
	environment []string
}

func newStages(t *testing.T, extra files, environment ...string) stages {
	testkit.Need(t, "bash", "tofu")
	s := stages{t, testkit.Tree(t, files{"root/main.tf": twoStages, "root/provider.tf": provider}), environment}
	writeFiles(t, s.dir+"/root", extra)
	return s
}

func (s stages) run(dir, program string, arguments ...string) (string, error) {
	command := exec.CommandContext(s.Context(), program, arguments...)
	command.Dir = filepath.Join(s.dir, dir)
	command.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.dir, "ENGINE=tofu", "TF_INPUT=0"}, s.environment...)
	output, err := command.CombinedOutput()
	return string(output), err
}

func (s stages) passes(dir, program string, arguments ...string) {
	s.Helper()
	if output, err := s.run(dir, program, arguments...); err != nil {
		s.Fatalf("%s %v: %v\n%s", program, arguments, err, output)
	}
}

func (s stages) applyStops(why string, arguments ...string) {
	s.Helper()
	output, err := s.run("out", "./apply.sh", append(arguments, "-auto-approve")...)
	if err == nil || !strings.Contains(output, why) || strings.Contains(output, "Creating...") {
		s.Fatalf("got %v, want %q:\n%s", err, why, output)
	}
}

func (s stages) split() {
	result, err := build(s.dir+"/root", split.Options{Out: s.dir + "/out", Wiring: split.Variables})
	testkit.Must(s, err)
	testkit.Must(s, result.Write(s.Context()))
	for _, dir := range []string{"root", "out/" + result.Stages[0].Dir, "out/" + result.Stages[1].Dir} {
		s.withoutProvider(dir)
	}
}

func (s stages) withoutProvider(dir string) {
	name := filepath.Join(s.dir, dir, "main.tf")
	testkit.Write(s, name, strings.ReplaceAll(readFile(s.T, name), "postgresql_role.r", ""))
	testkit.Must(s, os.RemoveAll(filepath.Join(s.dir, dir, "provider.tf")))
}

func (s stages) deploy(arguments ...string) {
	s.passes("root", "tofu", append([]string{"init"}, arguments...)...)
	s.passes("root", "tofu", append([]string{"apply", "-auto-approve"}, arguments...)...)
}

func TestEncryptedRootIsMigratedAndNotCreatedAgain(t *testing.T) {
	t.Parallel()
	const passphrase = `"not-a-real-passphrase"`
	for name, test := range map[string]struct {
		files       files
		environment []string
	}{
		"in a block, with its passphrase in a variable file": {files: files{
			"encryption.tf": "variable \"key\" { type = string }\nterraform {\nencryption {\n" + strings.Replace(encryption, "PASSPHRASE", "var.key", 1) + "}\n}\n",
			"prod.tfvars":   "key = " + passphrase,
		}},
		"in the environment": {files{"prod.tfvars": ""}, []string{"TF_ENCRYPTION=" + strings.Replace(encryption, "PASSPHRASE", passphrase, 1)}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStages(t, test.files, test.environment...)
			s.split()
			s.deploy("-var-file=prod.tfvars")
			s.applyStops("run migrate-state.sh first", "-var-file=prod.tfvars")
			s.passes("out", "./migrate-state.sh", "-var-file", "prod.tfvars")
			states, _ := filepath.Glob(s.dir + "/out/[12]-*/terraform.tfstate")
			if len(states) != 2 || strings.Contains(readFile(t, states[0])+readFile(t, states[1]), "terraform_data") {
				t.Errorf("the stages do not have two encrypted states: %v", states)
			}
		})
	}
}

func TestGuardsStopWhenTheyCannotTell(t *testing.T) {
	t.Parallel()
	s := newStages(t, files{"terraform.tfstate": "{ torn"})
	s.split()
	s.applyStops("cannot read the state")
	testkit.Must(t, os.RemoveAll(s.dir+"/root"))
	s.applyStops("cannot tell whether the old root is deployed")
	s.environment = []string{"NEW_DEPLOYMENT=1"}
	s.passes("out", "./apply.sh", "-auto-approve")
}

// A new workspace has a state, with nothing in it.
func TestDeployedWorkspaceIsNotCreatedAgain(t *testing.T) {
	t.Parallel()
	s := newStages(t, files{"backend.tf": "terraform {\n  backend \"local\" {\n    workspace_dir = \"spaces\"\n  }\n}\n"})
	s.split()
	s.passes("root", "tofu", "init")
	s.passes("root", "tofu", "workspace", "new", "prod")
	s.deploy()
	s.environment = []string{"TF_WORKSPACE=prod"}
	s.applyStops("run migrate-state.sh first")
}

func TestCopiesOfIgnoredFilesStayIgnored(t *testing.T) {
	testkit.Need(t, "git")
	s := stages{T: t, dir: testkit.Tree(t, files{
		".gitignore": "/root/keys/\n", "root/.gitignore": "*.auto.tfvars\n*.pem\n!public.pem\noverride.tf\n",
		"root/main.tf": twoStages, "root/provider.tf": provider, "root/override.tf": `variable "env" { default = "mine" }`,
		"root/files.tf":           `resource "terraform_data" "f" { input = [file("key [1].pem"), file("public.pem"), file("keys/a")] }`,
		"root/secret.auto.tfvars": `env = "a"`, "root/key [1].pem": "a", "root/public.pem": "a", "root/keys/a": "a",
	})}
	s.passes(".", "git", "init")
	result, err := build(s.dir+"/root", split.Options{Out: s.dir + "/out", Wiring: split.Variables})
	testkit.Must(t, err)
	testkit.Must(t, result.Write(t.Context()))
	visible, err := s.run(".", "git", "ls-files", "--others", "--exclude-standard", "out")
	testkit.Must(t, err)
	summary := strings.Join(result.Summary("the team's out"), "\n")
	for _, name := range []string{"secret.auto.tfvars", "key [1].pem", "keys/a", "override.tf"} {
		if strings.Contains(visible, name) || !strings.Contains(summary, "`"+name+"`") {
			t.Errorf("%s is not ignored, or not named:\n%s\n%s", name, visible, summary)
		}
	}
	if !strings.Contains(visible, "public.pem") || !strings.Contains(summary, `'the team'\''s out/apply.sh'`) {
		t.Errorf("got:\n%s\n%s", visible, summary)
	}
}
