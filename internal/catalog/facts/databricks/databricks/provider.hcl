provider {
  connection {
    decisive   = ["host", "token", "azure_workspace_resource_id"]
    offline    = ["data.databricks_aws_*_policy"]
    reads_fail = true
    read_error = "cannot configure default credentials"
    evidence   = "the provider's issue tracker, not a run"
  }
}
