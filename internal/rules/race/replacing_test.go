package race

import (
	"testing"

	"firstapply/internal/engine"
	"firstapply/internal/ruletest"
)

func TestNoFixLetsAnUnrelatedChangeReplaceAnObject(t *testing.T) {
	const root = "resource \"aws_iam_role\" \"r\" { name = \"r\" }\nmodule \"m\" { source = \"./m\" }\n"
	const module = `
data "aws_vpc" "main" {}
resource "aws_iam_instance_profile" "p" { role = "r" }
resource "aws_security_group" "web" { vpc_id = data.aws_vpc.main.id }
`
	harmless := ruletest.Edited(t, module, "vpc_id = data.aws_vpc.main.id", "tags = { a = data.aws_vpc.main.id }")
	for text, want := range map[string]int{module: 0, harmless: 1} {
		a := ruletest.Analyze(t, engine.OpenTofu, map[string]string{"main.tf": root, "m/main.tf": text})
		if fixes := MissingDependency.InRoot(a).Findings[0].Fixes; len(fixes) != want {
			t.Errorf("got %v, want %d fixes for%s", fixes, want, text)
		}
	}
}
