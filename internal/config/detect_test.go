package config

import (
	"strings"
	"testing"

	"firstapply/internal/engine"
)

func TestWhichEngine(t *testing.T) {
	required := func(constraint string) string { return `terraform { required_version = "` + constraint + `" }` }
	const (
		identity = "import {\nto = a_b.c\nidentity = {}\n}\nresource \"a_b\" \"c\" {}"
		action   = `action "a_b" "c" {}`
	)
	tofu, launched := Options{Engine: engine.OpenTofu}, Options{Launcher: Launcher{Prefers: engine.OpenTofu}}
	for _, test := range []struct {
		files   files
		options Options
		want    string
	}{
		{files{"a.tf": required(">= 1.16")}, Options{}, "Terraform 1.16"},
		{files{"a.tf": required(">= 3")}, Options{}, "Terraform 1.15"},
		{files{"a.tofu": required(">= 1.13")}, Options{}, "OpenTofu 1.13"},
		{files{"a.tf": required("~> 1.9.0")}, tofu, "OpenTofu 1.9"},
		{files{"a.tf": required(">= 1.15")}, tofu, "OpenTofu 1.12"},
		{files{"a.tf": "language {}", ".terraform.lock.hcl": `provider "registry.terraform.io/a/b" {}`}, Options{}, "OpenTofu 1.12"},
		{files{"a.tf.json": `{"language":{"compatible_with":{"opentofu":">= 1.13"}}}`}, Options{}, "OpenTofu 1.13"},
		{files{"a.tf": "language {}"}, Options{Engine: engine.Terraform}, "Terraform 1.15"},
		{files{"a.tofu": identity}, Options{}, "OpenTofu 1.12"},
		{files{"a.tofu": call("m", "./m"), "m/a.tf": "language {}"}, Options{}, "OpenTofu 1.12"},
		{files{"a.tofu": identity, ".opentofu-version": "1.11.2"}, Options{}, "OpenTofu 1.11"},
		{files{"a.tofu": action}, Options{}, "OpenTofu 1.11"},
		{files{"a.tf": ""}, launched, "OpenTofu 1.11"},
		{files{"a.tf": required(">= 1.13")}, launched, "Terraform 1.15"},
		{files{"a.tf": action}, launched, "Terraform 1.15"},
		{files{"a.tf": "", ".terraform-version": "1.9.0"}, launched, "Terraform 1.9"},
		{files{"a.tf": ""}, Options{Launcher: Launcher{Prefers: engine.OpenTofu, RequiredVersion: "= 1.3.2"}}, "Terraform 1.3"},
	} {
		if got, _, _ := strings.Cut(outline(test.files.overlay(), ".", test.options), "\n"); got != test.want {
			t.Errorf("%v gives %s, want %s", test.files, got, test.want)
		}
	}
}

func TestTwins(t *testing.T) {
	for want, trees := range map[engine.Kind][]files{
		engine.Terraform: {{"a.tf": "", "a.tofu": "", "b.tf": ""}},
		"": {
			{"a.tf": ""}, {"a.tf": "", "b.tofu": ""}, {"a.tf": "", "a.tofu.json": "{}"},
			{"a.tf": `terraform { required_version = "0.0.0" }`, "a.tofu": ""},
			{"a.tf": "", "a.tofu": "", "b.tf": "language {}"},
		},
	} {
		for _, tree := range trees {
			if cfg, err := NewLoader(tree.overlay()).Load(".", Options{}); err != nil || cfg.Twin != want {
				t.Errorf("%v: want %q, got %v and %v", tree, want, cfg, err)
			}
		}
	}
}

func TestWorkspace(t *testing.T) {
	const named = "terraform {\ncloud {\nworkspaces { name = \"prod\" }\n}\n}"
	for want, trees := range map[string][]files{
		"prod": {
			{"a.tf": named, ".terraform/environment": "stale"},
			{"a.tf.json": `{"terraform":{"cloud":{"workspaces":{"name":"prod"}}}}`},
			{"a.tf": "terraform {\ncloud {}\n}", ".terraform/environment": "prod"},
		},
		"default": {
			{"a.tf": named, "override.tf": "terraform {\nbackend \"local\" {}\n}"},
			{"a.tf": "terraform {\nbackend \"remote\" {\nworkspaces { name = \"prod\" }\n}\n}"},
		},
		"": {{"a.tf": "terraform {\ncloud {}\n}"}, {"a.tf": "terraform {\nbackend \"remote\" {\nworkspaces { prefix = \"app-\" }\n}\n}"}},
	} {
		for _, tree := range trees {
			cfg, err := NewLoader(tree.overlay()).Load(".", Options{})
			if err != nil || cfg.WorkspaceUnknown() != (want == "") || want != "" && cfg.Workspace != want {
				t.Errorf("%v: want %q, got %v and %v", tree, want, cfg, err)
			}
		}
	}
}

func TestWhatCannotBeRead(t *testing.T) {
	const locked = "\x00GITCRYPT\x00\xff\x01"
	installed := `{"Modules":[{"Key":"m","Source":"git::ssh://git@host/org/repo.git//m?ref=vpc%401.2.3","Dir":"x"}]}`
	for want, tree := range map[string]files{
		"encrypted with git-crypt, so its values count as not given": {"a.tf": "", "terraform.tfvars": locked},
		"a.tf:1:1: the file is encrypted with git-crypt":             {"a.tf": locked},
		"set `v` with `--var`":                                       {"a.tofu": "variable \"v\" {}\nlocals { s = \"./${var.v}\" }\n" + call("m", "${local.s}")},
		"module.m in x true": {
			"a.tf": call("m", "git@host:org/repo.git//m?ref=vpc@1.2.3"), "x/a.tf": "", ".terraform/modules/modules.json": installed,
		},
	} {
		if got := outline(tree.overlay(), ".", Options{}); !strings.Contains(got, want) {
			t.Errorf("%v gives\n%s\nwant %s", tree, got, want)
		}
	}
}

// FuzzSurroundings tries the inputs that lie around a module: arguments in the environment, files that may be encrypted, and .gitmodules.
func FuzzSurroundings(f *testing.F) {
	f.Add(`-var "v=a b" -var-file`, `{"v": "ENC[AES256_GCM,", "sops": {"mac": "ENC[AES256_GCM,"}}`, "[submodule \"m\"]\n path = m")
	f.Fuzz(func(t *testing.T, arguments, variables, submodules string) {
		tree := files{"a.tf": "variable \"v\" {}\n" + call("m", "./m"), "terraform.tfvars.json": variables, ".gitmodules": submodules}
		cfg, err := NewLoader(tree.overlay()).Load(".", Options{Environment: []string{"TF_CLI_ARGS=" + arguments}})
		if err == nil && len(cfg.Unchecked) == 0 {
			t.Error("the missing module is neither refused nor listed")
		}
	})
}
