data "vault_aws_access_credentials" {
  short_lived {
    attributes = ["access_key", "secret_key", "security_token"]
    evidence   = "model-labelled"
  }
}

data "vault_azure_access_credentials" {
  short_lived {
    attributes = ["client_secret"]
    evidence   = "model-labelled"
  }
}

data "vault_kubernetes_service_account_token" {
  short_lived {
    attributes = ["service_account_token"]
    evidence   = "model-labelled"
  }
}
