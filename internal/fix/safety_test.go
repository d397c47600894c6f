package fix

import (
	"os"
	"strings"
	"testing"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/testkit"
)

// In each root the reference has the same value as the name today, but may not have it everywhere.
func TestASafeFixKeepsANameThatMayDiffer(t *testing.T) {
	for name, root := range map[string]struct{ role, policy string }{
		"the deployed name may be an older one": {"lifecycle {\nignore_changes = [name]\n}", `role = "worker"`},
		"all changes are ignored":               {"lifecycle {\nignore_changes = all\n}", `role = "worker"`},
		"each instance names its own":           {"", "for_each = toset([\"worker\"])\nrole = each.key"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testkit.Tree(t, map[string]string{"main.tf": "resource \"aws_iam_role\" \"worker\" {\nname = \"worker\"\n" + root.role + "\n}\n" +
				"resource \"aws_iam_role_policy\" \"logs\" {\n" + root.policy + "\n}\n"})
			changes := mustMend(t, config.Disk{}, checkerOf(dir, engine.Terraform), Options{}).Changes
			if len(changes) != 1 {
				t.Fatalf("%d files change", len(changes))
			}
			if text := string(changes[0].After); !strings.Contains(text, root.policy) || !strings.Contains(text, "depends_on = [aws_iam_role.worker]") {
				t.Errorf("got:\n%s", text)
			}
		})
	}
}

// safelyMended returns the files that the safe fixes change, by their name in a tree.
func safelyMended(t *testing.T, top, root string) (map[string]string, *Outcome) {
	t.Helper()
	checker := check.New(config.Disk{}, check.Options{})
	options := Options{Others: NewRepository(config.Disk{}, checker).Besides(top + "/" + root), ReadOnly: ReadOnly}
	outcome, changed := mustMend(t, config.Disk{}, RootIn(checker, top+"/"+root).Check, options), map[string]string{}
	for _, change := range outcome.Changes {
		changed[strings.TrimPrefix(change.Path, top+"/")] = string(change.After)
	}
	return changed, outcome
}

func race(name, role string) string {
	return "resource \"aws_iam_role\" \"r\" {\nname = " + name + "\n}\nresource \"aws_iam_role_policy\" \"p\" {\nrole = " + role + "\n}\n"
}

func TestAReferenceIsSafeOnlyIfItIsTheSameForEveryInput(t *testing.T) {
	const declarations = `variable "env" { default = "dev" }
variable "same" { default = "dev" }
variable "secret" {
  default   = "dev"
  sensitive = true
}
locals {
  prefix = "app"
  name   = "${local.prefix}-${var.env}"
}
`
	for text, rewritten := range map[string]bool{
		race(`"app"`, `"app"`):                                 true,
		race(`local.prefix`, `"app"`):                          true,
		race(`local.name`, `"app-${var.env}"`):                 true,
		race(`lower(var.env)`, `lower(var.env)`):               true,
		race(`var.env`, `var.env`):                             true,
		race(`"app-${var.env}"`, `"app-dev"`):                  false,
		race(`var.env`, `var.same`):                            false,
		race(`lower(var.env)`, `var.env`):                      false,
		race(`"w-${terraform.workspace}"`, `"w-default"`):      false,
		race(`var.secret`, `"dev"`):                            false,
		race(`sensitive("dev")`, `"dev"`):                      false,
		race("each.key\nfor_each = toset([\"a\"])", `"a"`):     true,
		race("each.key\nfor_each = toset([var.env])", `"dev"`): false,
		// If the variable is null, this profile is for no role, and the role gets a made-up name.
		"resource \"aws_iam_role\" \"r\" {\nname = var.env\n}\nresource \"aws_iam_instance_profile\" \"i\" {\nrole = var.env\n}\n": false,
	} {
		changed, _ := safelyMended(t, testkit.Tree(t, map[string]string{"main.tf": text, "in.tf": declarations}), ".")
		if got := changed["main.tf"]; strings.Contains(got, "= aws_iam_role.r") != rewritten || strings.Contains(got, "depends_on") == rewritten {
			t.Errorf("want a reference: %t, for\n%s\ngot\n%s", rewritten, text, got)
		}
	}
}

const sharedModule = "variable \"name\" {}\nvariable \"role\" {}\nvariable \"tag\" { default = \"\" }\n" +
	"resource \"aws_iam_role\" \"r\" {\nname = var.name\ndescription = var.tag\n}\n" +
	"resource \"aws_iam_role_policy\" \"p\" {\nrole = var.role\n}\noutput \"id\" { value = aws_iam_role_policy.p.id }\n"

func caller(role, tag string) string {
	return "module \"m\" {\nsource = \"../mod\"\nname = \"app\"\nrole = \"" + role + "\"\ntag = " + tag + "\n}\n"
}

func TestASharedModuleIsOnlyOrdered(t *testing.T) {
	files := map[string]string{"mod/main.tf": sharedModule, "a/main.tf": caller("app", `""`), "b/main.tf": caller("legacy", `""`)}
	changed, _ := safelyMended(t, testkit.Tree(t, files), "a")
	if got := changed["mod/main.tf"]; !strings.Contains(got, "role = var.role") || !strings.Contains(got, "depends_on = [aws_iam_role.r]") {
		t.Errorf("got:\n%s", got)
	}
	files["b/main.tf"], files["c/main.tf"] = caller("legacy", "module.m.id"), caller("app", "")
	changed, outcome := safelyMended(t, testkit.Tree(t, files), "a")
	if len(changed) > 0 || len(outcome.Dropped) == 0 || !strings.Contains(outcome.Dropped[0].Objection, "b`, which uses the same file, it would cause a new `cycle`") {
		t.Errorf("with a caller that would get a cycle: changed %v, dropped %+v", changed, outcome.Dropped)
	}
	delete(files, "b/main.tf")
	if _, outcome := safelyMended(t, testkit.Tree(t, files), "a"); len(outcome.Unchecked) != 1 {
		t.Errorf("the caller that does not load is not named: %v", outcome.Unchecked)
	}
}

func TestALinkedFileIsOnlyOrdered(t *testing.T) {
	role := func(name string) string { return "resource \"aws_iam_role\" \"r\" {\nname = \"" + name + "\"\n}\n" }
	for name, test := range map[string]struct {
		root, otherRole string
		ordered         bool
	}{
		"in two modules of one root":        {".", role("other"), true},
		"in another root":                   {"one", role("other"), true},
		"in a root that lacks that address": {"one", "", false},
	} {
		t.Run(name, func(t *testing.T) {
			top := testkit.Tree(t, map[string]string{
				".git/HEAD": "", "one/role.tf": role("app"), "two/role.tf": test.otherRole,
				"one/policy.tf": "resource \"aws_iam_role_policy\" \"p\" {\nrole = \"app\"\n}\n",
			})
			if test.root == "." {
				testkit.Write(t, top+"/main.tf", "module \"one\" { source = \"./one\" }\nmodule \"two\" { source = \"./two\" }\n")
			}
			if err := os.Symlink("../one/policy.tf", top+"/two/policy.tf"); err != nil {
				testkit.Unavailable(t, "no symbolic links")
			}
			changed, outcome := safelyMended(t, top, test.root)
			if got := changed["one/policy.tf"]; strings.Contains(got, "r.name") || strings.Contains(got, "depends_on") != test.ordered {
				t.Errorf("got:\n%s\ndropped %+v", got, outcome.Dropped)
			}
		})
	}
}

func TestAReadIsNotPostponedSafelyWhereAPlanMayNeedIt(t *testing.T) {
	const read = "resource \"aws_iam_role\" \"r\" {\nname = \"app\"\n}\ndata \"aws_iam_role\" \"r\" {\nname = \"app\"\n}\n"
	for use, safe := range map[string]bool{
		"output \"arn\" { value = data.aws_iam_role.r.arn }":                                                                               true,
		"variable \"on\" { default = false }\nresource \"terraform_data\" \"t\" { count = var.on ? length(data.aws_iam_role.r.tags) : 0 }": false,
	} {
		if changed, _ := safelyMended(t, testkit.Tree(t, map[string]string{"main.tf": read + use}), "."); (len(changed) > 0) != safe {
			t.Errorf("%s: got %v", use, changed)
		}
	}
}

func TestAReadOfWhatNothingWritesHasNoFix(t *testing.T) {
	const secret = `resource "aws_secretsmanager_secret" "s" { name = "token" }
data "aws_secretsmanager_secret_version" "v" { secret_id = "token" }
`
	for version, mended := range map[string]bool{
		"": false,
		`resource "aws_secretsmanager_secret_version" "v" { secret_id = aws_secretsmanager_secret.s.id }`: true,
	} {
		changed, outcome := safelyMended(t, testkit.Tree(t, map[string]string{"main.tf": secret + version}), ".")
		f := outcome.Before.Findings[0]
		if (len(changed)+len(f.Fixes) > 0) != mended || strings.Contains(f.Help, "has no `aws_secretsmanager_secret_version`") == mended {
			t.Errorf("%q: got %v and %s", version, changed, f.Help)
		}
	}
}
