resource "azapi_resource" {
  plan {
    unknown  = ["output"]
    evidence = "ModifyPlan in internal/services/azapi_resource.go"
  }
}
