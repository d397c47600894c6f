resource "postgresql_*" {
  scope "server" {
    login    = true
    always   = true
    settings = ["host", "port"]
    evidence = "website/docs/index.html.markdown"
  }

  names "database" {
    types    = ["postgresql_database"]
    evidence = "the argument on each type's page of the provider's docs"
  }

  names "schema" {
    types    = ["postgresql_schema"]
    evidence = "the argument on each type's page of the provider's docs"
  }

  names "owner" {
    types    = ["postgresql_role"]
    evidence = "the argument on each type's page of the provider's docs"
  }

  names "role" {
    types    = ["postgresql_role"]
    evidence = "the argument on each type's page of the provider's docs"
  }
}

data "postgresql_*" {
  names "database" {
    types    = ["postgresql_database"]
    evidence = "the argument on each type's page of the provider's docs"
  }
}

resource "postgresql_role" {
  object {
    key      = "name"
    evidence = "website/docs/r/postgresql_role.html.markdown"
  }

  names "roles" {
    types    = ["postgresql_role"]
    evidence = "website/docs/r/postgresql_role.html.markdown"
  }
}

resource "postgresql_database" {
  object {
    key      = "name"
    evidence = "website/docs/r/postgresql_database.html.markdown"
  }

  names "template" {
    types    = ["postgresql_database"]
    evidence = "website/docs/r/postgresql_database.html.markdown"
  }
}

resource "postgresql_schema" {
  object {
    key      = "name"
    within   = ["database"]
    evidence = "website/docs/r/postgresql_schema.html.markdown"
  }

  names "policy.role" {
    types    = ["postgresql_role"]
    evidence = "website/docs/r/postgresql_schema.html.markdown"
  }
}

resource "postgresql_grant_role" {
  names "grant_role" {
    types    = ["postgresql_role"]
    evidence = "website/docs/r/postgresql_grant_role.html.markdown"
  }
}

resource "postgresql_extension" {
  object {
    key      = "name"
    evidence = "website/docs/r/postgresql_extension.html.markdown"
  }
}

resource "postgresql_server" {
  object {
    key      = "server_name"
    evidence = "website/docs/r/postgresql_server.html.markdown"
  }

  names "server_owner" {
    types    = ["postgresql_role"]
    evidence = "website/docs/r/postgresql_server.html.markdown"
  }

  names "fdw_name" {
    types    = ["postgresql_extension"]
    evidence = "depends_on in the examples of website/docs/r/postgresql_server.html.markdown"
  }
}

resource "postgresql_user_mapping" {
  names "server_name" {
    types    = ["postgresql_server"]
    evidence = "website/docs/r/postgresql_user_mapping.html.markdown"
  }

  names "user_name" {
    types    = ["postgresql_role"]
    evidence = "website/docs/r/postgresql_user_mapping.html.markdown"
  }
}
