# Settings that one block owns as a whole.

resource "aws_security_group" "aws_default_security_group" {
  owns "aws_security_group_rule" {
    on "security_group_id" { attribute = "id" }
    given "type" { is = ["ingress"] }
    setting    = "ingress rules"
    argument   = "ingress"
    even_empty = true
    evidence   = "provider docs: aws_security_group and aws_default_security_group"
  }

  owns "aws_vpc_security_group_ingress_rule" {
    on "security_group_id" { attribute = "id" }
    setting    = "ingress rules"
    argument   = "ingress"
    even_empty = true
    evidence   = "provider docs: aws_security_group and aws_default_security_group"
  }

  owns "aws_security_group_rule" {
    on "security_group_id" { attribute = "id" }
    given "type" { is = ["egress"] }
    setting    = "egress rules"
    argument   = "egress"
    even_empty = true
    evidence   = "provider docs: aws_security_group and aws_default_security_group"
  }

  owns "aws_vpc_security_group_egress_rule" {
    on "security_group_id" { attribute = "id" }
    setting    = "egress rules"
    argument   = "egress"
    even_empty = true
    evidence   = "provider docs: aws_security_group and aws_default_security_group"
  }
}

resource "aws_network_acl" "aws_default_network_acl" {
  owns "aws_network_acl_rule" {
    on "network_acl_id" { attribute = "id" }
    given "egress" { is = ["false", ""] }
    setting    = "ingress rules"
    argument   = "ingress"
    even_empty = true
    evidence   = "provider docs: aws_network_acl and aws_default_network_acl"
  }

  owns "aws_network_acl_rule" {
    on "network_acl_id" { attribute = "id" }
    given "egress" { is = ["true"] }
    setting    = "egress rules"
    argument   = "egress"
    even_empty = true
    evidence   = "provider docs: aws_network_acl and aws_default_network_acl"
  }
}

resource "aws_network_acl" {
  owns "aws_network_acl_association" {
    on "network_acl_id" { attribute = "id" }
    unless "subnet_id" { attribute = "subnet_ids" }
    setting  = "subnets"
    argument = "subnet_ids"
    evidence = "provider docs: aws_network_acl_association"
  }
}

resource "aws_route_table" "aws_default_route_table" {
  owns "aws_route" {
    on "route_table_id" { attribute = "id" }
    setting    = "routes"
    argument   = "route"
    even_empty = true
    evidence   = "provider docs: aws_route_table"
  }

  owns "aws_vpn_gateway_route_propagation" {
    on "route_table_id" { attribute = "id" }
    unless "vpn_gateway_id" { attribute = "propagating_vgws" }
    setting  = "propagating gateways"
    argument = "propagating_vgws"
    evidence = "provider docs: aws_vpn_gateway_route_propagation"
  }
}

resource "aws_vpc_endpoint" {
  owns "aws_vpc_endpoint_route_table_association" {
    on "vpc_endpoint_id" { attribute = "id" }
    unless "route_table_id" { attribute = "route_table_ids" }
    setting  = "route tables"
    argument = "route_table_ids"
    evidence = "provider docs: aws_vpc_endpoint"
  }

  owns "aws_vpc_endpoint_subnet_association" {
    on "vpc_endpoint_id" { attribute = "id" }
    unless "subnet_id" { attribute = "subnet_ids" }
    setting  = "subnets"
    argument = "subnet_ids"
    evidence = "provider docs: aws_vpc_endpoint"
  }

  owns "aws_vpc_endpoint_security_group_association" {
    on "vpc_endpoint_id" { attribute = "id" }
    unless "security_group_id" { attribute = "security_group_ids" }
    setting  = "security groups"
    argument = "security_group_ids"
    evidence = "provider docs: aws_vpc_endpoint"
  }
}

resource "aws_ec2_managed_prefix_list" {
  owns "aws_ec2_managed_prefix_list_entry" {
    on "prefix_list_id" { attribute = "id" }
    setting  = "entries"
    argument = "entry"
    evidence = "provider docs: aws_ec2_managed_prefix_list_entry"
  }
}

resource "aws_instance" {
  owns "aws_volume_attachment" {
    on "instance_id" { attribute = "id" }
    setting  = "volumes"
    argument = "ebs_block_device"
    evidence = "provider docs: aws_volume_attachment"
  }

  owns "aws_network_interface_sg_attachment" {
    on "network_interface_id" { attribute = "primary_network_interface_id" }
    unless "security_group_id" { attribute = "vpc_security_group_ids" }
    setting  = "security groups"
    argument = "vpc_security_group_ids"
    evidence = "provider docs: aws_network_interface_sg_attachment"
  }
}

resource "aws_network_interface" {
  owns "aws_network_interface_sg_attachment" {
    on "network_interface_id" { attribute = "id" }
    unless "security_group_id" { attribute = "security_groups" }
    setting  = "security groups"
    argument = "security_groups"
    evidence = "provider docs: aws_network_interface_sg_attachment"
  }
}

resource "aws_nat_gateway" {
  owns "aws_nat_gateway_eip_association" {
    on "nat_gateway_id" { attribute = "id" }
    setting  = "secondary addresses"
    argument = "secondary_allocation_ids"
    evidence = "provider docs: aws_nat_gateway"
  }
}

resource "aws_vpc" "aws_subnet" "aws_security_group" "aws_route_table" "aws_instance" {
  owns "aws_ec2_tag" {
    on "resource_id" { attribute = "id" }
    unless "value" { attribute = "tags" }
    given "provider.ignore_tags.keys" "provider.ignore_tags.key_prefixes" { is = [""] }
    setting    = "tags"
    argument   = "tags"
    even_unset = true
    evidence   = "provider docs: aws_ec2_tag"
  }
}

resource "aws_elb" {
  owns "aws_elb_attachment" {
    on "elb" { attribute = "id" }
    unless "instance" { attribute = "instances" }
    setting  = "instances"
    argument = "instances"
    evidence = "provider docs: aws_elb_attachment"
  }
}

resource "aws_autoscaling_group" {
  owns "aws_autoscaling_attachment" {
    on "autoscaling_group_name" {
      attribute = "name"
      by_name   = true
    }
    unless "lb_target_group_arn" { attribute = "target_group_arns" }
    given "lb_target_group_arn" { is = ["*"] }
    setting  = "target groups"
    argument = "target_group_arns"
    evidence = "provider docs: aws_autoscaling_attachment"
  }

  owns "aws_autoscaling_attachment" {
    on "autoscaling_group_name" {
      attribute = "name"
      by_name   = true
    }
    unless "elb" { attribute = "load_balancers" }
    given "elb" { is = ["*"] }
    setting  = "load balancers"
    argument = "load_balancers"
    evidence = "provider docs: aws_autoscaling_attachment"
  }
}

resource "aws_iam_role" {
  owns "aws_iam_role_policy_attachment" {
    on "role" {
      attribute = "name"
      by_name   = true
    }
    unless "policy_arn" { attribute = "managed_policy_arns" }
    setting    = "managed policies"
    argument   = "managed_policy_arns"
    even_empty = true
    evidence   = "provider docs: aws_iam_role"
  }

  owns "aws_iam_role_policy" {
    on "role" {
      attribute = "name"
      by_name   = true
    }
    setting  = "inline policies"
    argument = "inline_policy"
    evidence = "provider docs: aws_iam_role"
  }
}

resource "aws_iam_role_policy_attachments_exclusive" {
  owns "aws_iam_role_policy_attachment" {
    on "role" {
      attribute = "role_name"
      by_name   = true
    }
    unless "policy_arn" { attribute = "policy_arns" }
    setting  = "managed policies"
    evidence = "provider docs: aws_iam_role_policy_attachments_exclusive"
  }
}

resource "aws_iam_role_policies_exclusive" {
  owns "aws_iam_role_policy" {
    on "role" {
      attribute = "role_name"
      by_name   = true
    }
    unless "name" { attribute = "policy_names" }
    setting  = "inline policies"
    evidence = "provider docs: aws_iam_user_policies_exclusive"
  }
}

resource "aws_iam_user_policy_attachments_exclusive" {
  owns "aws_iam_user_policy_attachment" {
    on "user" {
      attribute = "user_name"
      by_name   = true
    }
    unless "policy_arn" { attribute = "policy_arns" }
    setting  = "managed policies"
    evidence = "provider docs: aws_iam_role_policy_attachments_exclusive"
  }
}

resource "aws_iam_user_policies_exclusive" {
  owns "aws_iam_user_policy" {
    on "user" {
      attribute = "user_name"
      by_name   = true
    }
    unless "name" { attribute = "policy_names" }
    setting  = "inline policies"
    evidence = "provider docs: aws_iam_user_policies_exclusive"
  }
}

resource "aws_iam_group_policy_attachments_exclusive" {
  owns "aws_iam_group_policy_attachment" {
    on "group" {
      attribute = "group_name"
      by_name   = true
    }
    unless "policy_arn" { attribute = "policy_arns" }
    setting  = "managed policies"
    evidence = "provider docs: aws_iam_role_policy_attachments_exclusive"
  }
}

resource "aws_iam_group_policies_exclusive" {
  owns "aws_iam_group_policy" {
    on "group" {
      attribute = "group_name"
      by_name   = true
    }
    unless "name" { attribute = "policy_names" }
    setting  = "inline policies"
    evidence = "provider docs: aws_iam_user_policies_exclusive"
  }
}

resource "aws_iam_policy_attachment" {
  singleton {
    setting  = "attachments"
    per      = ["policy_arn"]
    evidence = "provider docs: aws_iam_policy_attachment"
  }

  owns "aws_iam_role_policy_attachment" {
    on "policy_arn" { attribute = "policy_arn" }
    unless "role" { attribute = "roles" }
    setting  = "attachments"
    evidence = "provider docs: aws_iam_policy_attachment"
  }

  owns "aws_iam_user_policy_attachment" {
    on "policy_arn" { attribute = "policy_arn" }
    unless "user" { attribute = "users" }
    setting  = "attachments"
    evidence = "provider docs: aws_iam_policy_attachment"
  }

  owns "aws_iam_group_policy_attachment" {
    on "policy_arn" { attribute = "policy_arn" }
    unless "group" { attribute = "groups" }
    setting  = "attachments"
    evidence = "provider docs: aws_iam_policy_attachment"
  }
}

resource "aws_iam_group_membership" {
  singleton {
    setting  = "members"
    per      = ["group"]
    by_name  = true
    evidence = "provider docs: aws_iam_group_membership"
  }
}

resource "aws_iam_account_password_policy" {
  singleton {
    setting  = "password policy"
    evidence = "provider docs: aws_iam_account_password_policy"
  }
}

resource "aws_s3_bucket" {
  owns "aws_s3_bucket_policy" {
    on "bucket" {
      attribute = "id"
      by_name   = true
    }
    unless "policy" { attribute = "policy" }
    setting  = "policy"
    argument = "policy"
    evidence = "provider docs: aws_s3_bucket, its deprecated arguments"
  }

  owns "aws_s3_bucket_lifecycle_configuration" {
    on "bucket" {
      attribute = "id"
      by_name   = true
    }
    setting  = "lifecycle rules"
    argument = "lifecycle_rule"
    evidence = "provider docs: aws_s3_bucket, its deprecated arguments"
  }

  owns "aws_s3_bucket_cors_configuration" {
    on "bucket" {
      attribute = "id"
      by_name   = true
    }
    setting  = "CORS rules"
    argument = "cors_rule"
    evidence = "provider docs: aws_s3_bucket, its deprecated arguments"
  }

  owns "aws_s3_bucket_replication_configuration" {
    on "bucket" {
      attribute = "id"
      by_name   = true
    }
    setting  = "replication rules"
    argument = "replication_configuration"
    evidence = "provider docs: aws_s3_bucket, its deprecated arguments"
  }
}

resource "aws_s3_bucket_policy" {
  singleton {
    setting  = "policy"
    per      = ["bucket"]
    by_name  = true
    evidence = "provider docs: aws_s3_bucket_policy"
  }
}

resource "aws_s3_bucket_notification" {
  singleton {
    setting  = "notifications"
    per      = ["bucket"]
    by_name  = true
    evidence = "provider docs: aws_s3_bucket_notification"
  }
}

resource "aws_s3_bucket_lifecycle_configuration" {
  singleton {
    setting  = "lifecycle rules"
    per      = ["bucket"]
    by_name  = true
    evidence = "provider docs: aws_s3_bucket_lifecycle_configuration"
  }
}

resource "aws_s3_bucket_cors_configuration" {
  singleton {
    setting  = "CORS rules"
    per      = ["bucket"]
    by_name  = true
    evidence = "provider docs: aws_s3_bucket_cors_configuration"
  }
}

resource "aws_s3_bucket_replication_configuration" {
  singleton {
    setting  = "replication rules"
    per      = ["bucket"]
    by_name  = true
    evidence = "provider docs: aws_s3_bucket_replication_configuration"
  }
}

resource "aws_s3_bucket_versioning" {
  singleton {
    setting  = "versioning"
    per      = ["bucket"]
    by_name  = true
    evidence = "two such blocks, applied against moto, never reach an empty plan"
  }
}

resource "aws_s3_bucket_server_side_encryption_configuration" {
  singleton {
    setting  = "default encryption"
    per      = ["bucket"]
    by_name  = true
    evidence = "two such blocks, applied against moto, never reach an empty plan"
  }
}

resource "aws_s3_bucket_public_access_block" {
  singleton {
    setting  = "public access settings"
    per      = ["bucket"]
    by_name  = true
    evidence = "two such blocks, applied against moto, never reach an empty plan"
  }
}

resource "aws_s3_bucket_ownership_controls" {
  singleton {
    setting  = "ownership controls"
    per      = ["bucket"]
    by_name  = true
    evidence = "two such blocks, applied against moto, never reach an empty plan"
  }
}

resource "aws_s3_account_public_access_block" {
  singleton {
    setting  = "public access settings"
    per      = ["account_id"]
    evidence = "provider docs: aws_s3_account_public_access_block"
  }
}

resource "aws_s3_access_point" {
  owns "aws_s3control_access_point_policy" {
    on "access_point_arn" { attribute = "arn" }
    setting  = "policy"
    argument = "policy"
    evidence = "provider docs: aws_s3_access_point"
  }
}

resource "aws_sqs_queue_policy" {
  singleton {
    setting  = "policy"
    per      = ["queue_url"]
    evidence = "two such blocks, applied against moto, never reach an empty plan"
  }
}

resource "aws_sqs_queue" {
  owns "aws_sqs_queue_policy" {
    on "queue_url" { attribute = "id" }
    unless "policy" { attribute = "policy" }
    setting  = "policy"
    argument = "policy"
    evidence = "two such blocks, applied against moto, never reach an empty plan"
  }

  owns "aws_sqs_queue_policy" {
    on "queue_url" { attribute = "url" }
    unless "policy" { attribute = "policy" }
    setting  = "policy"
    argument = "policy"
    evidence = "two such blocks, applied against moto, never reach an empty plan"
  }
}

resource "aws_sns_topic_policy" {
  singleton {
    setting  = "policy"
    per      = ["arn"]
    evidence = "two such blocks, applied against moto, never reach an empty plan"
  }
}

resource "aws_sns_topic" {
  owns "aws_sns_topic_policy" {
    on "arn" { attribute = "arn" }
    unless "policy" { attribute = "policy" }
    setting  = "policy"
    argument = "policy"
    evidence = "two such blocks, applied against moto, never reach an empty plan"
  }
}

resource "aws_kms_key_policy" {
  singleton {
    setting  = "policy"
    per      = ["key_id"]
    evidence = "two such blocks, applied against moto, never reach an empty plan"
  }
}

resource "aws_kms_key" {
  owns "aws_kms_key_policy" {
    on "key_id" { attribute = "id" }
    unless "policy" { attribute = "policy" }
    setting  = "policy"
    argument = "policy"
    evidence = "two such blocks, applied against moto, never reach an empty plan"
  }

  owns "aws_kms_key_policy" {
    on "key_id" { attribute = "key_id" }
    unless "policy" { attribute = "policy" }
    setting  = "policy"
    argument = "policy"
    evidence = "two such blocks, applied against moto, never reach an empty plan"
  }
}

resource "aws_ecr_lifecycle_policy" {
  singleton {
    setting  = "lifecycle policy"
    per      = ["repository"]
    by_name  = true
    evidence = "provider docs: aws_ecr_lifecycle_policy"
  }
}

resource "aws_ecr_repository_policy" {
  singleton {
    setting  = "policy"
    per      = ["repository"]
    by_name  = true
    evidence = "provider docs: aws_ecr_repository_policy"
  }
}

resource "aws_ecr_registry_policy" {
  singleton {
    setting  = "registry policy"
    evidence = "provider docs: aws_ecr_registry_policy"
  }
}

resource "aws_glue_resource_policy" {
  singleton {
    setting  = "catalog policy"
    evidence = "provider docs: aws_glue_resource_policy"
  }
}

resource "aws_cloudwatch_event_bus_policy" {
  owns "aws_cloudwatch_event_permission" {
    on "event_bus_name" {
      attribute = "event_bus_name"
      by_name   = true
    }
    setting  = "permissions"
    evidence = "provider docs: aws_cloudwatch_event_bus_policy"
  }
}

resource "aws_route53_zone" {
  owns "aws_route53_zone_association" {
    on "zone_id" { attribute = "id" }
    unless "vpc_id" { attribute = "vpc" }
    setting    = "VPCs"
    argument   = "vpc"
    even_unset = true
    evidence   = "provider docs: aws_route53_zone_association"
  }

  owns "aws_route53_zone_association" {
    on "zone_id" { attribute = "zone_id" }
    unless "vpc_id" { attribute = "vpc" }
    setting    = "VPCs"
    argument   = "vpc"
    even_unset = true
    evidence   = "provider docs: aws_route53_zone_association"
  }
}

resource "aws_dynamodb_table" {
  owns "aws_dynamodb_table_replica" {
    on "global_table_arn" { attribute = "arn" }
    setting    = "replicas"
    argument   = "replica"
    even_unset = true
    evidence   = "provider docs: aws_dynamodb_table_replica"
  }
}

resource "aws_rds_cluster" {
  owns "aws_rds_cluster_role_association" {
    on "db_cluster_identifier" {
      attribute = "id"
      by_name   = true
    }
    unless "role_arn" { attribute = "iam_roles" }
    setting  = "IAM roles"
    argument = "iam_roles"
    evidence = "provider docs: aws_rds_cluster"
  }
}

resource "aws_ssoadmin_permissions_boundary_attachment" {
  singleton {
    setting  = "permissions boundary"
    per      = ["permission_set_arn"]
    evidence = "provider docs: aws_ssoadmin_permissions_boundary_attachment"
  }
}
