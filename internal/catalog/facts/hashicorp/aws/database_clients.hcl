# What the providers that log in to an RDS database need, besides the block that gives them its address.

resource "postgresql_*" "mysql_*" {
  needs "aws_rds_cluster_instance" {
    pattern = "completion"
    via "aws_rds_cluster" {
      configures_provider = true
      given "engine" { is = ["aurora*"] }
    }
    on "id" {
      other = "cluster_identifier"
      names = ["aws_rds_cluster"]
    }
    because    = "the endpoint of a cluster leads to its instances, and answers only while it has one"
    error      = "dial tcp"
    on_destroy = "dial tcp"
    evidence   = "AWS API reference, CreateDBCluster"
  }
  needs "@ingress_rule" {
    pattern = "way_out"
    via "aws_db_instance" { configures_provider = true }
    on "vpc_security_group_ids" {}
    given "cidr_blocks" "cidr_ipv4" { is = ["*"] }
    because    = "the provider reaches the database through this rule"
    error      = "connection timed out"
    on_destroy = "connection timed out"
    evidence   = "terraform-aws-modules/terraform-aws-security-group#140"
  }
  needs "@ingress_rule" {
    pattern = "way_out"
    via "aws_rds_cluster" { configures_provider = true }
    on "vpc_security_group_ids" {}
    given "cidr_blocks" "cidr_ipv4" { is = ["*"] }
    because    = "the provider reaches the database through this rule"
    error      = "connection timed out"
    on_destroy = "connection timed out"
    evidence   = "terraform-aws-modules/terraform-aws-security-group#140"
  }
}
