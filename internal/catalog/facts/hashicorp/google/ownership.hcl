# Settings that one block owns as a whole.

resource "google_*_iam_policy" {
  authority {
    suffix   = "_iam_policy"
    rivals   = ["_iam_policy", "_iam_binding", "_iam_member", "_iam_audit_config"]
    setting  = "IAM policy"
    content  = ["policy_data", "members", "member"]
    evidence = "provider docs: the note on each IAM page, such as that of google_project_iam"
  }
}

resource "google_*_iam_binding" {
  authority {
    suffix   = "_iam_binding"
    rivals   = ["_iam_binding", "_iam_member"]
    setting  = "role's members"
    content  = ["members", "member"]
    evidence = "provider docs: the note on each IAM page, such as that of google_project_iam"
  }
}

resource "google_bigquery_dataset" {
  owns "google_bigquery_dataset_access" "google_bigquery_dataset_iam_member" "google_bigquery_dataset_iam_binding" {
    on "dataset_id" { attribute = "dataset_id" }
    on "project" { attribute = "project" }
    setting  = "access list"
    argument = "access"
    evidence = "provider docs: google_bigquery_dataset_access and google_bigquery_dataset_iam"
  }
}

resource "google_compute_instance" {
  owns "google_compute_attached_disk" {
    on "instance" { attribute = "id" }
    setting    = "attached disks"
    argument   = "attached_disk"
    even_unset = true
    evidence   = "provider docs: google_compute_attached_disk"
  }

  owns "google_compute_attached_disk" {
    on "instance" { attribute = "self_link" }
    setting    = "attached disks"
    argument   = "attached_disk"
    even_unset = true
    evidence   = "provider docs: google_compute_attached_disk"
  }

  owns "google_compute_attached_disk" {
    on "instance" { attribute = "name" }
    setting    = "attached disks"
    argument   = "attached_disk"
    even_unset = true
    evidence   = "provider docs: google_compute_attached_disk"
  }
}

resource "google_compute_project_metadata" {
  singleton {
    setting  = "metadata"
    per      = ["project"]
    evidence = "provider docs: google_compute_project_metadata"
  }

  owns "google_compute_project_metadata_item" {
    on "project" { attribute = "project" }
    unless "value" { attribute = "metadata" }
    setting  = "metadata"
    evidence = "provider docs: google_compute_project_metadata"
  }
}

resource "google_storage_bucket_acl" {
  singleton {
    setting  = "ACL"
    per      = ["bucket"]
    evidence = "provider docs: google_storage_bucket_acl"
  }

  owns "google_storage_bucket_access_control" {
    on "bucket" { attribute = "bucket" }
    setting  = "ACL"
    evidence = "provider docs: google_storage_bucket_acl"
  }
}

resource "google_project_usage_export_bucket" {
  singleton {
    setting  = "usage export"
    per      = ["project"]
    evidence = "provider docs: google_project_usage_export_bucket"
  }
}

resource "google_dns_record_set" {
  singleton {
    setting  = "records"
    per      = ["project", "managed_zone", "name", "type"]
    evidence = "provider docs: google_dns_record_set"
  }
}

resource "google_container_cluster" {
  owns "google_container_node_pool" {
    on "cluster" { attribute = "id" }
    setting  = "node pools"
    argument = "node_pool"
    evidence = "provider docs: google_container_cluster, `node_pool`"
  }

  owns "google_container_node_pool" {
    on "cluster" { attribute = "name" }
    on "location" { attribute = "location" }
    setting  = "node pools"
    argument = "node_pool"
    evidence = "provider docs: google_container_cluster, `node_pool`"
  }
}

resource "google_access_context_manager_service_perimeter" {
  owns "google_access_context_manager_service_perimeter_resource" {
    on "perimeter_name" { attribute = "name" }
    unless "resource" { attribute = "status" }
    setting  = "resources"
    argument = "status"
    evidence = "provider docs: google_access_context_manager_service_perimeter_resource"
  }

  owns "google_access_context_manager_service_perimeter_ingress_policy" {
    on "perimeter" { attribute = "name" }
    setting  = "policies"
    argument = "status"
    evidence = "provider docs: google_access_context_manager_service_perimeter_egress_policy"
  }

  owns "google_access_context_manager_service_perimeter_egress_policy" {
    on "perimeter" { attribute = "name" }
    setting  = "policies"
    argument = "status"
    evidence = "provider docs: google_access_context_manager_service_perimeter_egress_policy"
  }
}
