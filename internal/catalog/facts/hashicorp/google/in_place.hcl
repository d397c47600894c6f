# The probe sees these replace, but the provider does so only under a condition.

resource "google_sql_database_instance" {
  edits {
    in_place = ["master_instance_name", "replica_configuration.cascadable_replica"]
    evidence = "ForceNewIf in google/services/sql/resource_sql_database_instance.go"
  }
}

resource "google_composer_environment" {
  edits {
    in_place = ["config.node_config.network", "config.node_config.subnetwork"]
    evidence = "ForceNewIf in google/services/composer/resource_composer_environment.go"
  }
}

resource "google_spanner_database" {
  edits {
    in_place = ["encryption_config.kms_key_names"]
    evidence = "ForceNew in a CustomizeDiff of google/services/spanner/resource_spanner_database.go"
  }
}

resource "google_secret_manager_secret" {
  edits {
    in_place = ["replication.auto"]
    evidence = "ForceNew in a CustomizeDiff of google/services/secretmanager/resource_secret_manager_secret.go"
  }
}
