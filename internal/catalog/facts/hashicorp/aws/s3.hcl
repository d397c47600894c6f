resource "aws_s3_bucket" {
  object {
    key      = "bucket"
    anywhere = true
    spelling "arn:{partition}:s3:::{bucket}" { attribute = "arn" }
    error    = "NoSuchBucket"
    evidence = "model-labelled"
  }

  plan {
    empty_is_unset = ["bucket"]
    evidence       = "model-labelled"
  }

  edits {
    replacing = ["bucket", "bucket_prefix"]
    evidence  = "model-labelled"
  }
}

resource "aws_s3_object" {
  object {
    key      = "key"
    within   = ["bucket"]
    anywhere = true
    error    = "NoSuchKey"
    evidence = "model-labelled"
  }
}

resource "aws_s3tables_namespace" {
  object {
    key      = "namespace"
    within   = ["region", "table_bucket_arn"]
    evidence = "model-labelled"
  }
}

resource "aws_s3_bucket_*" "aws_s3_object" "aws_s3_object_copy" "aws_s3_access_point" {
  names "bucket" {
    types    = ["aws_s3_bucket"]
    evidence = "model-labelled"
  }
}

resource "aws_s3_bucket_logging" {
  names "target_bucket" {
    types    = ["aws_s3_bucket"]
    evidence = "model-labelled"
  }
}

resource "aws_s3_bucket_replication_configuration" {
  names "rule.destination.bucket" {
    types    = ["aws_s3_bucket"]
    evidence = "model-labelled"
  }

  needs "aws_s3_bucket_versioning" {
    only_if_new = true
    on "bucket" { names = ["aws_s3_bucket"] }
    given "versioning_configuration.status" { is = ["Enabled"] }
    error    = "Versioning must be 'Enabled' on the bucket"
    evidence = "model-labelled"
  }
}

resource "aws_s3_bucket_notification" {
  names "lambda_function.lambda_function_arn" {
    types    = ["aws_lambda_function"]
    evidence = "model-labelled"
  }

  names "queue.queue_arn" {
    types    = ["aws_sqs_queue"]
    evidence = "model-labelled"
  }

  names "topic.topic_arn" {
    types    = ["aws_sns_topic"]
    evidence = "model-labelled"
  }

  needs "aws_lambda_permission" {
    on "lambda_function.lambda_function_arn" {
      other = "function_name"
      names = ["aws_lambda_function"]
    }
    limited_to "bucket" {
      other = "source_arn"
      names = ["aws_s3_bucket"]
    }
    given "principal" { is = ["s3.*"] }
    error    = "Unable to validate the following destination configurations"
    evidence = "model-labelled"
  }

  needs "aws_sqs_queue_policy" {
    on "queue.queue_arn" {
      other = "queue_url"
      names = ["aws_sqs_queue"]
    }
    error    = "Unable to validate the following destination configurations"
    evidence = "model-labelled"
  }

  needs "aws_sns_topic_policy" {
    on "topic.topic_arn" {
      other = "arn"
      names = ["aws_sns_topic"]
    }
    error    = "Unable to validate the following destination configurations"
    evidence = "model-labelled"
  }
}

resource "aws_s3tables_table" "aws_s3tables_table_policy" {
  names "namespace" {
    types    = ["aws_s3tables_namespace"]
    evidence = "model-labelled"
  }
}

resource "aws_s3_bucket_acl" {
  needs "aws_s3_bucket_ownership_controls" {
    on "bucket" { names = ["aws_s3_bucket"] }
    given "rule.object_ownership" { is = ["BucketOwnerPreferred", "ObjectWriter"] }
    error    = "AccessControlListNotSupported"
    evidence = "model-labelled"
  }

  needs "aws_s3_bucket_public_access_block" {
    on "bucket" { names = ["aws_s3_bucket"] }
    when "acl" { is = ["public-read", "public-read-write"] }
    given "block_public_acls" { is = ["false", ""] }
    error    = "AccessDenied"
    evidence = "model-labelled"
  }
}

resource "aws_s3_bucket_policy" {
  needs "aws_s3_bucket_public_access_block" {
    on "bucket" { names = ["aws_s3_bucket"] }
    when "policy" { holds = "public_policy" }
    given "block_public_policy" { is = ["false", ""] }
    error    = "AccessDenied"
    evidence = "model-labelled"
  }
}

data "aws_s3_bucket_policy" {
  needs "aws_s3_bucket_policy" {
    only_if_new = true
    on "bucket" { names = ["aws_s3_bucket"] }
    error    = "NoSuchBucketPolicy"
    evidence = "model-labelled"
  }
}

data "aws_s3_objects" {
  names "bucket" {
    types    = ["aws_s3_bucket"]
    evidence = "model-labelled"
  }
}

data "aws_s3_bucket_object" {
  names "key" {
    types    = ["aws_s3_object"]
    evidence = "model-labelled"
  }
}

resource "aws_s3_object" "aws_s3_bucket_object" {
  files {
    paths    = ["source"]
    evidence = "model-labelled"
  }
}
