provider {
  connection {
    ignored = [
      "default_tags", "ignore_tags", "tag_policy_compliance", "max_retries", "retry_mode", "user_agent",
      "allowed_account_ids", "forbidden_account_ids", "assume_role.session_name", "assume_role.duration",
      "assume_role_with_web_identity.session_name",
    ]
    offline = [
      "data.aws_arn", "data.aws_default_tags", "data.aws_ecr_lifecycle_policy_document",
      "data.aws_iam_policy_document", "data.aws_partition", "data.aws_service_principal",
    ]
    effect = "the plan takes it as unset, and falls back on the caller's own credentials and defaults"
    effects = {
      region      = "the plan stops with `invalid AWS Region` unless the environment names a region, and the apply stops with `inconsistent final plan` if it names another"
      assume_role = "the plan runs without the role, so it reads and refreshes in the caller's own account"
    }
    evidence = "model-labelled"
  }
}
