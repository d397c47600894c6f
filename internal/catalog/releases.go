package catalog

import (
	_ "embed"
	"strings"

	"firstapply/internal/config"
)

// releases has a line for each provider with schemas: its source, and the versions that they were read from.
//
//go:embed schemas/releases.txt
var releases string

// Versions returns the releases of a provider that the embedded schemas were read from, the main one first.
func (c *Catalog) Versions(source config.ProviderSource) []string {
	for _, source := range []config.ProviderSource{upstream(source), schemaOwner(source)} {
		if _, rest, found := strings.Cut(releases, "\n"+string(source)+" "); found {
			line, _, _ := strings.Cut(rest, "\n")
			return strings.Fields(line)
		}
	}
	return nil
}

// upstream returns today's address of a provider that has moved, or that one of OpenTofu's forks is built from.
func upstream(source config.ProviderSource) config.ProviderSource {
	namespace, name, _ := strings.Cut(string(source), "/")
	switch namespace {
	case "hashicorp", "opentofu", "terraform-providers":
		// Every provider was once published here, and one that is not declared is still looked for here.
		if end := strings.Index(releases, "/"+name+" "); end >= 0 {
			start := strings.LastIndexByte(releases[:end], '\n') + 1
			return config.ProviderSource(releases[start:end] + "/" + name)
		}
		return config.ProviderSource("hashicorp/" + name)
	}
	switch source {
	case "mrparkers/keycloak":
		return "keycloak/keycloak"
	case "snowflake-labs/snowflake", "chanzuckerberg/snowflake":
		return "snowflakedb/snowflake"
	case "databrickslabs/databricks":
		return "databricks/databricks"
	case "oktadeveloper/okta":
		return "okta/okta"
	case "oboukili/argocd":
		return "argoproj-labs/argocd"
	}
	return source
}

// schemaOwner returns the provider whose archive holds the schemas of another too.
func schemaOwner(source config.ProviderSource) config.ProviderSource {
	switch source = upstream(source); source {
	case "hashicorp/google-beta":
		return "hashicorp/google"
	case "gavinbunney/kubectl":
		return "alekc/kubectl"
	}
	return source
}

// FileName returns the name, without a suffix, of the files that hold a provider's data.
func FileName(source config.ProviderSource) string {
	if source = upstream(source); source == "hashicorp/google-beta" {
		source = "hashicorp/google"
	}
	return strings.ReplaceAll(string(source), "/", "_")
}
