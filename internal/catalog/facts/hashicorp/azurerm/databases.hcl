resource "azurerm_cosmosdb_gremlin_database" {
  object {
    key      = "name"
    within   = ["resource_group_name", "account_name"]
    evidence = "model-labelled"
  }
}

resource "azurerm_cosmosdb_*" {
  names "account_name" {
    types    = ["azurerm_cosmosdb_account"]
    evidence = "model-labelled"
  }
}

resource "azurerm_cosmosdb_gremlin_graph" {
  names "database_name" {
    types    = ["azurerm_cosmosdb_gremlin_database"]
    evidence = "model-labelled"
  }
}

resource "azurerm_postgresql_active_directory_administrator" "azurerm_postgresql_configuration" {
  names "server_name" {
    types    = ["azurerm_postgresql_server"]
    evidence = "model-labelled"
  }
}

resource "azurerm_postgresql_database" "azurerm_postgresql_firewall_rule" "azurerm_postgresql_virtual_network_rule" {
  names "server_name" {
    types    = ["azurerm_postgresql_server"]
    evidence = "model-labelled"
  }
}

resource "azurerm_postgresql_flexible_server" {
  plan {
    supplied = ["storage_tier"]
    evidence = "the provider's source"
  }

  edits {
    replacing = ["name", "location", "resource_group_name"]
    evidence  = "model-labelled"
  }
}

resource "azurerm_mysql_flexible_server" {
  edits {
    replacing = ["name", "location", "resource_group_name"]
    evidence  = "model-labelled"
  }
}
