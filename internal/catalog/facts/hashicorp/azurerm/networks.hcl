# What a network must have before a service can use it, and what it refuses while it is busy.

resource "azurerm_postgresql_flexible_server" "azurerm_mysql_flexible_server" {
  needs "azurerm_private_dns_zone_virtual_network_link" {
    pattern = "completion"
    on "private_dns_zone_id" {
      other = "private_dns_zone_name"
      names = ["azurerm_private_dns_zone"]
    }
    because  = "the server is refused unless its zone is linked to the network"
    error    = "VirtualNetworkNotLinkedToPrivateDnsZone"
    evidence = "the example in the provider's r/postgresql_flexible_server; the habit of 8 owners"
  }
}

resource "azurerm_kubernetes_cluster" {
  needs "azurerm_subnet_route_table_association" {
    pattern = "way_out"
    when "network_profile.outbound_type" { is = ["userDefinedRouting"] }
    on "default_node_pool.vnet_subnet_id" {
      other = "subnet_id"
      names = ["azurerm_subnet"]
    }
    because  = "with user-defined routing, AKS checks the subnet's route table"
    error    = "ExistingRouteTableNotAssociatedWithSubnet"
    evidence = "the provider's r/kubernetes_cluster, on vnet_subnet_id; the habit of 2 owners"
  }
}

resource "azurerm_mssql_managed_instance" {
  needs "azurerm_subnet_network_security_group_association" {
    pattern = "completion"
    on "subnet_id" { names = ["azurerm_subnet"] }
    because  = "the subnet of a managed instance must have a security group"
    error    = "VnetSubnetIsNotCompliant: the subnet lacks a security group"
    evidence = "the example in the provider's r/mssql_managed_instance"
  }

  needs "azurerm_subnet_route_table_association" {
    pattern = "completion"
    on "subnet_id" { names = ["azurerm_subnet"] }
    because  = "the subnet of a managed instance must have a route table"
    error    = "VnetSubnetIsNotCompliant: the subnet lacks a route table"
    evidence = "the example in the provider's r/mssql_managed_instance"
  }
}

resource "azurerm_active_directory_domain_service" {
  needs "azurerm_subnet_network_security_group_association" {
    pattern = "way_out"
    on "initial_replica_set.subnet_id" {
      other = "subnet_id"
      names = ["azurerm_subnet"]
    }
    because  = "the service is managed through the ports that this group opens"
    error    = "the domain controllers cannot be reached"
    evidence = "the example in the provider's r/active_directory_domain_service"
  }
}

resource "azurerm_api_management" {
  needs "azurerm_subnet_network_security_group_association" {
    pattern = "completion"
    on "virtual_network_configuration.subnet_id" {
      other = "subnet_id"
      names = ["azurerm_subnet"]
    }
    because  = "the service is refused in a subnet without a security group"
    error    = "NetworkSecurityGroupNotFound"
    evidence = "the provider's api_management_resource_test.go"
  }
}

resource "azurerm_subnet_network_security_group_association" {
  needs "azurerm_network_security_rule" {
    pattern = "completion"
    every   = true
    via "azurerm_subnet" {
      on "subnet_id" {
        other = "id"
        names = ["azurerm_subnet"]
      }
      given "name" { is = ["AzureBastionSubnet"] }
    }
    via "azurerm_subnet_network_security_group_association" {
      on "id" { other = "subnet_id" }
    }
    on "network_security_group_id" {
      other = "network_security_group_name"
      names = ["azurerm_network_security_group"]
    }
    given "access" { is = ["Allow"] }
    because  = "a Bastion subnet refuses a group that lacks the rules it needs"
    error    = "NetworkSecurityGroupNotCompliantForAzureBastionSubnet"
    evidence = "the habit of 3 owners"
  }
}

resource "azurerm_storage_data_lake_gen2_filesystem" "azurerm_storage_share" {
  needs "azurerm_private_endpoint" {
    pattern = "way_out"
    via "azurerm_storage_account" {
      on "storage_account_id" {
        other = "id"
        names = ["azurerm_storage_account"]
      }
      given "public_network_access_enabled" { is = ["false"] }
    }
    on "id" { other = "private_service_connection.private_connection_resource_id" }
    because  = "with public access off, the provider reaches it only through this endpoint"
    error    = "403 AuthorizationFailure"
    evidence = "the habit of 3 owners, with azurerm_storage_container"
  }
}

resource "azurerm_storage_container" {
  needs "azurerm_private_endpoint" {
    pattern = "way_out"
    via "azurerm_storage_account" {
      on "storage_account_name" { other = "name" }
      given "public_network_access_enabled" { is = ["false"] }
    }
    on "id" { other = "private_service_connection.private_connection_resource_id" }
    because  = "with public access off, the provider reaches it only through this endpoint"
    error    = "403 AuthorizationFailure"
    evidence = "the habit of 3 owners"
  }
}

resource "azurerm_key_vault_secret" "azurerm_key_vault_key" "azurerm_key_vault_certificate" {
  needs "azurerm_private_endpoint" {
    pattern = "way_out"
    via "azurerm_key_vault" {
      on "key_vault_id" {
        other = "id"
        names = ["azurerm_key_vault"]
      }
      given "public_network_access_enabled" { is = ["false"] }
    }
    on "id" { other = "private_service_connection.private_connection_resource_id" }
    because  = "with public access off, the provider reaches it only through this endpoint"
    error    = "403 ForbiddenByConnection"
    evidence = "the habit of 2 owners, and of 3 with storage accounts"
  }
}

resource "azurerm_synapse_linked_service" "azurerm_synapse_managed_private_endpoint" "azurerm_synapse_role_assignment" {
  needs "azurerm_synapse_firewall_rule" {
    pattern = "way_out"
    on "synapse_workspace_id" {}
    because  = "the provider reaches the workspace only once a rule admits it"
    error    = "ClientIpAddressNotAuthorized"
    evidence = "the example in the provider's r/synapse_linked_service"
  }
}

resource "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
  needs "azurerm_lb_rule" {
    pattern = "completion"
    on "health_probe_id" { other = "probe_id" }
    because  = "a probe counts only once a rule uses it"
    error    = "CannotUseInactiveHealthProbe"
    evidence = "the example in the provider's r/maintenance_assignment_virtual_machine_scale_set"
  }
}

resource "azurerm_private_endpoint" {
  needs "azurerm_subnet_network_security_group_association" "azurerm_subnet_route_table_association" "azurerm_subnet_nat_gateway_association" {
    pattern = "busy_parent"
    before  = "4.41.0"
    on "subnet_id" { names = ["azurerm_subnet"] }
    because  = "a subnet takes no endpoint while it is being updated"
    error    = "ReferencedResourceNotProvisioned"
    evidence = "hashicorp/terraform-provider-azurerm#30197; #28112 added the retry"
  }
}

resource "azurerm_virtual_machine_extension" {
  needs "azurerm_virtual_machine_extension" {
    pattern  = "busy_parent"
    unlikely = true
    on "virtual_machine_id" {}
    because  = "a machine installs one extension at a time, and the provider takes no lock"
    error    = "Conflict: another operation is in progress"
    evidence = "the habit of 3 owners"
  }
}

resource "azurerm_linux_virtual_machine" "azurerm_windows_virtual_machine" "azurerm_virtual_machine" {
  needs "azurerm_network_interface_backend_address_pool_association" {
    every = true
    on "network_interface_ids" { other = "network_interface_id" }
    because    = "an interface cannot leave its pool while its machine is being deleted"
    on_destroy = "Operation 'startTenantUpdate' is not allowed on VM since the VM is marked for deletion"
    evidence   = "hashicorp/terraform-provider-azurerm#4330, #9412 and #20057"
  }
}

resource "azurerm_virtual_hub_bgp_connection" {
  needs "azurerm_virtual_hub_ip" {
    pattern = "completion"
    on "virtual_hub_id" {}
    because  = "a route server peers only once it has its address"
    error    = "the hub has no IP configuration"
    evidence = "the example in the provider's r/virtual_hub_bgp_connection"
  }
}

resource "azurerm_virtual_hub_security_partner_provider" {
  needs "azurerm_vpn_gateway" {
    pattern = "completion"
    on "virtual_hub_id" {}
    because  = "the partner connects through the hub's gateway"
    error    = "the hub has no VPN gateway"
    evidence = "the example in the provider's r/virtual_hub_security_partner_provider"
  }
}
