package check_test

import (
	"encoding/json"
	"path"
	"slices"
	"testing"

	"firstapply/internal/testkit"
)

// What we read from the sources is what Terragrunt finds once it has generated the stack.
func TestTerragruntGeneratesTheUnitsThatWeRead(t *testing.T) {
	testkit.Need(t, "terragrunt", "tofu")
	t.Chdir(testkit.Tree(t, map[string]string{
		"catalog/app/main.tf":         "variable \"peer\" { default = \"\" }\noutput \"id\" { value = var.peer }",
		"catalog/app/terragrunt.hcl":  "",
		"catalog/user/main.tf":        `output "id" { value = 1 }`,
		"catalog/user/terragrunt.hcl": `dependency "d" { config_path = values.after }`,
		"live/terragrunt.stack.hcl": `
unit "a" {
  source = "../catalog/app"
  path   = "deep/a"
}
unit "b" {
  source = "../catalog/app"
  path   = "b"
  no_dot_terragrunt_stack = true
  autoinclude {
    dependency "a" { config_path = unit.a.path }
    inputs = { peer = dependency.a.outputs.id }
  }
}
unit "c" {
  source = "../catalog/user"
  path   = "c"
  values = { after = "../../b" }
}`,
	}))
	var ours []string
	for _, result := range checkUnits(t) {
		ours = append(ours, result.Path+" after "+path.Join(result.Order.After...))
	}

	t.Setenv("TG_EXPERIMENT", "stack-dependencies") // Before 1.1, autoinclude needs it.
	mustTerragrunt(t, "live", "stack", "generate")
	var found []struct {
		Type, Path   string
		Dependencies []string
	}
	testkit.Must(t, json.Unmarshal([]byte(mustTerragrunt(t, "live", "find", "--dag", "--dependencies", "--json")), &found))
	var theirs []string
	for _, unit := range found {
		if after := ""; unit.Type == "unit" {
			if len(unit.Dependencies) > 0 {
				after = path.Join("live", path.Join(unit.Dependencies...))
			}
			theirs = append(theirs, path.Join("live", unit.Path)+" after "+after)
		}
	}
	if len(ours) != 3 || !slices.Equal(ours, theirs) {
		t.Errorf("we have %q, and Terragrunt %q", ours, theirs)
	}
	if again := checkUnits(t); len(again) != len(ours) {
		t.Errorf("with the copies on disk there are %d units", len(again))
	}
}
