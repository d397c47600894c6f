resource "fastly_tls_subscription" {
  edits {
    replacing = ["certificate_authority"]
    evidence  = "fastly/resource_fastly_tls_subscription.go"
  }
}

resource "fastly_tls_activation" {
  edits {
    replacing = ["configuration_id", "domain"]
    evidence  = "fastly/resource_fastly_tls_activation.go"
  }
}

resource "fastly_tls_private_key" {
  edits {
    replacing = ["key_pem", "name"]
    evidence  = "fastly/resource_fastly_tls_private_key.go"
  }
}

resource "fastly_service_dictionary_items" {
  edits {
    replacing = ["dictionary_id", "service_id"]
    evidence  = "fastly/resource_fastly_service_dictionary_items.go"
  }
}

resource "fastly_service_acl_entries" {
  edits {
    replacing = ["acl_id", "service_id"]
    evidence  = "fastly/resource_fastly_service_acl_entries.go"
  }
}
