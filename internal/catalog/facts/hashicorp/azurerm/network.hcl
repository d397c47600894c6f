resource "azurerm_subnet" {
  object {
    key    = "name"
    within = ["resource_group_name", "virtual_network_name"]
    spelling "/subscriptions/{subscription}/resourceGroups/{resource_group_name}/providers/Microsoft.Network/virtualNetworks/{virtual_network_name}/subnets/{name}" {
      attribute = "id"
    }
    spelling "{virtual_network_name}/subnets/{name}" { attribute = "id" }
    evidence = "model-labelled"
  }
}

resource "azurerm_dns_*_record" {
  names "zone_name" {
    types    = ["azurerm_dns_zone"]
    evidence = "model-labelled"
  }
}

resource "azurerm_private_dns_*_record" {
  names "zone_name" {
    types    = ["azurerm_private_dns_zone"]
    evidence = "model-labelled"
  }
}

resource "azurerm_private_endpoint" {
  names "private_dns_zone_group.private_dns_zone_ids" {
    types    = ["azurerm_private_dns_zone"]
    evidence = "model-labelled"
  }
}

resource "azurerm_network_packet_capture" {
  names "network_watcher_name" {
    types    = ["azurerm_network_watcher"]
    evidence = "model-labelled"
  }
}

resource "azurerm_private_dns_zone_virtual_network_link" {
  names "private_dns_zone_name" {
    types    = ["azurerm_private_dns_zone"]
    evidence = "model-labelled"
  }
}

data "azurerm_virtual_network" {
  plan {
    never_empty = ["address_space"]
    evidence    = "model-labelled"
  }
}

data "azurerm_subnet" {
  plan {
    never_empty = ["address_prefixes"]
    evidence    = "model-labelled"
  }
}

resource "azurerm_virtual_network" {
  edits {
    replacing = ["name", "location", "resource_group_name"]
    evidence  = "model-labelled"
  }
}

# In virtual_network_peering_resource.go, the retry for this error stopped working between 3.0.0 and 3.50.0,
# and 5.0.0 takes the lock of the subnets.
resource "azurerm_virtual_network_peering" {
  needs "azurerm_subnet" {
    pattern = "busy_parent"
    since   = "3.1.0"
    before  = "5.0.0"
    on "resource_group_name" {}
    on "virtual_network_name" {}
    because  = "a network refuses a peering while a subnet is being added"
    error    = "ReferencedResourceNotProvisioned"
    evidence = "hashicorp/terraform-provider-azurerm#2605; on 4.x, Azure-Terraform/terraform-azurerm-virtual-network#79"
  }

  needs "azurerm_subnet" {
    pattern = "busy_parent"
    since   = "3.1.0"
    before  = "5.0.0"
    via "azurerm_virtual_network" {
      on "remote_virtual_network_id" {
        other = "id"
        names = ["azurerm_virtual_network"]
      }
    }
    on "resource_group_name" {}
    on "name" { other = "virtual_network_name" }
    because  = "the remote network refuses a peering while a subnet is being added"
    error    = "ReferencedResourceNotProvisioned"
    evidence = "Azure-Samples/azuresandbox#267; databricks/terraform-databricks-sra#253"
  }
}
