//go:build devtools

package main

import (
	"regexp"
	"strings"

	"firstapply/internal/analysis"
	"firstapply/internal/config"
)

// A client is a provider block that takes its server from HOST, and a block that uses it.
type client struct{ operator, provider, settings, keyword, typeName, arguments string }

var clients = []client{
	{"a manifest", "kubernetes", "host = HOST", "resource", "kubernetes_manifest", `manifest = { apiVersion = "v1", kind = "Namespace", metadata = { name = "apps" } }`},
	{"a Kubernetes read", "kubernetes", "host = HOST", "data", "kubernetes_config_map_v1", `metadata { name = "settings" }`},
	{"a Kubernetes list", "kubernetes", "host = HOST", "data", "kubernetes_all_namespaces", ""},
	{"a namespace without TLS checks", "kubernetes", "host = HOST\ninsecure = true", "resource", "kubernetes_namespace_v1", `metadata { name = "apps" }`},
	{"a namespace", "kubernetes", "host = HOST", "resource", "kubernetes_namespace_v1", `metadata { name = "apps" }`},
	{"a Vault read", "vault", "address = HOST\ntoken = \"mock\"\nmax_retries = 0", "data", "vault_generic_secret", `path = "secret/app"`},
	{"a Vault mount", "vault", "address = HOST\ntoken = \"mock\"", "resource", "vault_mount", "path = \"app\"\ntype = \"kv\""},
	{"a PostgreSQL read", "postgresql", "host = HOST", "data", "postgresql_schemas", `database = "app"`},
}

var namesServer = regexp.MustCompile(`(^|_)(endpoint|address|dns_name|domain_name|url)$`)

// providerMutations adds a client for each address of a server that an output of the root shows.
func providerMutations(a *analysis.Analysis) []mutation {
	var all []mutation
	top := a.Config.Root
	var hosts []string
	for _, output := range top.Outputs.All() {
		if namesServer.MatchString(output.Name) {
			hosts = append(hosts, a.Config.Text(output.Value.Expr.Range()))
		}
	}
	for _, provider := range top.Providers.All() {
		if host := provider.Body.Argument("host"); host != nil {
			hosts = append(hosts, a.Config.Text(host.Expr.Range()))
		}
	}
	for _, host := range hosts {
		for _, c := range clients {
			all = append(all, c.mutation(top, host))
		}
	}
	return all
}

func (c client) mutation(top *config.Module, host string) mutation {
	name := uniqueName(c.operator, host)
	fill := strings.NewReplacer("HOST", host, "NAME", name, "PROVIDER", c.provider).Replace
	text := "provider \"PROVIDER\" {\nalias = \"NAME\"\n" + c.settings + "\n}\n" +
		c.keyword + " \"" + c.typeName + "\" \"NAME\" {\nprovider = PROVIDER.NAME\n" + c.arguments + "\n}\n"
	user := c.typeName + "." + name
	if c.keyword == "data" {
		user = "data." + user
	}
	m := mutation{
		operator: c.operator + " through a new server", site: host, named: name,
		edits: []edit{newFile(top, name, fill(text))},
		// No server answers here in any case. This count fails only if the plan does not know the address.
		probes:  []edit{newFile(top, name+"_probe", fill("resource \"terraform_data\" \"NAME\" {\ncount = md5(jsonencode(HOST)) == \"\" ? 1 : 0\n}\n"))},
		targets: []string{user, "terraform_data." + name},
		isFault: func(got answer) bool { return got.has(name+"_probe.tf", "until apply") && got.has(name+".tf") },
	}
	if c.provider == "postgresql" {
		requirement := "terraform {\nrequired_providers {\npostgresql = { source = \"cyrilgdn/postgresql\" }\n}\n}\n"
		m.edits = append(m.edits, newFile(top, name+"_override", requirement))
	}
	return m
}
