resource "azurerm_storage_account" {
  object {
    key      = "name"
    anywhere = true
    spelling "/subscriptions/{subscription}/resourceGroups/{resource_group_name}/providers/Microsoft.Storage/storageAccounts/{name}" {
      attribute = "id"
    }
    evidence = "model-labelled"
  }
}

resource "azurerm_storage_container" {
  object {
    key      = "name"
    within   = ["storage_account_id"]
    anywhere = true
    spelling "{storage_account_id...}/blobServices/default/containers/{name}" { attribute = "id" }
    error    = "ContainerNotFound"
    evidence = "model-labelled"
  }
}

resource "azurerm_storage_share" {
  object {
    key      = "name"
    within   = ["storage_account_id"]
    anywhere = true
    error    = "ShareNotFound"
    evidence = "model-labelled"
  }
}

resource "azurerm_storage_queue" "azurerm_storage_table" {
  object {
    key      = "name"
    within   = ["storage_account_name"]
    anywhere = true
    evidence = "model-labelled"
  }
}

resource "azurerm_storage_blob" {
  names "storage_container_name" {
    types    = ["azurerm_storage_container"]
    evidence = "model-labelled"
  }

  files {
    paths    = ["source"]
    evidence = "model-labelled"
  }
}
