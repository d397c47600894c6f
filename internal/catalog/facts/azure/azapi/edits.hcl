resource "azapi_resource" {
  edits {
    replacing = ["name", "parent_id"]
    evidence  = "internal/services/azapi_resource.go"
  }
}

resource "azapi_update_resource" {
  edits {
    replacing = ["name", "parent_id", "resource_id"]
    evidence  = "internal/services/azapi_update_resource.go"
  }
}

resource "azapi_resource_action" {
  edits {
    replacing = ["resource_id", "action"]
    evidence  = "internal/services/azapi_resource_action_resource.go"
  }
}
