resource "mysql_*" {
  scope "server" {
    login    = true
    always   = true
    settings = ["endpoint"]
    evidence = "website/docs/index.html.markdown"
  }

  names "roles" {
    types    = ["mysql_role"]
    evidence = "references in the examples of the provider's docs"
  }
}

resource "mysql_user" {
  object {
    key      = "user"
    within   = ["host"]
    defaults = { "host" = "localhost" }
    evidence = "website/docs/r/user.html.markdown"
  }
}

resource "mysql_role" {
  object {
    key      = "name"
    evidence = "website/docs/r/role.html.markdown"
  }
}

resource "mysql_grant" "mysql_default_roles" "mysql_user_password" {
  names "user" {
    types    = ["mysql_user"]
    evidence = "references in the examples of the provider's docs"
  }
}

resource "mysql_grant" {
  names "role" {
    types    = ["mysql_role"]
    evidence = "website/docs/r/grant.html.markdown"
  }
}
