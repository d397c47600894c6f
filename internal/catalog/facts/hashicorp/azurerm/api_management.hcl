resource "azurerm_api_management_product" {
  object {
    key      = "product_id"
    within   = ["resource_group_name", "api_management_name"]
    evidence = "model-labelled"
  }
}

resource "azurerm_api_management_*" {
  names "api_management_name" {
    types    = ["azurerm_api_management"]
    evidence = "model-labelled"
  }
}

resource "azurerm_api_management_api_operation_policy" "azurerm_api_management_api_policy" {
  names "api_name" {
    types    = ["azurerm_api_management_api"]
    evidence = "model-labelled"
  }
}

resource "azurerm_api_management_api_schema" {
  names "api_name" {
    types    = ["azurerm_api_management_api"]
    evidence = "model-labelled"
  }
}

resource "azurerm_api_management_group_user" {
  names "group_name" {
    types    = ["azurerm_api_management_group"]
    evidence = "model-labelled"
  }
}

resource "azurerm_api_management_product_api" "azurerm_api_management_product_group" {
  names "product_id" {
    types    = ["azurerm_api_management_product"]
    evidence = "model-labelled"
  }
}

resource "azurerm_api_management_product_policy" {
  names "product_id" {
    types    = ["azurerm_api_management_product"]
    evidence = "model-labelled"
  }
}

resource "azurerm_api_management_product_api" {
  names "api_name" {
    types    = ["azurerm_api_management_api"]
    evidence = "model-labelled"
  }
}

resource "azurerm_api_management_product_group" {
  names "group_name" {
    types    = ["azurerm_api_management_group"]
    evidence = "model-labelled"
  }
}
