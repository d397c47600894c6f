version = 1

engine         = "tofu"
engine_version = "1.9"
exclude        = ["roots/legacy", "**/fixtures"]
schemas        = ["acme-schema.json"]

root "roots/values" {
  engine         = "terraform"
  engine_version = "1.5.7"
  var_files      = ["live.tfvars"]
}

rule "unknown-for-each" {
  severity = "warning"
}

rule "deferred-read" {
  severity = "off"
}

name "acme_member" {
  argument  = "team"
  target    = "acme_team"
  attribute = "name"
}
