resource "flux_bootstrap_git" {
  edits {
    replacing = ["namespace", "secret_name"]
    evidence  = "internal/provider/resource_bootstrap_git.go"
  }
}
