resource "google_project_service_identity" {
  plan {
    unknown  = ["email", "member"]
    evidence = "google-beta/services/resourcemanager/resource_project_service_identity.go plans only the project"
  }

  ignores {
    arguments = ["service"]
    evidence  = "terraform-google-modules/terraform-google-project-factory makes identities beside their APIs, in no order"
  }
}
