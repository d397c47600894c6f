# These share a name with a resource, but do not look for what it creates.

data "aws_kms_ciphertext" "aws_lambda_invocation" "aws_route" {
  unpaired { evidence = "model-labelled" }
}

data "aws_identitystore_*" "aws_connect_*" "aws_lakeformation_permissions" {
  unpaired { evidence = "model-labelled" }
}

data "aws_servicequotas_*" "aws_glue_data_catalog_encryption_settings" "aws_vpc_ipam_preview_next_cidr" {
  unpaired { evidence = "model-labelled" }
}

data "aws_route53_resolver_firewall_config" "aws_devopsguru_*" "aws_ssmcontacts_plan" {
  unpaired { evidence = "model-labelled" }
}

data "aws_vpclattice_*_policy" "aws_lambda_layer_version" "aws_batch_job_definition" {
  unpaired { evidence = "model-labelled" }
}
