# Settings that one block owns as a whole.

resource "azurerm_network_security_group" {
  owns "azurerm_network_security_rule" {
    on "network_security_group_name" { attribute = "name" }
    on "resource_group_name" { attribute = "resource_group_name" }
    setting    = "security rules"
    argument   = "security_rule"
    even_empty = true
    evidence   = "provider docs: azurerm_network_security_group"
  }
}

resource "azurerm_route_table" {
  owns "azurerm_route" {
    on "route_table_name" { attribute = "name" }
    on "resource_group_name" { attribute = "resource_group_name" }
    setting    = "routes"
    argument   = "route"
    even_empty = true
    evidence   = "provider docs: azurerm_route_table"
  }
}

resource "azurerm_virtual_network" {
  owns "azurerm_subnet" {
    on "virtual_network_name" { attribute = "name" }
    on "resource_group_name" { attribute = "resource_group_name" }
    setting    = "subnets"
    argument   = "subnet"
    even_empty = true
    evidence   = "provider docs: azurerm_virtual_network"
  }

  owns "azurerm_virtual_network_dns_servers" {
    on "virtual_network_id" { attribute = "id" }
    unless "dns_servers" { attribute = "dns_servers" }
    setting  = "DNS servers"
    argument = "dns_servers"
    evidence = "provider docs: azurerm_virtual_network"
  }
}

resource "azurerm_key_vault" {
  owns "azurerm_key_vault_access_policy" {
    on "key_vault_id" { attribute = "id" }
    setting    = "access policies"
    argument   = "access_policy"
    even_empty = true
    evidence   = "provider docs: azurerm_key_vault"
  }
}

resource "azurerm_storage_account" {
  owns "azurerm_storage_account_network_rules" {
    on "storage_account_id" { attribute = "id" }
    setting  = "network rules"
    argument = "network_rules"
    evidence = "provider docs: azurerm_storage_account"
  }

  owns "azurerm_storage_account_customer_managed_key" {
    on "storage_account_id" { attribute = "id" }
    setting    = "encryption key"
    argument   = "customer_managed_key"
    even_unset = true
    evidence   = "provider docs: azurerm_storage_account"
  }
}

resource "azurerm_storage_account_network_rules" {
  singleton {
    setting  = "network rules"
    per      = ["storage_account_id"]
    evidence = "provider docs: azurerm_storage_account_network_rules"
  }
}

resource "azurerm_cognitive_account" {
  owns "azurerm_cognitive_account_customer_managed_key" {
    on "cognitive_account_id" { attribute = "id" }
    setting  = "encryption key"
    argument = "customer_managed_key"
    evidence = "provider docs: azurerm_cognitive_account_customer_managed_key"
  }
}

resource "azurerm_linux_web_app" "azurerm_windows_web_app" {
  owns "azurerm_app_service_virtual_network_swift_connection" {
    on "app_service_id" { attribute = "id" }
    unless "subnet_id" { attribute = "virtual_network_subnet_id" }
    setting    = "subnet"
    argument   = "virtual_network_subnet_id"
    even_unset = true
    evidence   = "provider docs: azurerm_linux_web_app and its kin"
  }
}

resource "azurerm_linux_function_app" "azurerm_windows_function_app" {
  owns "azurerm_app_service_virtual_network_swift_connection" {
    on "app_service_id" { attribute = "id" }
    unless "subnet_id" { attribute = "virtual_network_subnet_id" }
    setting    = "subnet"
    argument   = "virtual_network_subnet_id"
    even_unset = true
    evidence   = "provider docs: azurerm_linux_web_app and its kin"
  }
}

resource "azurerm_api_management" {
  owns "azurerm_api_management_custom_domain" {
    on "api_management_id" { attribute = "id" }
    setting  = "custom domains"
    argument = "hostname_configuration"
    evidence = "provider docs: azurerm_api_management_custom_domain"
  }
}

resource "azurerm_api_management_policy" {
  singleton {
    setting  = "policy"
    per      = ["api_management_id"]
    evidence = "provider docs: azurerm_api_management_policy"
  }
}

resource "azurerm_virtual_machine" {
  owns "azurerm_virtual_machine_data_disk_attachment" {
    on "virtual_machine_id" { attribute = "id" }
    setting  = "data disks"
    argument = "storage_data_disk"
    evidence = "provider docs: azurerm_virtual_machine"
  }
}

resource "azurerm_linux_virtual_machine" "azurerm_windows_virtual_machine" {
  owns "azurerm_virtual_machine_gallery_application_assignment" {
    on "virtual_machine_id" { attribute = "id" }
    setting    = "gallery applications"
    argument   = "gallery_application"
    even_unset = true
    evidence   = "provider docs: azurerm_linux_virtual_machine"
  }
}

resource "azurerm_ip_group" {
  owns "azurerm_ip_group_cidr" {
    on "ip_group_id" { attribute = "id" }
    unless "cidr" { attribute = "cidrs" }
    setting    = "address ranges"
    argument   = "cidrs"
    even_unset = true
    evidence   = "provider docs: azurerm_ip_group"
  }
}

resource "azurerm_virtual_hub_route_table" {
  owns "azurerm_virtual_hub_route_table_route" {
    on "route_table_id" { attribute = "id" }
    setting  = "routes"
    argument = "route"
    evidence = "provider docs: azurerm_virtual_hub_route_table"
  }
}

resource "azurerm_automation_runbook" {
  owns "azurerm_automation_job_schedule" {
    on "runbook_name" { attribute = "name" }
    on "automation_account_name" { attribute = "automation_account_name" }
    on "resource_group_name" { attribute = "resource_group_name" }
    setting  = "job schedules"
    argument = "job_schedule"
    evidence = "provider docs: azurerm_automation_runbook"
  }
}

resource "azurerm_iothub" {
  owns "azurerm_iothub_route" {
    on "iothub_name" { attribute = "name" }
    on "resource_group_name" { attribute = "resource_group_name" }
    setting  = "routes"
    argument = "route"
    evidence = "provider docs: azurerm_iothub"
  }

  owns "azurerm_iothub_enrichment" {
    on "iothub_name" { attribute = "name" }
    on "resource_group_name" { attribute = "resource_group_name" }
    setting  = "enrichments"
    argument = "enrichment"
    evidence = "provider docs: azurerm_iothub"
  }

  owns "azurerm_iothub_fallback_route" {
    on "iothub_name" { attribute = "name" }
    on "resource_group_name" { attribute = "resource_group_name" }
    setting  = "fallback route"
    argument = "fallback_route"
    evidence = "provider docs: azurerm_iothub"
  }

  owns "azurerm_iothub_file_upload" {
    on "iothub_id" { attribute = "id" }
    setting  = "file upload"
    argument = "file_upload"
    evidence = "provider docs: azurerm_iothub"
  }

  owns "azurerm_iothub_endpoint_eventhub" "azurerm_iothub_endpoint_servicebus_queue" {
    on "iothub_id" { attribute = "id" }
    setting  = "endpoints"
    argument = "endpoint"
    evidence = "provider docs: azurerm_iothub"
  }

  owns "azurerm_iothub_endpoint_servicebus_topic" {
    on "iothub_id" { attribute = "id" }
    setting  = "endpoints"
    argument = "endpoint"
    evidence = "provider docs: azurerm_iothub"
  }

  owns "azurerm_iothub_endpoint_storage_container" "azurerm_iothub_endpoint_cosmosdb_account" {
    on "iothub_id" { attribute = "id" }
    setting  = "endpoints"
    argument = "endpoint"
    evidence = "provider docs: azurerm_iothub"
  }
}
