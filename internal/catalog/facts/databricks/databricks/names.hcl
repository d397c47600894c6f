resource "databricks_*" {
  scope "workspace" {
    login    = true
    always   = true
    settings = ["host", "profile", "azure_workspace_resource_id"]
    evidence = "docs/index.md"
  }
}

resource "databricks_catalog" "databricks_storage_credential" "databricks_secret_scope" "databricks_share" {
  object {
    key      = "name"
    evidence = "references in the examples of the provider's docs"
  }
}

resource "databricks_schema" {
  object {
    spelling "{catalog_name}.{name}" { attribute = "id" }
    key      = "name"
    within   = ["catalog_name"]
    evidence = "docs/resources/schema.md"
  }
}

resource "databricks_schema" "databricks_volume" "databricks_sql_table" "databricks_registered_model" {
  names "catalog_name" {
    types    = ["databricks_catalog"]
    evidence = "the argument on each type's page of the provider's docs"
  }
}

resource "databricks_volume" "databricks_sql_table" "databricks_registered_model" {
  names "schema_name" {
    types    = ["databricks_schema"]
    evidence = "the argument on each type's page of the provider's docs"
  }
}

resource "databricks_external_location" {
  object {
    key      = "name"
    evidence = "docs/resources/external_location.md"
  }

  names "credential_name" {
    types    = ["databricks_storage_credential"]
    evidence = "docs/resources/external_location.md"
  }
}

resource "databricks_secret" "databricks_secret_acl" {
  names "scope" {
    types    = ["databricks_secret_scope"]
    evidence = "the argument on each type's page of the provider's docs"
  }
}

resource "databricks_group" {
  object {
    key      = "display_name"
    evidence = "references in the examples of the provider's docs"
  }
}

resource "databricks_grant" "databricks_grants" {
  names "catalog" {
    types    = ["databricks_catalog"]
    evidence = "references in the examples of the provider's docs"
  }

  names "schema" {
    types    = ["databricks_schema"]
    evidence = "references in the examples of the provider's docs"
  }

  names "share" {
    types    = ["databricks_share"]
    evidence = "references in the examples of the provider's docs"
  }

  names "external_location" {
    types    = ["databricks_external_location"]
    evidence = "references in the examples of the provider's docs"
  }

  names "storage_credential" {
    types    = ["databricks_storage_credential"]
    evidence = "references in the examples of the provider's docs"
  }
}

resource "databricks_grant" "databricks_secret_acl" {
  names "principal" {
    types    = ["databricks_group"]
    evidence = "references in the examples of the provider's docs"
  }
}

resource "databricks_grants" {
  names "grant.principal" {
    types    = ["databricks_group"]
    evidence = "references in the examples of the provider's docs"
  }
}

resource "databricks_permissions" {
  names "access_control.group_name" {
    types    = ["databricks_group"]
    evidence = "references in the examples of the provider's docs"
  }
}
