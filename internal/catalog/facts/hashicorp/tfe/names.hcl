resource "tfe_*" {
  scope "host" {
    login    = true
    always   = true
    settings = ["hostname"]
    evidence = "docs/index.md"
  }

  names "organization" {
    types    = ["tfe_organization"]
    evidence = "references in the examples of the provider's docs"
  }
}

resource "tfe_organization" {
  object {
    key      = "name"
    evidence = "docs/resources/organization.md"
  }
}
