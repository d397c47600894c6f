# A cluster creates the resource group of its nodes, which must not exist before.

data "azurerm_resource_group" {
  needs "azurerm_kubernetes_cluster" {
    on "name" { other = "node_resource_group" }
    because  = "the cluster creates the resource group of its nodes"
    error    = "ResourceGroupNotFound"
    evidence = "the provider's r/kubernetes_cluster, on node_resource_group"
  }

  needs "azurerm_kubernetes_cluster" {
    quoted_in "name" { as = "MC_{resource_group_name}_{name}_{location}" }
    given "node_resource_group" { is = [""] }
    because  = "the cluster creates the resource group of its nodes"
    error    = "ResourceGroupNotFound"
    evidence = "the provider's r/kubernetes_cluster, on node_resource_group; the default name as public code spells it"
  }
}

data "azurerm_*" {
  needs "azurerm_kubernetes_cluster" {
    on "resource_group_name" { other = "node_resource_group" }
    because  = "the cluster creates the resource group of its nodes"
    error    = "ResourceGroupNotFound"
    evidence = "the provider's r/kubernetes_cluster, on node_resource_group"
  }

  needs "azurerm_kubernetes_cluster" {
    quoted_in "resource_group_name" { as = "MC_{resource_group_name}_{name}_{location}" }
    given "node_resource_group" { is = [""] }
    because  = "the cluster creates the resource group of its nodes"
    error    = "ResourceGroupNotFound"
    evidence = "the provider's r/kubernetes_cluster, on node_resource_group; the default name as public code spells it"
  }
}

resource "azurerm_*" {
  needs "azurerm_kubernetes_cluster" {
    on "resource_group_name" { other = "node_resource_group" }
    because  = "the cluster creates the resource group of its nodes"
    error    = "ResourceGroupNotFound"
    evidence = "the provider's r/kubernetes_cluster, on node_resource_group"
  }

  needs "azurerm_kubernetes_cluster" {
    quoted_in "resource_group_name" { as = "MC_{resource_group_name}_{name}_{location}" }
    given "node_resource_group" { is = [""] }
    because  = "the cluster creates the resource group of its nodes"
    error    = "ResourceGroupNotFound"
    evidence = "the provider's r/kubernetes_cluster, on node_resource_group; the default name as public code spells it"
  }
}
