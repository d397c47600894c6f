# What goes wrong when an object is replaced.

resource "azurerm_public_ip" {
  replaced {
    by       = ["sku", "zones"]
    evidence = "provider docs: azurerm_public_ip and azurerm_firewall"
  }

  held_by "azurerm_network_interface" "azurerm_firewall" {
    evidence = "provider docs: azurerm_public_ip and azurerm_firewall"
  }
}

resource "azurerm_*" {
  unique_name "name" {
    within   = ["*_name", "*_id", "scope"]
    error    = "already exists - to be managed via Terraform"
    evidence = "provider source: a create first looks for the id, and returns ImportAsExistsError"
  }
}
