package catalog

import (
	"slices"
	"strings"
	"testing"

	"firstapply/internal/config"
)

func TestTemplatesMatchWholeValues(t *testing.T) {
	for _, test := range []struct{ template, text, name string }{
		{"projects/{project}/topics/{name}", "projects/p/topics/t", "t"},
		{"projects/{project}/topics/{name}", "projects/p/topics/t/more", ""},
		{"projects/{project}/topics/{name}", "see projects/p/topics/t", ""},
		{"projects/{project}/topics/{name}", "projects/p/topics/", ""},
		{"role/{path...}/{name}", "role/a/b/c", "c"},
		{"{name}:{*}", "web:12", "web"},
		{"https://{*}/global/{name}", "https://host/v1/global/n", "n"},
	} {
		if holes, _ := Template(test.template).Match(test.text, false); holes["name"] != test.name {
			t.Errorf("%s in %s: got %q, want %q", test.template, test.text, holes["name"], test.name)
		}
	}
}

func TestLookupKeys(t *testing.T) {
	for typeName, want := range map[string]string{
		"aws_iam_role":                "name",
		"aws_eks_addon":               "addon_name",
		"aws_db_instance":             "db_instance_identifier",
		"azurerm_subnet":              "name",
		"google_service_account":      "account_id",
		"google_project_iam_policy":   "",
		"aws_kms_ciphertext":          "",
		"kubernetes_secret_v1":        "",
		"aws_cloudfront_distribution": "",
	} {
		got := ""
		for _, name := range New().Names(usualSource(typeName), config.Data, typeName) {
			if name.Target.Type == typeName {
				got = name.Argument.String()
			}
		}
		if got != want {
			t.Errorf("data.%s: got the key %q, want %q", typeName, got, want)
		}
	}
}

func TestAddName(t *testing.T) {
	for _, test := range []struct {
		row     NameRow
		problem string
	}{
		{NameRow{"acme_app", "team", "acme_team", "slug"}, ""},
		{NameRow{"data.acme_app", "spec.team", "acme_team", "slug"}, ""},
		{NameRow{"aws_ssm_parameter", "value", "aws_iam_role", "arn"}, ""},
		{NameRow{"aws_ssm_parameter", "valeu", "aws_iam_role", "name"}, "has no `valeu`"},
		{NameRow{"aws_ssm_parameter", "value", "aws_vpc", "arn"}, "set by the provider"},
		{NameRow{"acme app", "team", "acme_team", "slug"}, "not the name of a type"},
		{NameRow{"acme_app", "", "acme_team", "slug"}, "not the name of an argument"},
	} {
		c := New()
		err := c.AddName(test.row)
		if test.problem != "" {
			if err == nil || !strings.Contains(err.Error(), test.problem) {
				t.Errorf("%v: got %v, want %q", test.row, err, test.problem)
			}
			continue
		}
		user := ParseKey(test.row.Type)
		added := func(n Name) bool { return n.Argument.String() == test.row.Argument && n.Target.Type == test.row.Target }
		if err != nil || !slices.ContainsFunc(c.Names(usualSource(user.Type), user.Mode, user.Type), added) {
			t.Errorf("%v was not added: %v", test.row, err)
		}
	}
}

func BenchmarkFirstNames(b *testing.B) {
	for b.Loop() {
		typeFacts = table[TypeFacts]{}
		New().Names("hashicorp/google", config.Managed, "google_compute_instance")
	}
}
