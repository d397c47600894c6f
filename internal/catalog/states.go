package catalog

// The types through which one root reads another's state, as their pages in the providers' docs describe them.
const (
	// RemoteStateType has `backend`, `config`, `workspace` and `defaults`, and gives `outputs`.
	RemoteStateType = "terraform_remote_state"
	// HostedOutputsType has `organization` and `workspace`, and gives `values` and `nonsensitive_values`.
	HostedOutputsType = "tfe_outputs"
	// HostedWorkspaceType has `name` and `working_directory`.
	HostedWorkspaceType = "tfe_workspace"
)

// StateStoreType returns the resource type that creates the bucket or the account of a backend, or "".
func StateStoreType(backend string) string {
	switch backend {
	case "s3":
		return "aws_s3_bucket"
	case "gcs":
		return "google_storage_bucket"
	case "azurerm":
		return "azurerm_storage_account"
	}
	return ""
}
