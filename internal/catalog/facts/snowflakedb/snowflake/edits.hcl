resource "snowflake_database" {
  edits {
    replacing = ["is_transient"]
    evidence  = "pkg/resources/database.go"
  }
}

resource "snowflake_grant_account_role" {
  edits {
    replacing = ["role_name", "user_name", "parent_role_name"]
    evidence  = "pkg/resources/grant_account_role.go"
  }
}

resource "snowflake_grant_privileges_to_account_role" {
  edits {
    replacing = [
      "account_role_name", "with_grant_option", "on_account", "on_account_object", "on_schema",
      "on_schema_object",
    ]
    evidence = "pkg/resources/grant_privileges_to_account_role.go"
  }
}
