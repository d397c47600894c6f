# Parents that take one change at a time, where the provider neither locks nor retries.

resource "aws_cloudwatch_log_delivery" {
  needs "aws_cloudwatch_log_delivery" {
    pattern = "busy_parent"
    on "delivery_source_name" { names = ["aws_cloudwatch_log_delivery_source"] }
    because  = "a source takes one new delivery at a time"
    error    = "ConflictException: Requested resource is currently being updated"
    evidence = "provider docs, r/cloudwatch_log_delivery; hashicorp/terraform-provider-aws#42194; aws.creates.tsv"
  }
}

resource "aws_appautoscaling_policy" {
  needs "aws_appautoscaling_policy" {
    pattern  = "busy_parent"
    unlikely = true
    on "scalable_dimension" {}
    on "resource_id" {}
    because  = "a target takes one new policy at a time"
    error    = "ConcurrentUpdateException"
    evidence = "hashicorp/terraform-provider-aws#17915"
  }
}
