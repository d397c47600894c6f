data "azuread_client_config" {
  caller {
    attributes = ["object_id"]
    evidence   = "model-labelled"
  }
}
