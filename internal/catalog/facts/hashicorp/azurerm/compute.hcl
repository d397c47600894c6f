resource "azurerm_batch_certificate" {
  names "account_name" {
    types    = ["azurerm_batch_account"]
    evidence = "model-labelled"
  }
}

resource "azurerm_shared_image_version" {
  names "gallery_name" {
    types    = ["azurerm_shared_image_gallery"]
    evidence = "model-labelled"
  }

  names "image_name" {
    types    = ["azurerm_shared_image"]
    evidence = "model-labelled"
  }
}

data "azurerm_virtual_machine" {
  names "name" {
    types    = ["azurerm_linux_virtual_machine", "azurerm_windows_virtual_machine"]
    evidence = "model-labelled"
  }
}
