resource "digitalocean_*" {
  scope "team" {
    login    = true
    always   = true
    settings = ["token"]
    evidence = "docs/index.md"
  }
}

resource "digitalocean_domain" "digitalocean_certificate" "digitalocean_container_registry" {
  object {
    key      = "name"
    evidence = "the argument on each type's page of the provider's docs"
  }
}

resource "digitalocean_record" {
  names "domain" {
    types    = ["digitalocean_domain"]
    evidence = "docs/resources/record.md"
  }
}

resource "digitalocean_cdn" {
  names "certificate_name" {
    types    = ["digitalocean_certificate"]
    evidence = "docs/resources/cdn.md"
  }
}

resource "digitalocean_loadbalancer" {
  names "forwarding_rule.certificate_name" {
    types    = ["digitalocean_certificate"]
    evidence = "docs/resources/loadbalancer.md"
  }
}

resource "digitalocean_container_registry_docker_credentials" {
  names "registry_name" {
    types    = ["digitalocean_container_registry"]
    evidence = "docs/resources/container_registry_docker_credentials.md"
  }
}

resource "digitalocean_spaces_bucket" {
  object {
    key      = "name"
    within   = ["region"]
    evidence = "docs/resources/spaces_bucket.md"
  }
}

resource "digitalocean_spaces_bucket_*" {
  names "bucket" {
    types    = ["digitalocean_spaces_bucket"]
    evidence = "the argument on each type's page of the provider's docs"
  }
}

resource "digitalocean_database_db" "digitalocean_database_user" {
  object {
    key      = "name"
    within   = ["cluster_id"]
    evidence = "the argument on each type's page of the provider's docs"
  }
}

resource "digitalocean_database_connection_pool" {
  names "db_name" {
    types    = ["digitalocean_database_db"]
    evidence = "docs/resources/database_connection_pool.md"
  }

  names "user" {
    types    = ["digitalocean_database_user"]
    evidence = "docs/resources/database_connection_pool.md"
  }
}
