resource "azurerm_key_vault_secret" {
  object {
    key      = "name"
    within   = ["key_vault_id"]
    anywhere = true
    error    = "SecretNotFound"
    evidence = "model-labelled"
  }

  needs "azurerm_key_vault_access_policy" {
    pattern = "permission"
    on "key_vault_id" { names = ["azurerm_key_vault"] }
    given "object_id" { holds = "caller" }
    given "secret_permissions" { is = ["*"] }
    error    = "403 Forbidden"
    because  = "the provider writes this through the data plane, as the caller"
    evidence = "the examples in the provider's r/key_vault_key; the habit of 6 owners"
  }

  needs "azurerm_role_assignment" {
    pattern = "permission"
    on "key_vault_id" {
      other = "scope"
      names = ["azurerm_key_vault"]
    }
    given "principal_id" { holds = "caller" }
    given "role_definition_name" { is = ["*Vault*Administrator", "*Secrets*Officer"] }
    error    = "403 Forbidden"
    because  = "the provider writes this through the data plane, as the caller"
    evidence = "the example in the provider's r/key_vault_secret; the habit of 5 owners"
  }
}

resource "azurerm_key_vault_key" {
  object {
    key      = "name"
    within   = ["key_vault_id"]
    anywhere = true
    error    = "KeyNotFound"
    evidence = "model-labelled"
  }

  needs "azurerm_key_vault_access_policy" {
    pattern = "permission"
    on "key_vault_id" { names = ["azurerm_key_vault"] }
    given "object_id" { holds = "caller" }
    given "key_permissions" { is = ["*"] }
    error    = "403 Forbidden"
    because  = "the provider writes this through the data plane, as the caller"
    evidence = "the examples in the provider's r/key_vault_key; the habit of 6 owners"
  }

  needs "azurerm_role_assignment" {
    pattern = "permission"
    on "key_vault_id" {
      other = "scope"
      names = ["azurerm_key_vault"]
    }
    given "principal_id" { holds = "caller" }
    given "role_definition_name" { is = ["*Vault*Administrator", "*Crypto*Officer"] }
    error    = "403 Forbidden"
    because  = "the provider writes this through the data plane, as the caller"
    evidence = "the example in the provider's r/key_vault_secret; the habit of 5 owners"
  }
}

resource "azurerm_key_vault_certificate" {
  object {
    key      = "name"
    within   = ["key_vault_id"]
    anywhere = true
    error    = "CertificateNotFound"
    evidence = "model-labelled"
  }

  needs "azurerm_key_vault_access_policy" {
    pattern = "permission"
    on "key_vault_id" { names = ["azurerm_key_vault"] }
    given "object_id" { holds = "caller" }
    given "certificate_permissions" { is = ["*"] }
    error    = "403 Forbidden"
    because  = "the provider writes this through the data plane, as the caller"
    evidence = "the examples in the provider's r/key_vault_key; the habit of 6 owners"
  }

  needs "azurerm_role_assignment" {
    pattern = "permission"
    on "key_vault_id" {
      other = "scope"
      names = ["azurerm_key_vault"]
    }
    given "principal_id" { holds = "caller" }
    given "role_definition_name" { is = ["*Vault*Administrator", "*Certificates*Officer"] }
    error    = "403 Forbidden"
    because  = "the provider writes this through the data plane, as the caller"
    evidence = "the example in the provider's r/key_vault_secret; the habit of 5 owners"
  }
}

data "azurerm_key_vault_access_policy" {
  tolerates { evidence = "model-labelled" }
}

resource "azurerm_key_vault" {
  edits {
    replacing = ["name", "location", "resource_group_name"]
    evidence  = "model-labelled"
  }
}
