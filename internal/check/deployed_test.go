package check

import (
	"fmt"
	"strings"
	"testing"

	"firstapply/internal/addr"
	"firstapply/internal/config"
	"firstapply/internal/state"
)

// stored returns one resource of a raw state.
func stored(address, attributes string, more ...string) string {
	mode, names := "managed", strings.Split(address, ".")
	if len(names) == 3 {
		mode, names = names[0], names[1:]
	}
	provider, _, _ := strings.Cut(names[0], "_")
	return fmt.Sprintf(`{"mode": %q, "type": %q, "name": %q, "provider": "provider[\"registry.terraform.io/hashicorp/%s\"]",
		"instances": [{%s"attributes": %s}]}`, mode, names[0], names[1], provider, strings.Join(more, ""), attributes)
}

func TestDeployedRoots(t *testing.T) {
	const (
		pet     = "resource \"random_pet\" \"a\" {\n%s\n}\nresource \"terraform_data\" \"b\" { for_each = toset([random_pet.a.id]) }\n"
		cluster = `
resource "aws_eks_cluster" "c" {
  name = "shop"
  %s
}
provider "kubernetes" { host = aws_eks_cluster.c.endpoint }
provider "helm" { kubernetes = { host = aws_eks_cluster.c.endpoint } }
`
		namespace = "resource \"kubernetes_namespace_v1\" \"n\" {\nmetadata { name = \"apps\" }\n}\n"
		lookup    = `
resource "aws_iam_role" "r" {
  name = "worker"
  %s
}
data "aws_partition" "p" { depends_on = [aws_iam_role.r] }
resource "terraform_data" "b" { for_each = toset([data.aws_partition.p.partition]) }
`
		data     = "resource \"terraform_data\" \"t\" {\n%s\n}\nresource \"terraform_data\" \"b\" { for_each = toset([terraform_data.t.%s]) }\n"
		adoption = "import {\nid = \"x\"\nto = terraform_data.t\n}"
		race     = "resource \"aws_iam_role\" \"r\" { name = \"worker\" }\nresource \"aws_iam_role_policy_attachment\" \"a\" { role = \"worker\" }\n"
	)
	oldPet := stored("random_pet.a", `{"id": "wise-owl", "prefix": null, "keepers": null}`)
	oldCluster := stored("aws_eks_cluster.c", `{"name": "shop", "endpoint": "https://a", "role_arn": "arn:a", "tags": {"team": "a"}}`)
	oldNamespace := stored("kubernetes_namespace_v1.n", `{"metadata": [{"name": "apps"}]}`)
	oldRole := stored("aws_iam_role.r", `{"name": "worker", "description": "Works", "max_session_duration": 3600, "assume_role_policy": "{\"a\":[1]}"}`)
	for _, test := range []struct {
		name, root string
		objects    []string
		replace    string
		want       string
	}{
		{"an id in the state is known", fmt.Sprintf(pet, ""), []string{oldPet}, "", ""},
		{"a new one is not", fmt.Sprintf(pet, ""), []string{}, "", "unknown-for-each error"},
		{"an edit that replaces", fmt.Sprintf(pet, `prefix = "x"`), []string{oldPet}, "", "unknown-for-each error"},
		{"an edit that is ignored", fmt.Sprintf(pet, "prefix = \"x\"\nlifecycle { ignore_changes = [prefix] }"), []string{oldPet}, "", ""},
		{"an argument that we only sampled", "variable \"n\" { type = number }\n" + fmt.Sprintf(pet, `prefix = "x${var.n}"`), []string{oldPet}, "", ""},
		{"a tainted object", fmt.Sprintf(pet, ""), []string{stored("random_pet.a", `{"id": "x"}`, `"status": "tainted",`)}, "", "unknown-for-each error"},
		{"a moved object", fmt.Sprintf(pet, "") + "moved {\nfrom = random_pet.z\nto = random_pet.a\n}", []string{stored("random_pet.z", `{"id": "x"}`)}, "", ""},
		{"an imported object", fmt.Sprintf(pet, "") + "import {\nid = \"x\"\nto = random_pet.a\n}", []string{}, "", ""},
		{"a trigger that changes", fmt.Sprintf(pet, "lifecycle { replace_triggered_by = [terraform_data.t] }") + `resource "terraform_data" "t" { input = 2 }`,
			[]string{oldPet, stored("terraform_data.t", `{"input": {"value": 1, "type": "number"}}`)}, "", "unknown-for-each error"},
		{"a trigger that is only new", fmt.Sprintf(pet, "lifecycle { replace_triggered_by = [terraform_data.t] }") + `resource "terraform_data" "t" {}`, []string{oldPet}, "", ""},
		{"an input that is removed", fmt.Sprintf(data, "", "output"), []string{stored("terraform_data.t", `{"input": {"value": 1, "type": "number"}}`)}, "", "unknown-for-each error"},
		{"an import keeps the id", fmt.Sprintf(data, `input = "x"`, "id") + adoption, []string{}, "", ""},
		{"an import lacks the input", fmt.Sprintf(data, `input = "x"`, "output") + adoption, []string{}, "", "unknown-for-each error"},
		{"an import lacks the triggers, in a first run too", fmt.Sprintf(data, `triggers_replace = 1`, "id") + adoption, nil, "", "unknown-for-each error"},

		{"a respelled argument is no edit", fmt.Sprintf(lookup, "description = \"works\"\nassume_role_policy = jsonencode({ a = 1 })"), []string{oldRole}, "", ""},
		{"an update postpones a read", fmt.Sprintf(lookup, "max_session_duration = 7200"), []string{oldRole, stored("data.aws_partition.p", `{"partition": "aws"}`)}, "",
			"deferred-read note, unknown-for-each error"},

		{"a cluster that stays", fmt.Sprintf(cluster, `tags = { team = "b" }`) + namespace, []string{oldCluster, oldNamespace}, "", ""},
		{"a cluster that an edit replaces", fmt.Sprintf(cluster, `role_arn = "arn:b"`) + namespace, []string{oldCluster, oldNamespace}, "", "unknown-provider-config error"},
		{"a cluster that is replaced on request", fmt.Sprintf(cluster, "") + namespace, []string{oldCluster, oldNamespace}, "aws_eks_cluster.c", "unknown-provider-config error"},
		{"the same without a state", fmt.Sprintf(cluster, "") + namespace, nil, "aws_eks_cluster.c", "unknown-provider-config error"},
		{"a deleted block is refreshed too", fmt.Sprintf(cluster, ""), []string{oldCluster, oldNamespace}, "aws_eks_cluster.c", "unknown-provider-config error"},
		{"nothing to refresh yet", fmt.Sprintf(cluster, "") + namespace, []string{oldCluster}, "aws_eks_cluster.c", "unknown-provider-config warning"},
		{"a release is taken as deleted", fmt.Sprintf(cluster, "") + `resource "helm_release" "h" {}`, []string{oldCluster, stored("helm_release.h", `{}`)}, "aws_eks_cluster.c", "unknown-provider-config warning"},
		{"a cluster that has left the state", fmt.Sprintf(cluster, "") + namespace, []string{oldNamespace}, "", "orphaned-provider error"},
		{"a deposed object of an alias that is gone", `provider "random" {}`,
			[]string{strings.Replace(stored("random_pet.a", "{}", `"deposed": "01",`), `\"]"`, `\"].east"`, 1)}, "", "orphaned-provider error"},
		{"a deposed object is not the current one", fmt.Sprintf(pet, ""),
			[]string{stored("random_pet.a", `{"id": "x"}`, `"deposed": "01",`)}, "", "unknown-for-each error"},
		{"an alias that is gone", `provider "random" {}`, []string{strings.Replace(oldPet, `\"]"`, `\"].east"`, 1)}, "", "orphaned-provider error"},
		{"an alias that is gone from a block that stays", `resource "random_pet" "a" {}`, []string{strings.Replace(oldPet, `\"]"`, `\"].east"`, 1)}, "", ""},
		{"a default configuration is implied", `locals {}`, []string{oldPet}, "", ""},

		{"a race with a new object", race, []string{}, "", "missing-dependency warning"},
		{"no race with one that exists", race, []string{oldRole}, "", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			var options Options
			var err error
			if test.objects != nil {
				text := `{"version": 4, "resources": [` + strings.Join(test.objects, ",") + `]}`
				if options.Snapshot, err = state.ReadState(stateFile, strings.NewReader(text), 0); err != nil {
					t.Fatal(err)
				}
			}
			if address, err := addr.Parse(test.replace); err == nil {
				options.Replace = []addr.Address{address}
			}
			result := New(config.Overlay{Files: map[string][]byte{"main.tf": []byte(test.root)}}, options).Root(".")
			var got []string
			for _, found := range result.Findings {
				got = append(got, found.Rule+" "+string(found.Severity))
			}
			if strings.Join(got, ", ") != test.want || result.Err != nil || len(result.Unchecked) > 0 {
				t.Errorf("got %q, error %v and unchecked %v; want %q", got, result.Err, result.Unchecked, test.want)
			}
		})
	}
}

// The engines refuse a targeted run that leaves out either end of a move.
func TestTargetsCoverTheMoves(t *testing.T) {
	snapshot, err := state.ReadState(stateFile, strings.NewReader(`{"version": 4, "resources": [`+stored("terraform_data.old", `{}`)+`]}`), 0)
	if err != nil {
		t.Fatal(err)
	}
	result := New(config.Overlay{Files: map[string][]byte{"main.tf": []byte(`
		resource "terraform_data" "a" {}
		resource "terraform_data" "b" { for_each = toset([terraform_data.a.id]) }
		resource "terraform_data" "new" {}
		moved {
			from = terraform_data.old
			to   = terraform_data.new
		}`)}}, Options{Snapshot: snapshot}).Root(".")
	const want = "apply -target=terraform_data.a -target=terraform_data.new -target=terraform_data.old" + thenAll
	if len(result.Findings) != 1 || !strings.HasSuffix(result.Findings[0].Help, want) {
		t.Errorf("got %v", result.Findings)
	}
}

// BenchmarkLargeState checks a root of 5,000 instances against a state of 100 MB that holds them all.
func BenchmarkLargeState(b *testing.B) {
	const instances = 5000
	var tags, text strings.Builder
	for i := range 250 {
		fmt.Fprintf(&tags, `"key-%03d": %q,`, i, strings.Repeat("v", 66))
	}
	text.WriteString(`{"version": 4, "resources": [{"mode": "managed", "type": "aws_sqs_queue", "name": "q", "instances": [`)
	for i := range instances {
		fmt.Fprintf(&text, `{"index_key": %d, "attributes": {"name": "q-%[1]d", "id": "id-%[1]d", "tags_all": {%s"last": ""}}},`, i, &tags)
	}
	text.WriteString(`{"index_key": -1}]}]}`)
	root := fmt.Sprintf("resource \"aws_sqs_queue\" \"q\" {\ncount = %d\nname = \"q-${count.index}\"\n}\n", instances) +
		`resource "terraform_data" "each" { for_each = toset(aws_sqs_queue.q[*].id) }`
	b.SetBytes(int64(text.Len()))
	b.ReportAllocs()
	for b.Loop() {
		snapshot, err := state.ReadState(stateFile, strings.NewReader(text.String()), int64(text.Len()))
		if err != nil {
			b.Fatal(err)
		}
		result := New(config.Overlay{Files: map[string][]byte{"main.tf": []byte(root)}}, Options{Snapshot: snapshot}).Root(".")
		if result.Err != nil || len(result.Findings)+len(result.Unchecked) > 0 {
			b.Fatal(result.Err, result.Findings, result.Unchecked)
		}
	}
}

func TestWhatLeavesAnAwaitedModulePostponesARead(t *testing.T) {
	files := map[string][]byte{"m/main.tf": []byte(`resource "terraform_data" "kept" {}`), "main.tf": []byte(`
		module "m" {
			source = "./m"
			count  = 1
		}
		data "terraform_remote_state" "d" {
			backend    = "local"
			depends_on = [module.m]
		}
		resource "terraform_data" "b" { count = data.terraform_remote_state.d.outputs.size }`)}
	within := func(module, name string) string {
		return `{"module": "` + module + `", ` + stored("terraform_data."+name, `{}`)[1:]
	}
	for leaving, postpones := range map[string]bool{
		within("module.m[0]", "deleted"):             true,
		within("module.m[1]", "kept"):                true,
		within("module.m[0].module.deleted", "kept"): false,
		within("module.other", "kept"):               false,
	} {
		snapshot, err := state.ReadState(stateFile, strings.NewReader(`{"version": 4, "resources": [`+within("module.m[0]", "kept")+","+leaving+`]}`), 0)
		if err != nil {
			t.Fatal(err)
		}
		result := New(config.Overlay{Files: files}, Options{Snapshot: snapshot}).Root(".")
		if result.Err != nil || postpones != (len(result.Findings) == 1) {
			t.Errorf("%s: got %v and error %v", leaving, result.Findings, result.Err)
		} else if postpones && !strings.HasSuffix(result.Findings[0].Help, "-target=data.terraform_remote_state.d"+thenAll) {
			t.Errorf("%s: the help is %q", leaving, result.Findings[0].Help)
		}
	}
}

func TestAPartialPlanIsNotCalledClean(t *testing.T) {
	for field, want := range map[string]int{`"complete": false,`: 1, `"complete": true,`: 0, "": 0} {
		snapshot, err := state.ReadPlan("plan", strings.NewReader(`{`+field+`"format_version": "1.2", "planned_values": {}}`), 0)
		if err != nil {
			t.Fatal(err)
		}
		files := map[string][]byte{"main.tf": []byte(`resource "terraform_data" "a" {}`)}
		if result := New(config.Overlay{Files: files}, Options{Snapshot: snapshot}).Root("."); len(result.Unchecked) != want {
			t.Errorf("%s: got %v", field, result.Unchecked)
		}
	}
}
