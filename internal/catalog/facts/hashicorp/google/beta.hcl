resource "google_project_service_identity" {
  plan {
    unknown  = ["email", "member"]
    evidence = "google-beta/services/resourcemanager/resource_project_service_identity.go plans only the project"
  }
}
