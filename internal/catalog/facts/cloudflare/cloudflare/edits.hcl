resource "cloudflare_dns_record" {
  edits {
    replacing = ["zone_id", "type"]
    evidence  = "internal/services/dns_record/schema.go"
  }
}

resource "cloudflare_zone" {
  edits {
    replacing = ["name"]
    evidence  = "internal/services/zone/schema.go"
  }
}

resource "cloudflare_r2_bucket" {
  edits {
    replacing = ["name", "account_id"]
    evidence  = "internal/services/r2_bucket/schema.go"
  }
}

resource "cloudflare_workers_script" {
  edits {
    replacing = ["script_name", "account_id"]
    evidence  = "internal/services/workers_script/schema.go"
  }
}

resource "cloudflare_pages_project" {
  edits {
    replacing = ["name", "account_id"]
    evidence  = "internal/services/pages_project/schema.go"
  }
}

resource "cloudflare_pages_domain" {
  edits {
    replacing = ["name", "account_id", "project_name"]
    evidence  = "internal/services/pages_domain/schema.go"
  }
}

resource "cloudflare_zero_trust_tunnel_cloudflared" {
  edits {
    replacing = ["account_id"]
    evidence  = "internal/services/zero_trust_tunnel_cloudflared/schema.go"
  }
}

resource "cloudflare_ruleset" {
  edits {
    replacing = ["account_id", "zone_id", "kind", "name", "phase"]
    evidence  = "internal/services/ruleset/schema.go"
  }
}

resource "cloudflare_workers_route" {
  edits {
    replacing = ["zone_id"]
    evidence  = "internal/services/workers_route/schema.go"
  }
}

resource "cloudflare_workers_kv_namespace" {
  edits {
    replacing = ["account_id"]
    evidence  = "internal/services/workers_kv_namespace/schema.go"
  }
}

resource "cloudflare_d1_database" {
  edits {
    replacing = ["account_id", "name", "jurisdiction", "primary_location_hint"]
    evidence  = "internal/services/d1_database/schema.go"
  }
}
