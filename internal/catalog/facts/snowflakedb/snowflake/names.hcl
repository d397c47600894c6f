resource "snowflake_*" {
  scope "account" {
    login    = true
    always   = true
    settings = ["account", "account_name", "organization_name", "profile", "host"]
    evidence = "docs/index.md"
  }

  names "database" {
    types    = ["snowflake_database"]
    evidence = "references in the examples of the provider's docs"
  }

  names "schema" {
    types    = ["snowflake_schema"]
    evidence = "references in the examples of the provider's docs"
  }

  names "warehouse" {
    types    = ["snowflake_warehouse"]
    evidence = "references in the examples of the provider's docs"
  }

  names "query_warehouse" {
    types    = ["snowflake_warehouse"]
    evidence = "references in the examples of the provider's docs"
  }

  names "storage_integration" {
    types    = ["snowflake_storage_integration"]
    evidence = "references in the examples of the provider's docs"
  }
}

resource "snowflake_database" "snowflake_warehouse" "snowflake_account_role" "snowflake_storage_integration" {
  object {
    key      = "name"
    evidence = "references in the examples of the provider's docs"
  }
}

resource "snowflake_user" "snowflake_service_user" "snowflake_share" {
  object {
    key      = "name"
    evidence = "references in the examples of the provider's docs"
  }
}

resource "snowflake_schema" {
  object {
    key      = "name"
    within   = ["database"]
    evidence = "docs/resources/schema.md"
  }
}

resource "snowflake_grant_*" {
  names "account_role_name" {
    types    = ["snowflake_account_role"]
    evidence = "references in the examples of the provider's docs"
  }

  names "role_name" {
    types    = ["snowflake_account_role"]
    evidence = "references in the examples of the provider's docs"
  }

  names "parent_role_name" {
    types    = ["snowflake_account_role"]
    evidence = "references in the examples of the provider's docs"
  }

  names "user_name" {
    types    = ["snowflake_user", "snowflake_service_user"]
    evidence = "references in the examples of the provider's docs"
  }

  names "to_share" {
    types    = ["snowflake_share"]
    evidence = "references in the examples of the provider's docs"
  }

  names "on_database" {
    types    = ["snowflake_database"]
    evidence = "references in the examples of the provider's docs"
  }
}

resource "snowflake_grant_privileges_to_account_role" {
  names "on_schema.all_schemas_in_database" {
    types    = ["snowflake_database"]
    evidence = "references in the examples of the provider's docs"
  }

  names "on_schema.future_schemas_in_database" {
    types    = ["snowflake_database"]
    evidence = "references in the examples of the provider's docs"
  }

  names "on_schema_object.all.in_database" {
    types    = ["snowflake_database"]
    evidence = "references in the examples of the provider's docs"
  }

  names "on_schema_object.future.in_database" {
    types    = ["snowflake_database"]
    evidence = "references in the examples of the provider's docs"
  }

  names "on_account_object.object_name" {
    when "on_account_object.object_type" { is = ["DATABASE"] }
    types    = ["snowflake_database"]
    evidence = "references in the examples of the provider's docs"
  }
}
