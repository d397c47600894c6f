package check

import (
	"slices"
	"testing"

	"firstapply/internal/config"
	"firstapply/internal/testkit"
)

func TestOnlyTheSchemasThatWeLackAreFetched(t *testing.T) {
	var asked []config.ProviderSource
	fetch := func(_ *config.Config, source config.ProviderSource) string {
		asked = append(asked, source)
		return ""
	}
	result := New(config.Overlay{Files: map[string][]byte{"main.tf": []byte(`
terraform {
  required_providers {
    random = { version = "~> 1.0" }
    null   = { version = "~> 3.0" }
  }
}
resource "terraform_data" "built_in" {}
resource "null_resource" "same_major" {}
resource "random_id" "other_major" { byte_length = 1 }
resource "time_travel" "unknown_type" {}
resource "novel_thing" "unknown_provider" {}
`)}}, Options{FetchSchema: fetch}).Root(".")
	testkit.Must(t, result.Err)
	if want := []config.ProviderSource{"hashicorp/novel", "hashicorp/random", "hashicorp/time"}; !slices.Equal(asked, want) {
		t.Errorf("asked for %v, want %v", asked, want)
	}
}

func TestAProviderWithoutFactsAboutOrderIsNamed(t *testing.T) {
	dir := testkit.Tree(t, map[string]string{
		"main.tf": `
resource "novel_thing" "a" {}
resource "aws_vpc" "a" {}
resource "tls_private_key" "a" { algorithm = "RSA" }
`,
		"schema.json": `{"format_version": "1.0", "provider_schemas": {"registry.terraform.io/hashicorp/novel": {
  "provider": {"block": {"attributes": {"token": {"type": "string", "optional": true}}}},
  "resource_schemas": {"novel_thing": {"block": {}}}}}}`,
	})
	result := New(config.Disk{}, Options{Schemas: []string{dir + "/schema.json"}}).Root(dir)
	testkit.Must(t, result.Err)
	if want := []config.ProviderSource{"hashicorp/novel"}; !slices.Equal(result.WithoutOrderFacts, want) {
		t.Errorf("got %v, want %v", result.WithoutOrderFacts, want)
	}
}
