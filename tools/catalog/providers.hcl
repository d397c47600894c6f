# The providers whose schemas the catalog holds. docs/catalog.md says how to refresh one.
#
# repository, licence  Where the provider is published on GitHub, and under what terms.
# release "VERSION"    The first one decides, and each further one adds the types and fields that it alone has.
#   from               "program", "schema", "sdk-schema", "go-source", "docs", or "engine" for the built-in provider.
#   of                 The address that the release has, if that is another.
#   commit             The commit that was read, if not the version's tag.
#   via                The repository whose config/schema.json was read, if not the provider's own.
#
# For the probe:
# settings, environment  What lets the provider plan without a server. {mock} is a server that hands out /token.
# values                 One or two values for an argument, by its name or as TYPE.PATH, which also always sets it.
# skip                   Types whose plan keeps calling a server.

provider "builtin/terraform" {
  repository = "opentofu/opentofu"
  licence    = "MPL-2.0"
  release "1.11.5" { from = "engine" }
}

provider "hashicorp/aws" {
  repository = "hashicorp/terraform-provider-aws"
  licence    = "MPL-2.0"
  release "6.46.0" { from = "program" }
  release "5.100.0" { from = "program" }

  settings = {
    region                      = "us-east-1"
    access_key                  = "probe"
    secret_key                  = "probe"
    max_retries                 = 1
    skip_credentials_validation = true
    skip_requesting_account_id  = true
    default_tags                = { tags = { by = "probe" } }
  }
  environment = { AWS_EC2_METADATA_DISABLED = "true" }
  values = {
    region = ["us-east-1", "us-west-2"]

    # These let a type plan.
    "aws_alb_listener.default_action.type"             = ["forward"]
    "aws_alb_listener.default_action.target_group_arn" = ["arn:aws:iam::123456789012:role/probe"]
    "aws_db_instance.engine"                           = ["mysql", "postgres"]
    "aws_dynamodb_table.attribute.type"                = ["S"]
    "aws_dynamodb_table.attribute.name"                = ["probename"]
    "aws_dynamodb_table.billing_mode"                  = ["PAY_PER_REQUEST"]
    "aws_dynamodb_table.hash_key"                      = ["probename"]
    "aws_elasticache_cluster.engine"                   = ["redis", "memcached"]
    "aws_elasticache_cluster.engine_version"           = ["6.2", "7.0"]
    "aws_elasticache_cluster.num_cache_nodes"          = ["1"]
    "aws_lb_listener.default_action.type"              = ["forward"]
    "aws_lb_listener.default_action.target_group_arn"  = ["arn:aws:iam::123456789012:role/probe"]
    "aws_rds_cluster.engine"                           = ["aurora-mysql", "aurora-postgresql"]
    "aws_s3_directory_bucket.location.name"            = ["use1-az4", "use1-az5"]

    # With these a type updates in place what it replaces for nonsense.
    "aws_ec2_fleet.type"                             = ["maintain"]
    "aws_elasticsearch_domain.elasticsearch_version" = ["7.10"]
    "aws_fsx_lustre_file_system.deployment_type"     = ["PERSISTENT_2"]
    "aws_opensearch_domain.engine_version"           = ["OpenSearch_2.11"]
    "aws_vpc.instance_tenancy"                       = ["default", "dedicated"]
  }
  skip = ["aws_cloudcontrolapi_resource"]
}

provider "hashicorp/azuread" {
  repository = "hashicorp/terraform-provider-azuread"
  licence    = "MPL-2.0"
  release "3.8.0" { from = "program" }

  environment = {
    ARM_USE_CLI      = "false"
    ARM_USE_MSI      = "true"
    ARM_MSI_ENDPOINT = "{mock}/token"
    ARM_TENANT_ID    = "00000000-0000-0000-0000-000000000000"
  }
}

provider "hashicorp/azurerm" {
  repository = "hashicorp/terraform-provider-azurerm"
  licence    = "MPL-2.0"
  release "4.74.0" { from = "program" }
  release "4.74.0" { from = "sdk-schema" }
  release "5.2.0" { from = "sdk-schema" }

  settings = { features = {} }
  environment = {
    ARM_USE_CLI                         = "false"
    ARM_USE_MSI                         = "true"
    ARM_MSI_ENDPOINT                    = "{mock}/token"
    ARM_TENANT_ID                       = "00000000-0000-0000-0000-000000000000"
    ARM_SUBSCRIPTION_ID                 = "00000000-0000-0000-0000-000000000000"
    ARM_RESOURCE_PROVIDER_REGISTRATIONS = "none"
    ARM_PROVIDER_ENHANCED_VALIDATION    = "false"
  }
}

provider "hashicorp/google" {
  repository = "hashicorp/terraform-provider-google"
  licence    = "MPL-2.0"
  release "7.33.0" { from = "program" }
  release "6.26.0" { from = "program" }
  release "7.45.0" {
    from = "go-source"
    of   = "hashicorp/google-beta"
  }

  settings = {
    access_token = "probe"
    project      = "probe-project"
    region       = "europe-west1"
    zone         = "europe-west1-b"
  }
  values = {
    "google_compute_disk.type"              = ["hyperdisk-balanced", "hyperdisk-extreme"]
    "google_compute_firewall.source_ranges" = ["10.1.0.0/16", "10.2.0.0/16"]
  }
}

provider "hashicorp/archive" {
  repository = "hashicorp/terraform-provider-archive"
  licence    = "MPL-2.0"
  release "2.8.0" { from = "program" }
}

provider "hashicorp/cloudinit" {
  repository = "hashicorp/terraform-provider-cloudinit"
  licence    = "MPL-2.0"
  release "2.4.0" { from = "program" }
}

provider "hashicorp/consul" {
  repository = "hashicorp/terraform-provider-consul"
  licence    = "MPL-2.0"
  release "2.23.0" { from = "program" }
}

provider "hashicorp/dns" {
  repository = "hashicorp/terraform-provider-dns"
  licence    = "MPL-2.0"
  release "3.5.0" { from = "program" }
}

provider "hashicorp/external" {
  repository = "hashicorp/terraform-provider-external"
  licence    = "MPL-2.0"
  release "2.4.0" { from = "program" }
}

provider "hashicorp/helm" {
  repository = "hashicorp/terraform-provider-helm"
  licence    = "MPL-2.0"
  release "3.1.2" { from = "program" }
  release "2.17.0" { from = "program" }
}

provider "hashicorp/http" {
  repository = "hashicorp/terraform-provider-http"
  licence    = "MPL-2.0"
  release "3.6.0" { from = "program" }
}

provider "hashicorp/kubernetes" {
  repository = "hashicorp/terraform-provider-kubernetes"
  licence    = "MPL-2.0"
  release "3.1.0" { from = "program" }
  release "2.38.0" { from = "program" }
}

provider "hashicorp/local" {
  repository = "hashicorp/terraform-provider-local"
  licence    = "MPL-2.0"
  release "2.9.0" { from = "program" }
}

provider "hashicorp/null" {
  repository = "hashicorp/terraform-provider-null"
  licence    = "MPL-2.0"
  release "3.3.0" { from = "program" }
}

provider "hashicorp/random" {
  repository = "hashicorp/terraform-provider-random"
  licence    = "MPL-2.0"
  release "3.9.0" { from = "program" }
}

provider "hashicorp/template" {
  repository = "hashicorp/terraform-provider-template"
  licence    = "MPL-2.0"
  release "2.2.0" { from = "program" }
}

provider "hashicorp/time" {
  repository = "hashicorp/terraform-provider-time"
  licence    = "MPL-2.0"
  release "0.14.0" { from = "program" }
}

provider "hashicorp/tls" {
  repository = "hashicorp/terraform-provider-tls"
  licence    = "MPL-2.0"
  release "4.3.0" { from = "program" }
}

provider "hashicorp/vault" {
  repository = "hashicorp/terraform-provider-vault"
  licence    = "MPL-2.0"
  release "5.9.0" { from = "program" }
}

provider "cyrilgdn/postgresql" {
  repository = "cyrilgdn/terraform-provider-postgresql"
  licence    = "MPL-2.0"
  release "1.26.0" { from = "program" }
}

provider "kreuzwerker/docker" {
  repository = "kreuzwerker/terraform-provider-docker"
  licence    = "MPL-2.0"
  release "4.2.0" { from = "program" }

  # The default is a socket file, which a network namespace does not hide.
  settings = { host = "tcp://127.0.0.1:9", disable_docker_daemon_check = true }
}

provider "grafana/grafana" {
  repository = "grafana/terraform-provider-grafana"
  licence    = "MPL-2.0"
  release "4.29.0" { from = "program" }

  environment = { GRAFANA_URL = "{mock}", GRAFANA_AUTH = "probe" }
}

provider "keycloak/keycloak" {
  repository = "keycloak/terraform-provider-keycloak"
  licence    = "Apache-2.0"
  release "5.7.0" { from = "program" }

  settings = { initial_login = false, client_id = "probe", client_secret = "probe", url = "http://127.0.0.1:9" }
}

provider "alekc/kubectl" {
  repository = "alekc/terraform-provider-kubectl"
  licence    = "MPL-2.0"
  release "2.1.3" { from = "program" }

  settings = { load_config_file = false }
  values = {
    yaml_body = [
      "{apiVersion: v1, kind: ConfigMap, metadata: {name: probe, namespace: probe}, data: {a: one}}",
      "{apiVersion: v1, kind: ConfigMap, metadata: {name: probe, namespace: probe}, data: {a: two}}",
    ]
  }
}

provider "rancher/rancher2" {
  repository = "rancher/terraform-provider-rancher2"
  licence    = "MPL-2.0"
  release "13.1.4" { from = "program" }
}

provider "mastercard/restapi" {
  repository = "mastercard/terraform-provider-restapi"
  licence    = "Apache-2.0"
  release "3.0.0" { from = "program" }
}

provider "argoproj-labs/argocd" {
  repository = "argoproj-labs/terraform-provider-argocd"
  licence    = "MPL-2.0"
  release "7.16.0" { from = "docs" }
}

provider "auth0/auth0" {
  repository = "auth0/terraform-provider-auth0"
  licence    = "MPL-2.0"
  release "1.55.0" { from = "docs" }
}

provider "azure/azapi" {
  repository = "Azure/terraform-provider-azapi"
  licence    = "MPL-2.0"
  release "2.12.0" { from = "docs" }
}

provider "azure/modtm" {
  repository = "Azure/terraform-provider-modtm"
  licence    = "MPL-2.0"
  release "0.3.5" { from = "docs" }
}

provider "carlpett/sops" {
  repository = "carlpett/terraform-provider-sops"
  licence    = "MPL-2.0"
  release "1.4.1" { from = "docs" }
}

provider "cloudflare/cloudflare" {
  repository = "cloudflare/terraform-provider-cloudflare"
  licence    = "Apache-2.0"
  release "5.22.0" { from = "docs" }
  release "4.52.0" { from = "docs" }
}

provider "datadog/datadog" {
  repository = "DataDog/terraform-provider-datadog"
  licence    = "MPL-2.0"
  release "4.19.0" { from = "docs" }
}

provider "devops-rob/terracurl" {
  repository = "devops-rob/terraform-provider-terracurl"
  licence    = "MPL-2.0"
  release "2.3.0" { from = "docs" }
}

provider "fastly/fastly" {
  repository = "fastly/terraform-provider-fastly"
  licence    = "MPL-2.0"
  release "9.5.1" { from = "docs" }
}

provider "fluxcd/flux" {
  repository = "fluxcd/terraform-provider-flux"
  licence    = "Apache-2.0"
  release "1.8.5" { from = "docs" }
}

provider "gitlabhq/gitlab" {
  repository = "gitlabhq/terraform-provider-gitlab"
  licence    = "MPL-2.0"
  release "19.1.0" { from = "docs" }
}

provider "hashicorp/awscc" {
  repository = "hashicorp/terraform-provider-awscc"
  licence    = "MPL-2.0"
  release "1.96.0" { from = "docs" }
}

provider "okta/okta" {
  repository = "okta/terraform-provider-okta"
  licence    = "MPL-2.0"
  release "6.12.0" { from = "docs" }
}

provider "opensearch-project/opensearch" {
  repository = "opensearch-project/terraform-provider-opensearch"
  licence    = "Apache-2.0"
  release "2.4.0" { from = "docs" }
}

provider "siderolabs/talos" {
  repository = "siderolabs/terraform-provider-talos"
  licence    = "MPL-2.0"
  release "0.11.0" { from = "docs" }
}

provider "snowflakedb/snowflake" {
  repository = "snowflakedb/terraform-provider-snowflake"
  licence    = "MIT"
  release "2.20.0" { from = "docs" }
}

provider "stackitcloud/stackit" {
  repository = "stackitcloud/terraform-provider-stackit"
  licence    = "Apache-2.0"
  release "0.113.0" { from = "docs" }
}

provider "tailscale/tailscale" {
  repository = "tailscale/terraform-provider-tailscale"
  licence    = "MIT"
  release "0.29.2" { from = "docs" }
}

provider "hashicorp/tfe" {
  repository = "hashicorp/terraform-provider-tfe"
  licence    = "MPL-2.0"
  release "0.80.0" {
    from   = "docs"
    commit = "62d27c75"
  }
}

provider "oracle/oci" {
  repository = "oracle/terraform-provider-oci"
  licence    = "MPL-2.0"
  release "8.3.0" { from = "program" }
}

provider "integrations/github" {
  repository = "integrations/terraform-provider-github"
  licence    = "MIT"
  release "6.6.0" {
    from = "schema"
    via  = "crossplane-contrib/provider-upjet-github"
  }
  release "6.13.0" { from = "go-source" }
}

provider "digitalocean/digitalocean" {
  repository = "digitalocean/terraform-provider-digitalocean"
  licence    = "MPL-2.0"
  release "2.79.0" {
    from = "schema"
    via  = "crossplane-contrib/provider-upjet-digitalocean"
  }
  release "2.99.1" { from = "go-source" }
}

provider "hetznercloud/hcloud" {
  repository = "hetznercloud/terraform-provider-hcloud"
  licence    = "MPL-2.0"
  release "1.59.0" {
    from = "schema"
    via  = "miaits/provider-hetzner"
  }
  release "1.68.0" { from = "go-source" }
  release "1.68.0" { from = "docs" }
}

provider "databricks/databricks" {
  repository = "databricks/terraform-provider-databricks"
  licence    = "Apache-2.0"
  release "1.110.0" {
    from = "schema"
    via  = "glalanne/provider-databricks"
  }
}

provider "pagerduty/pagerduty" {
  repository = "PagerDuty/terraform-provider-pagerduty"
  licence    = "MPL-2.0"
  release "3.31.0" {
    from = "schema"
    via  = "crossplane-contrib/provider-pagerduty"
  }
  release "3.32.4" { from = "go-source" }
}

provider "terraform-provider-openstack/openstack" {
  repository = "terraform-provider-openstack/terraform-provider-openstack"
  licence    = "MPL-2.0"
  release "3.4.0" {
    from = "schema"
    via  = "crossplane-contrib/provider-openstack"
  }
}

provider "mongodb/mongodbatlas" {
  repository = "mongodb/terraform-provider-mongodbatlas"
  licence    = "MPL-2.0"
  release "2.13.0" {
    from = "schema"
    via  = "crossplane-contrib/provider-mongodbatlas"
  }
}

provider "scaleway/scaleway" {
  repository = "scaleway/terraform-provider-scaleway"
  licence    = "MPL-2.0"
  release "2.79.0" {
    from = "schema"
    via  = "scaleway/crossplane-provider-scaleway"
  }
}

provider "petoju/mysql" {
  repository = "petoju/terraform-provider-mysql"
  licence    = "MPL-2.0"
  release "3.0.88" {
    from   = "go-source"
    commit = "214310dc"
  }
}

provider "microsoft/azuredevops" {
  repository = "microsoft/terraform-provider-azuredevops"
  licence    = "MIT"
  release "1.16.0" { from = "go-source" }
}

provider "aztfmod/azurecaf" {
  repository = "aztfmod/terraform-provider-azurecaf"
  licence    = "MIT"
  release "1.2.34" { from = "go-source" }
}

provider "loafoe/ssh" {
  repository = "loafoe/terraform-provider-ssh"
  licence    = "MIT"
  release "2.7.0" { from = "go-source" }
}
