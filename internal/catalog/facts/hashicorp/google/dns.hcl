resource "google_dns_managed_zone" {
  object {
    key    = "name"
    within = ["project"]
    spelling "projects/{project}/managedZones/{name}" { attribute = "id" }
    evidence = "model-labelled"
  }

  names "private_visibility_config.networks.network_url" {
    types    = ["google_compute_network"]
    evidence = "model-labelled"
  }
}

resource "google_dns_record_set" {
  names "managed_zone" {
    types    = ["google_dns_managed_zone"]
    evidence = "model-labelled"
  }

  ignores {
    arguments = ["name"]
    evidence  = "model-labelled"
  }
}

data "google_dns_managed_zone" {
  plan {
    never_empty = ["name_servers"]
    evidence    = "model-labelled"
  }
}
