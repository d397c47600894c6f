package split_test

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"firstapply/internal/addr"
	"firstapply/internal/split"
	"firstapply/internal/state"
	"firstapply/internal/testkit"
)

func stateWith(t *testing.T, addresses ...string) *state.Snapshot {
	t.Helper()
	snapshot := &state.Snapshot{Name: "state"}
	for _, text := range addresses {
		address, err := addr.Parse(text)
		testkit.Must(t, err)
		snapshot.Objects = append(snapshot.Objects, &state.Object{Address: address, Data: strings.HasPrefix(address.Resource.Name, "data.")})
	}
	return snapshot
}

func TestTheMigrationNamesTheInstancesOfAState(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, files{
		"main.tf": clusterText + appText + `
			resource "kubernetes_secret_v1" "never_applied" {}
			resource "kubernetes_config_map_v1" "zone" { for_each = toset(["a", "b", "c"]) }
			data "kubernetes_service_v1" "dns" {}
			data "terraform_remote_state" "network" {}
			moved {
				from = kubernetes_namespace_v1.old
				to   = kubernetes_namespace_v1.shop
			}
			module "app" {
				source = "./app"
				count  = 2
			}`,
		"app/main.tf": appText,
	})
	snapshot := stateWith(t, "terraform_data.cluster", "kubernetes_namespace_v1.old", `kubernetes_config_map_v1.zone["b"]`,
		`kubernetes_config_map_v1.zone["a"]`, "data.kubernetes_service_v1.dns", "data.terraform_remote_state.network",
		"module.app[1].kubernetes_namespace_v1.shop", "module.gone.helm_release.web", "data.kubernetes_service_v1.gone")
	result, err := buildDeployed(dir, snapshot, split.Options{Out: filepath.Join(dir, "out"), Wiring: split.Variables})
	testkit.Must(t, err)

	want := &split.Inventory{Staying: []string{"terraform_data.cluster"}}
	for _, address := range []string{
		"data.kubernetes_service_v1.dns", `kubernetes_config_map_v1.zone["a"]`, `kubernetes_config_map_v1.zone["b"]`,
		"kubernetes_namespace_v1.shop", "module.app[1].kubernetes_namespace_v1.shop",
	} {
		want.Moving = append(want.Moving, split.Move{Address: address, Stage: 1})
	}
	if !reflect.DeepEqual(result.Inventory, want) {
		t.Errorf("got %v, want %v", result.Inventory, want)
	}
	got := files{"summary": strings.Join(result.Summary("out"), "\n")}
	for _, file := range result.Files {
		got[file.Name] = string(file.Text)
	}
	wantParts(t, got, files{
		"summary":          "no stage gets `module.gone.helm_release.web`, which",
		"migrate-state.sh": `'2-apps' 'kubernetes_config_map_v1.zone["b"]'`,
		// The guard has to know every block, since the state may grow.
		"apply.sh": "never_applied",
	})
	if strings.Contains(got["migrate-state.sh"], "never_applied") {
		t.Error("the migration names a block that the state lacks")
	}
}
