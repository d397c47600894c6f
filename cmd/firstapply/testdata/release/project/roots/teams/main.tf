terraform {
  required_providers {
    acme = { source = "acme/acme" }
  }
}

resource "acme_team" "payments" {
  name = "payments"
}

resource "acme_member" "bot" {
  team = "payments"
}
