resource "azurerm_app_service" "azurerm_function_app" "azurerm_postgresql_server" "azurerm_hpc_cache" {
  object {
    key      = "name"
    within   = ["resource_group_name"]
    evidence = "model-labelled"
  }
}

resource "azurerm_app_service_slot" {
  object {
    key      = "name"
    within   = ["resource_group_name", "app_service_name"]
    evidence = "model-labelled"
  }
}

resource "azurerm_app_service_active_slot" {
  names "app_service_slot_name" {
    types    = ["azurerm_app_service_slot"]
    evidence = "model-labelled"
  }
}

resource "azurerm_app_service_active_slot" "azurerm_app_service_custom_hostname_binding" {
  names "app_service_name" {
    types    = ["azurerm_app_service"]
    evidence = "model-labelled"
  }
}

resource "azurerm_app_service_hybrid_connection" "azurerm_app_service_public_certificate" "azurerm_app_service_slot" {
  names "app_service_name" {
    types    = ["azurerm_app_service"]
    evidence = "model-labelled"
  }
}

resource "azurerm_function_app_slot" {
  names "function_app_name" {
    types    = ["azurerm_function_app"]
    evidence = "model-labelled"
  }
}

data "azurerm_function_app_host_keys" {
  names "name" {
    types    = ["azurerm_linux_function_app", "azurerm_windows_function_app"]
    evidence = "model-labelled"
  }
}
