# Services that use a role as soon as they get it. `mentions` picks the grants that they use then.

resource "aws_iam_role_policy" "aws_iam_role_policy_attachment" {
  plays "role_grant" {
    argument = "role"
    names    = ["aws_iam_role"]
    evidence = "provider docs"
  }
}

resource "aws_iam_policy_attachment" {
  plays "role_grant" {
    argument = "roles"
    names    = ["aws_iam_role"]
    evidence = "provider docs, r/iam_policy_attachment"
  }
}

resource "aws_iam_role_policy_attachments_exclusive" {
  plays "role_grant" {
    argument = "role_name"
    names    = ["aws_iam_role"]
    evidence = "provider docs, r/iam_role_policy_attachments_exclusive"
  }
}

resource "aws_iam_role" {
  plays "role_grant" {
    argument = "arn"
    names    = ["aws_iam_role"]
    given "managed_policy_arns" "inline_policy.policy" { is = ["*"] }
    evidence = "provider docs, r/iam_role"
  }
}

resource "aws_iam_policy" {
  policy { evidence = "provider docs, r/iam_policy" }
}

resource "aws_eks_cluster" {
  needs "@role_grant" {
    pattern = "grant"
    on "role_arn" {}
    every = true
    mentions = [
      "AmazonEKSClusterPolicy", "AmazonEKSComputePolicy", "AmazonEKSBlockStoragePolicy",
      "AmazonEKSLoadBalancingPolicy", "AmazonEKSNetworkingPolicy",
    ]
    because    = "EKS uses this role to make and remove the security groups and network interfaces of the cluster"
    error      = "The provided role doesn't have the Amazon EKS Managed Policies associated with it"
    on_destroy = "DependencyViolation"
    evidence   = "provider docs, r/eks_cluster; pairs.tsv (17 owners); aws.creates.tsv"
  }
}

resource "aws_eks_node_group" {
  needs "@role_grant" {
    pattern = "grant"
    on "node_role_arn" {}
    every      = true
    mentions   = ["AmazonEKSWorkerNode", "AmazonEKS_CNI_Policy", "AmazonEC2ContainerRegistry"]
    because    = "nodes use this role to join the cluster, and to release their network interfaces when they leave"
    error      = "NodeCreationFailure"
    on_destroy = "DependencyViolation"
    evidence   = "provider docs, r/eks_node_group; pairs.tsv (13 owners); hashicorp/terraform-provider-aws#20405"
  }
}

resource "aws_eks_addon" {
  needs "@role_grant" {
    pattern = "grant"
    on "service_account_role_arn" {}
    because  = "the pods of the add-on call AWS with this role"
    error    = "timeout while waiting for state to become 'ACTIVE'"
    evidence = "pairs.tsv (3 owners)"
  }
}

resource "aws_lambda_function" {
  needs "@role_grant" {
    pattern = "grant"
    on "role" {}
    when "vpc_config.subnet_ids" { is = ["*"] }
    mentions = [
      "AWSLambdaVPCAccessExecutionRole", "AWSLambdaENIManagementAccess", "ec2:CreateNetworkInterface", "ec2:*",
      "AmazonEC2FullAccess", "AmazonVPCFullAccess",
    ]
    because  = "Lambda makes the network interfaces of a function with its role"
    error    = "The provided execution role does not have permissions to call CreateNetworkInterface on EC2"
    evidence = "aws.creates.tsv; pairs.tsv (7 owners); terraform-aws-modules/terraform-aws-lambda#310 and #327"
  }
  needs "@role_grant" {
    pattern = "grant"
    on "role" {}
    when "dead_letter_config.target_arn" { is = ["*"] }
    mentions = ["sqs:SendMessage", "sns:Publish"]
    because  = "Lambda checks that the role may write to the dead-letter target"
    error    = "The provided execution role does not have permissions"
    evidence = "aws.creates.tsv; pairs.tsv (5 owners)"
  }
}

resource "aws_lambda_event_source_mapping" {
  needs "@role_grant" {
    pattern = "grant"
    via "aws_lambda_function" {
      on "function_name" {
        other = "arn"
        names = ["aws_lambda_function"]
      }
    }
    on "role" {}
    mentions = [
      "sqs:ReceiveMessage", "sqs:*", "AmazonSQSFullAccess", "SQSQueueExecutionRole", ":GetRecords",
      "kinesis:*", "dynamodb:*", "KinesisExecutionRole", "DynamoDBExecutionRole", "MSKExecutionRole",
      "kafka:DescribeCluster", "mq:DescribeBroker",
    ]
    because  = "Lambda checks that the function's role may read the source"
    error    = "The provided execution role does not have permissions"
    evidence = "aws.creates.tsv; pairs.tsv (2 owners)"
  }
}

resource "aws_lambda_function_event_invoke_config" {
  needs "@role_grant" {
    pattern = "grant"
    when "destination_config.on_failure.destination" "destination_config.on_success.destination" { is = ["*"] }
    via "aws_lambda_function" {
      on "function_name" {
        other = "arn"
        names = ["aws_lambda_function"]
      }
    }
    on "role" {}
    mentions = ["sqs:SendMessage", "sns:Publish", "events:PutEvents", "lambda:InvokeFunction"]
    because  = "Lambda checks that the function's role may write to the destination"
    error    = "The function execution role does not have permissions"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_lambda_invocation" {
  needs "@role_grant" {
    pattern = "grant"
    every   = true
    via "aws_lambda_function" {
      on "function_name" {
        other = "arn"
        names = ["aws_lambda_function"]
      }
    }
    on "role" {}
    mentions = ["action"]
    because  = "the function runs during the apply, with the grants that its role has by then"
    error    = "AccessDenied"
    evidence = "aws-ia/terraform-aws-control_tower_account_factory#616; terraform-aws-modules/terraform-aws-lambda#122"
  }
}

resource "aws_ecs_service" {
  needs "@role_grant" {
    pattern = "grant"
    on "iam_role" {}
    mentions   = ["elasticloadbalancing:", "AmazonEC2ContainerServiceRole"]
    because    = "ECS registers and deregisters the targets of the service with this role"
    error      = "verify that the ECS service role being passed has the proper permissions"
    on_destroy = "timeout while waiting for state to become 'INACTIVE' (last state: 'DRAINING')"
    evidence   = "provider docs, r/ecs_service; pairs.tsv (3 owners); aws.creates.tsv"
  }
}

resource "aws_ecs_express_gateway_service" {
  needs "@role_grant" {
    pattern = "grant"
    on "infrastructure_role_arn" {}
    because    = "ECS removes what it made for the service with this role"
    on_destroy = "timeout while waiting for state to become 'INACTIVE' (last state: 'DRAINING')"
    evidence   = "provider docs, r/ecs_express_gateway_service"
  }
}

resource "aws_batch_compute_environment" {
  needs "@role_grant" {
    pattern = "grant"
    on "service_role" {}
    mentions   = ["AWSBatchServiceRole", "ecs:"]
    because    = "Batch makes and removes the ECS cluster of the environment with this role"
    on_destroy = "timeout while waiting for resource to be gone (last state: 'DELETING')"
    evidence   = "provider docs, r/batch_compute_environment; pairs.tsv (2 owners)"
  }
}

resource "aws_pipes_pipe" {
  needs "@role_grant" {
    pattern = "grant"
    on "role_arn" {}
    mentions = [
      "sqs:ReceiveMessage", "sqs:*", ":GetRecords", "kinesis:*", "dynamodb:*", "kafka:", "mq:",
      "SQSFullAccess",
    ]
    because  = "EventBridge checks that the role may read the source when it starts the pipe"
    error    = "CREATE_FAILED"
    evidence = "provider docs, r/pipes_pipe; aws.creates.tsv"
  }
}

resource "aws_kinesis_firehose_delivery_stream" {
  needs "@role_grant" {
    pattern = "grant"
    on "extended_s3_configuration.role_arn" {}
    mentions = ["glue:Get", "glue:*"]
    because  = "Firehose tests its access to the destination and the schema"
    error    = "Access was denied"
    evidence = "provider docs, r/kinesis_firehose_delivery_stream; aws.creates.tsv"
  }
  needs "@role_grant" {
    pattern = "grant"
    on "opensearch_configuration.role_arn" {}
    mentions = ["es:Describe", "es:*", "ec2:CreateNetworkInterface"]
    because  = "Firehose tests its access to the destination and the schema"
    error    = "Access was denied"
    evidence = "provider docs, r/kinesis_firehose_delivery_stream; aws.creates.tsv"
  }
  needs "@role_grant" {
    pattern = "grant"
    on "elasticsearch_configuration.role_arn" {}
    mentions = ["es:Describe", "es:*", "ec2:CreateNetworkInterface"]
    because  = "Firehose tests its access to the destination and the schema"
    error    = "Access was denied"
    evidence = "provider docs, r/kinesis_firehose_delivery_stream; aws.creates.tsv"
  }
  needs "@role_grant" {
    pattern = "grant"
    on "kinesis_source_configuration.role_arn" {}
    mentions = ["kinesis:"]
    because  = "Firehose tests its access to the source stream"
    error    = "is not authorized to perform: kinesis:DescribeStream"
    evidence = "aws.creates.tsv; pairs.tsv (2 owners)"
  }
}

resource "aws_cloudwatch_log_subscription_filter" "aws_cloudwatch_log_destination" {
  needs "@role_grant" {
    pattern = "grant"
    on "role_arn" {}
    mentions = ["kinesis:", "firehose:"]
    because  = "CloudWatch Logs sends a test message with this role"
    error    = "Could not deliver test message to specified destination"
    evidence = "aws.creates.tsv; pairs.tsv (2 owners); AWS API reference, PutDestination"
  }
}

resource "aws_cloudtrail" {
  needs "@role_grant" {
    pattern = "grant"
    on "cloud_watch_logs_role_arn" {}
    mentions = ["logs:", "CloudWatchLogs"]
    because  = "CloudTrail tests that the role may write to the log group"
    error    = "InvalidCloudWatchLogsLogGroupArnException: Access denied"
    evidence = "aws.creates.tsv; AWS API reference, CreateTrail"
  }
}

resource "aws_sfn_state_machine" {
  needs "@role_grant" {
    pattern = "grant"
    on "role_arn" {}
    when "logging_configuration.log_destination" { is = ["*"] }
    mentions = ["logs:CreateLogDelivery", "logs:*", "CloudWatchLogsFullAccess"]
    because  = "Step Functions sets up the delivery of logs with this role"
    error    = "AccessDeniedException"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_api_gateway_account" {
  needs "@role_grant" {
    pattern = "grant"
    on "cloudwatch_role_arn" {}
    mentions = ["logs:", "CloudWatchLogs"]
    because  = "API Gateway tests that the role may write logs"
    error    = "The role ARN does not have required permissions"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_datasync_location_s3" {
  needs "@role_grant" {
    pattern = "grant"
    on "s3_config.bucket_access_role_arn" {}
    mentions = ["s3:Put", "s3:Get", "s3:List", "s3:*", "AmazonS3"]
    because  = "DataSync tests its access to the bucket"
    error    = "DataSync location access test failed"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_db_instance" "aws_rds_cluster_instance" {
  needs "@role_grant" {
    pattern = "grant"
    on "monitoring_role_arn" {}
    mentions = ["AmazonRDSEnhancedMonitoringRole", "RDSOSMetrics"]
    because  = "RDS checks the role for enhanced monitoring"
    error    = "IAM role ARN value is invalid or does not include the required permissions"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_cognito_user_pool" {
  needs "@role_grant" {
    pattern = "grant"
    on "sms_configuration.sns_caller_arn" {}
    mentions = ["sns:"]
    because  = "Cognito checks that the role may send messages"
    error    = "Role does not have permission to publish with SNS"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_codebuild_project" {
  needs "@role_grant" {
    pattern = "grant"
    on "service_role" {}
    when "vpc_config.vpc_id" { is = ["*"] }
    mentions = [
      "ec2:CreateNetworkInterface", "ec2:*", "AmazonEC2FullAccess", "AmazonVPCFullAccess", "ec2:Describe",
    ]
    because  = "CodeBuild looks the subnets and security groups up with this role"
    error    = "Not authorized to perform"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_codedeploy_deployment_group" {
  needs "@role_grant" {
    pattern = "grant"
    on "service_role_arn" {}
    when "autoscaling_groups" "ecs_service.service_name" { is = ["*"] }
    mentions = ["AWSCodeDeployRole", "autoscaling:", "ecs:"]
    because  = "CodeDeploy looks its targets up with this role"
    error    = "InvalidRoleException"
    evidence = "AWS API reference, CreateDeploymentGroup; aws.creates.tsv"
  }
}

resource "aws_autoscaling_lifecycle_hook" {
  needs "@role_grant" {
    pattern = "grant"
    on "role_arn" {}
    mentions = ["sqs:", "sns:", "AutoScalingNotificationAccessRole"]
    because  = "Auto Scaling sends a test message with this role"
    error    = "Unable to publish test message to notification target"
    evidence = "aws.creates.tsv; AWS API reference, PutLifecycleHook"
  }
}

resource "aws_backup_selection" {
  needs "@role_grant" {
    pattern = "grant"
    on "iam_role_arn" {}
    mentions = ["AWSBackupServiceRolePolicyForBackup", "tag:GetResources"]
    because  = "Backup checks that the role may find the resources"
    error    = "is not authorized to call"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_glue_crawler" {
  needs "@role_grant" {
    pattern = "grant"
    on "role" {}
    when "catalog_target.database_name" "dynamodb_target.path" "s3_target.event_queue_arn" { is = ["*"] }
    mentions = ["AWSGlueServiceRole", "glue:", "sqs:", "dynamodb:"]
    because  = "Glue tests its access to the crawler's targets"
    error    = "is not authorized"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_glue_catalog_table_optimizer" {
  needs "@role_grant" {
    pattern = "grant"
    on "configuration.role_arn" {}
    mentions = ["glue:"]
    because  = "Glue checks that the role may read the table"
    error    = "does not have the proper IAM permissions to call Glue APIs"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_guardduty_malware_protection_plan" {
  needs "@role_grant" {
    pattern = "grant"
    on "role" {}
    mentions = ["s3:Put", "s3:Get", "s3:List", "s3:*", "AmazonS3"]
    because  = "GuardDuty tests its access to the bucket"
    error    = "BadRequestException"
    evidence = "pairs.tsv (2 owners); aws.creates.tsv"
  }
}

resource "aws_kinesisanalyticsv2_application" {
  needs "@role_grant" {
    pattern = "grant"
    on "service_execution_role" {}
    mentions = ["s3:Put", "s3:Get", "s3:List", "s3:*", "AmazonS3", "kinesis:"]
    because  = "the service reads the code and the source with this role"
    error    = "Kinesis Analytics service doesn't have sufficient privileges"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_bedrockagent_knowledge_base" {
  needs "@role_grant" {
    pattern = "grant"
    on "role_arn" {}
    mentions = ["aoss:", "rds:", "rds-data:", "s3vectors:", "bedrock:InvokeModel"]
    because  = "Bedrock tests its access to the model and the vector store"
    error    = "The knowledge base storage configuration provided is invalid"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_bedrockagentcore_agent_runtime" {
  needs "@role_grant" {
    pattern = "grant"
    on "role_arn" {}
    mentions = ["ecr:"]
    because  = "Bedrock checks that the role may pull the image"
    error    = "Access denied while validating ECR URI"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_bedrock_model_invocation_logging_configuration" {
  needs "@role_grant" {
    pattern = "grant"
    on "logging_config.cloudwatch_config.role_arn" {}
    mentions = ["logs:", "CloudWatchLogs"]
    because  = "Bedrock tests that the role may write to the log group"
    error    = "Failed to validate permissions for log group"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_sagemaker_feature_group" {
  needs "@role_grant" {
    pattern = "grant"
    on "role_arn" {}
    when "offline_store_config.s3_storage_config.s3_uri" { is = ["*"] }
    mentions = ["s3:Put", "s3:Get", "s3:List", "s3:*", "AmazonS3", "AmazonSageMaker"]
    because  = "SageMaker tests its access to the bucket"
    error    = "Invalid S3Uri provided"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_emr_studio" {
  needs "@role_grant" {
    pattern = "grant"
    on "service_role" {}
    mentions = ["s3:Put", "s3:Get", "s3:List", "s3:*", "AmazonS3"]
    because  = "EMR tests its access to the bucket"
    error    = "Service role does not have permission to access"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_sesv2_configuration_set_event_destination" {
  needs "@role_grant" {
    pattern = "grant"
    on "event_destination.kinesis_firehose_destination.iam_role_arn" {}
    mentions = ["firehose:"]
    because  = "SES tests its access to the stream"
    error    = "Could not access Kinesis Firehose Stream"
    evidence = "aws.creates.tsv"
  }
}

resource "aws_imagebuilder_lifecycle_policy" {
  needs "@role_grant" {
    pattern = "grant"
    on "execution_role" {}
    because  = "Image Builder checks the role"
    error    = "The provided role does not exist or does not have sufficient permissions"
    evidence = "provider docs, r/imagebuilder_lifecycle_policy; aws.creates.tsv"
  }
}

resource "aws_gamelift_game_server_group" {
  needs "@role_grant" {
    pattern = "grant"
    on "role_arn" {}
    because  = "GameLift makes the Auto Scaling group with this role"
    error    = "GameLift is not authorized to perform"
    evidence = "provider docs, r/gamelift_game_server_group; aws.creates.tsv"
  }
}

resource "aws_comprehend_document_classifier" "aws_comprehend_entity_recognizer" {
  needs "@role_grant" {
    pattern = "grant"
    on "data_access_role_arn" {}
    mentions = ["s3:Put", "s3:Get", "s3:List", "s3:*", "AmazonS3"]
    because  = "Comprehend reads the training data with this role"
    error    = "AccessDenied"
    evidence = "provider docs, r/comprehend_document_classifier"
  }
}

resource "aws_cloudfront_realtime_log_config" {
  needs "@role_grant" {
    pattern = "grant"
    on "endpoint.kinesis_stream_config.role_arn" {}
    unlikely = true
    mentions = ["kinesis:"]
    because  = "CloudFront writes to the stream with this role"
    error    = "AccessDenied"
    evidence = "provider docs, r/cloudfront_realtime_log_config"
  }
}

resource "aws_config_configuration_aggregator" {
  needs "@role_grant" {
    pattern = "grant"
    on "organization_aggregation_source.role_arn" {}
    unlikely = true
    mentions = ["AWSConfigRoleForOrganizations", "organizations:"]
    because  = "Config lists the accounts of the organization with this role"
    error    = "OrganizationAccessDeniedException"
    evidence = "provider docs, r/config_configuration_aggregator"
  }
}

resource "aws_dms_s3_endpoint" {
  needs "@role_grant" {
    pattern = "grant"
    on "service_access_role_arn" {}
    unlikely = true
    mentions = ["s3:Put", "s3:Get", "s3:List", "s3:*", "AmazonS3"]
    because  = "DMS reaches the bucket with this role"
    error    = "AccessDeniedFault"
    evidence = "provider docs, r/dms_s3_endpoint; aws.creates.tsv"
  }
}

# These services find their role by a fixed name.
resource "aws_dms_replication_subnet_group" "aws_dms_replication_instance" {
  needs "aws_iam_role_policy_attachment" {
    pattern = "grant"
    within  = ["account"]
    given "policy_arn" { is = ["*/AmazonDMSVPCManagementRole"] }
    because  = "DMS manages its network interfaces with the role dms-vpc-role"
    error    = "AccessDeniedFault"
    evidence = "provider docs, r/dms_replication_instance; provider docs, r/dms_replication_subnet_group"
  }
}

resource "aws_workspaces_directory" {
  needs "aws_iam_role_policy_attachment" {
    pattern = "grant"
    within  = ["account"]
    given "policy_arn" { is = ["*/AmazonWorkSpacesServiceAccess"] }
    because  = "WorkSpaces registers the directory with the role workspaces_DefaultRole"
    error    = "WorkspacesDefaultRoleNotFoundException"
    evidence = "provider docs, r/workspaces_directory"
  }
}
