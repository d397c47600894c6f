package check

import (
	"strings"
	"testing"

	"firstapply/internal/config"
)

// thenAll ends every sequence in a finding's help.
const thenAll = "\n  terraform apply"

// The engines apply only `a[0]` for the sake of `b`.
func TestTargetsWhatAKeyedReferenceLeavesOut(t *testing.T) {
	result := New(config.Overlay{Files: map[string][]byte{"main.tf": []byte(`
		resource "terraform_data" "a" { count = 2 }
		resource "terraform_data" "b" { input = terraform_data.a[0].id }
		resource "terraform_data" "c" { for_each = toset(["${terraform_data.a[1].id}-${terraform_data.b.id}"]) }`)}}, Options{}).Root(".")
	if len(result.Findings) != 1 || !strings.HasSuffix(result.Findings[0].Help, "-target=terraform_data.a -target=terraform_data.b"+thenAll) {
		t.Errorf("got %v", result.Findings)
	}
}

func TestTargetsEachInstanceOfAnAwaitedModule(t *testing.T) {
	result := New(config.Overlay{Files: map[string][]byte{"m/main.tf": []byte(`resource "terraform_data" "r" {}`), "main.tf": []byte(`
		module "m" {
			source = "./m"
			count  = 2
		}
		data "terraform_remote_state" "d" {
			backend    = "local"
			depends_on = [module.m]
		}
		resource "terraform_data" "b" { count = data.terraform_remote_state.d.outputs.size }`)}}, Options{}).Root(".")
	const want = "-target='module.m[0].terraform_data.r' -target='module.m[1].terraform_data.r'"
	if len(result.Findings) != 1 || !strings.HasSuffix(result.Findings[0].Help, want+thenAll) {
		t.Errorf("got %v", result.Findings)
	}
}

func TestNoTargetForWhatChangesInEveryRun(t *testing.T) {
	for _, row := range []struct {
		arguments, use string
		helps          bool
	}{
		{"triggers_replace = timestamp()", "terraform_data.a.id", false},
		{"triggers_replace = timestamp()", "terraform_data.next.id", false},
		{"triggers_replace = timestamp()\nlifecycle { ignore_changes = all }", "terraform_data.a.id", true},
		{"input = uuid()", "terraform_data.a.id", true},
		{"input = uuid()", "terraform_data.a.output", false},
		{"input = uuid()", "data.terraform_remote_state.d.outputs.name", false},
	} {
		result := New(config.Overlay{Files: map[string][]byte{"main.tf": []byte(`
			resource "terraform_data" "a" {
				` + row.arguments + `
			}
			resource "terraform_data" "next" { triggers_replace = terraform_data.a.id }
			data "terraform_remote_state" "d" {
				backend    = "local"
				depends_on = [terraform_data.a]
			}
			resource "terraform_data" "b" { for_each = toset([` + row.use + `]) }`)}}, Options{}).Root(".")
		if len(result.Findings) != 1 || strings.Contains(result.Findings[0].Help, "-target") != row.helps {
			t.Errorf("%s with %s: got %v", row.use, row.arguments, result.Findings)
		}
	}
}
