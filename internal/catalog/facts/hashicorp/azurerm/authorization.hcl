resource "azurerm_resource_group" {
  object {
    key = "name"
    spelling "/subscriptions/{subscription}/resourceGroups/{name}" { attribute = "id" }
    error    = "ResourceGroupNotFound"
    evidence = "model-labelled"
  }

  edits {
    replacing = ["name", "location"]
    evidence  = "model-labelled"
  }
}

resource "azurerm_role_definition" {
  object {
    key      = "name"
    error    = "could not find role"
    evidence = "model-labelled"
  }
}

resource "azurerm_management_group" {
  object {
    key      = "name"
    anywhere = true
    spelling "/providers/Microsoft.Management/managementGroups/{name}" { attribute = "id" }
    evidence = "model-labelled"
  }
}

resource "azurerm_role_assignment" "azurerm_management_lock" {
  names "scope" {
    types = [
      "azurerm_resource_group", "azurerm_storage_account", "azurerm_storage_container", "azurerm_key_vault",
      "azurerm_container_registry", "azurerm_virtual_network", "azurerm_subnet", "azurerm_kubernetes_cluster",
      "azurerm_private_dns_zone", "azurerm_dns_zone",
    ]
    evidence = "model-labelled"
  }
}

resource "azurerm_role_assignment" {
  names "role_definition_name" {
    types    = ["azurerm_role_definition"]
    evidence = "model-labelled"
  }
}

data "azurerm_role_definition" {
  unpaired { evidence = "model-labelled" }

  names "name" {
    types    = ["azurerm_role_definition"]
    evidence = "model-labelled"
  }
}

data "azurerm_client_config" {
  caller {
    attributes = ["object_id"]
    evidence   = "model-labelled"
  }
}
