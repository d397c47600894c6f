resource "azurerm_kubernetes_cluster" {
  ignores {
    arguments = ["node_resource_group"]
    evidence  = "model-labelled"
  }

  edits {
    replacing = [
      "name", "location", "resource_group_name", "dns_prefix", "private_cluster_enabled", "node_resource_group",
    ]
    evidence = "model-labelled"
  }
}

data "azurerm_kubernetes_cluster_node_pool" {
  names "kubernetes_cluster_name" {
    types    = ["azurerm_kubernetes_cluster"]
    evidence = "model-labelled"
  }
}

data "azurerm_kubernetes_cluster" {
  plan {
    never_empty = ["kube_config", "agent_pool_profile"]
    evidence    = "model-labelled"
  }
}
