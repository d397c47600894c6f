# Waits that pass through values, and through the start and the end of a module.

provider "aws" {
  region = "eu-west-1"
}

resource "aws_iam_role" "first" {
  name = "first"
}

resource "aws_kms_key" "shared" {}

locals {
  key = aws_kms_key.shared.arn
}

module "app" {
  source     = "./app"
  key        = local.key
  depends_on = [aws_iam_role.first]
}

resource "aws_sns_topic" "last" {
  depends_on = [module.app]
}

resource "aws_ssm_parameter" "queue" {
  value = module.app.queue_url
}

resource "aws_ecr_repository" "alone" {}
