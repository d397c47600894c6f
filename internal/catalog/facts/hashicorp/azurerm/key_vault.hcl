resource "azurerm_key_vault_secret" {
  object {
    key      = "name"
    within   = ["key_vault_id"]
    anywhere = true
    error    = "SecretNotFound"
    evidence = "model-labelled"
  }

  needs "azurerm_key_vault_access_policy" {
    on "key_vault_id" { names = ["azurerm_key_vault"] }
    given "object_id" { holds = "caller" }
    given "secret_permissions" { is = ["*"] }
    error    = "403 Forbidden"
    evidence = "model-labelled"
  }

  needs "azurerm_role_assignment" {
    on "key_vault_id" {
      other = "scope"
      names = ["azurerm_key_vault"]
    }
    given "principal_id" { holds = "caller" }
    given "role_definition_name" { is = ["*Vault*Administrator", "*Secrets*Officer"] }
    error    = "403 Forbidden"
    evidence = "model-labelled"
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
    on "key_vault_id" { names = ["azurerm_key_vault"] }
    given "object_id" { holds = "caller" }
    given "key_permissions" { is = ["*"] }
    error    = "403 Forbidden"
    evidence = "model-labelled"
  }

  needs "azurerm_role_assignment" {
    on "key_vault_id" {
      other = "scope"
      names = ["azurerm_key_vault"]
    }
    given "principal_id" { holds = "caller" }
    given "role_definition_name" { is = ["*Vault*Administrator", "*Crypto*Officer"] }
    error    = "403 Forbidden"
    evidence = "model-labelled"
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
    on "key_vault_id" { names = ["azurerm_key_vault"] }
    given "object_id" { holds = "caller" }
    given "certificate_permissions" { is = ["*"] }
    error    = "403 Forbidden"
    evidence = "model-labelled"
  }

  needs "azurerm_role_assignment" {
    on "key_vault_id" {
      other = "scope"
      names = ["azurerm_key_vault"]
    }
    given "principal_id" { holds = "caller" }
    given "role_definition_name" { is = ["*Vault*Administrator", "*Certificates*Officer"] }
    error    = "403 Forbidden"
    evidence = "model-labelled"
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
