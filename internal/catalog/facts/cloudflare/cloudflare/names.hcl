resource "cloudflare_r2_bucket" "cloudflare_pages_project" {
  object {
    key      = "name"
    within   = ["account_id"]
    evidence = "the argument on each type's page of the provider's docs"
  }
}

resource "cloudflare_r2_*" {
  names "bucket_name" {
    types    = ["cloudflare_r2_bucket"]
    evidence = "the argument on each type's page of the provider's docs"
  }
}

resource "cloudflare_pages_domain" {
  names "project_name" {
    types    = ["cloudflare_pages_project"]
    evidence = "docs/resources/pages_domain.md"
  }
}

resource "cloudflare_workers_script" {
  object {
    key      = "script_name"
    within   = ["account_id"]
    evidence = "docs/resources/workers_script.md"
  }
}

resource "cloudflare_workers_cron_trigger" "cloudflare_workers_script_subdomain" {
  names "script_name" {
    types    = ["cloudflare_workers_script"]
    evidence = "the argument on each type's page of the provider's docs"
  }
}

resource "cloudflare_workers_route" {
  names "script" {
    types    = ["cloudflare_workers_script"]
    evidence = "docs/resources/workers_route.md"
  }
}

resource "cloudflare_workers_custom_domain" {
  names "service" {
    types    = ["cloudflare_workers_script"]
    evidence = "docs/resources/workers_custom_domain.md"
  }
}
