package unknown

import (
	"strings"
	"testing"

	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/rule"
	"firstapply/internal/ruletest"
)

func TestOnlyTheIDOfAnUnknownTypeIsInferred(t *testing.T) {
	const blocks = `
resource "acme_team" "new" {}
resource "acme_team" "given" { id = "core" }
resource "acme_team" "adopted" {}
import {
  to = acme_team.adopted
  id = "old"
}
locals { id = acme_team.new.id }
data "terraform_remote_state" "postponed" { backend = local.id }
data "acme_team" "old" {}
`
	for value, want := range map[string]bool{
		"acme_team.new.id": true, "data.terraform_remote_state.postponed.outputs.a": true,
		"acme_team.new.slug": false, "acme_team.given.id": false,
		"acme_team.adopted.id": false, "data.acme_team.old.id": false,
	} {
		text := blocks + `resource "terraform_data" "each" { for_each = toset([` + value + `]) }`
		found := ForEach.InRoot(ruletest.Analyze(t, engine.Terraform, map[string]string{"main.tf": text})).Findings
		if len(found) > 0 != want {
			t.Errorf("%s: got %+v", value, found)
		}
		for _, f := range found {
			if f.Severity != finding.Warning || !strings.HasPrefix(f.Message, rule.Inferred) {
				t.Errorf("%s: got %s: %s", value, f.Severity, f.Message)
			}
		}
	}
}
