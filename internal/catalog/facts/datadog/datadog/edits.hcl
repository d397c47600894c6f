resource "datadog_team_membership" {
  edits {
    replacing = ["team_id", "user_id"]
    evidence  = "datadog/fwprovider/resource_datadog_team_membership.go"
  }
}
