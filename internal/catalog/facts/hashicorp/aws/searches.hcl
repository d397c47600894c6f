# Searches that return a list, and pass when it is empty.

data "aws_subnets" {
  searches "aws_subnet" {
    by              = { "cidr-block" = "cidr_block", cidr = "cidr_block", cidrBlock = "cidr_block" }
    narrowing       = { "vpc-id" = "vpc_id", "availability-zone" = "availability_zone", "map-public-ip-on-launch" = "map_public_ip_on_launch" }
    ignored         = ["state"]
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_vpcs" {
  searches "aws_vpc" {
    by              = { cidr = "cidr_block", "cidr-block" = "cidr_block" }
    ignored         = ["state"]
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_security_groups" {
  searches "aws_security_group" {
    by              = { "group-name" = "name" }
    narrowing       = { "vpc-id" = "vpc_id" }
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_route_tables" {
  searches "aws_route_table" {
    narrowing       = { vpc_id = "vpc_id", "vpc-id" = "vpc_id" }
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_network_acls" {
  searches "aws_network_acl" {
    narrowing       = { vpc_id = "vpc_id", "vpc-id" = "vpc_id" }
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_nat_gateways" {
  searches "aws_nat_gateway" {
    narrowing       = { "subnet-id" = "subnet_id" }
    ignored         = ["state"]
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_network_interfaces" {
  searches "aws_network_interface" {
    narrowing       = { "subnet-id" = "subnet_id" }
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_eips" {
  searches "aws_eip" {
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_instances" {
  searches "aws_instance" {
    narrowing       = { "subnet-id" = "subnet_id", "instance-type" = "instance_type" }
    ignored         = ["instance_state_names", "instance-state-name"]
    tolerates_empty = true
    when "instance_state_names" { is = ["", "running"] }
    evidence = "the case read-searches-on-mock"
  }
  searches "aws_autoscaling_group" {
    by              = { "tag:aws:autoscaling:groupName" = "name" }
    ignored         = ["instance_state_names", "instance-state-name"]
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_ebs_volumes" {
  searches "aws_ebs_volume" {
    narrowing       = { "volume-type" = "type", "availability-zone" = "availability_zone" }
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_autoscaling_groups" {
  searches "aws_autoscaling_group" {
    by              = { names = "name" }
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_ec2_transit_gateway_route_tables" {
  searches "aws_ec2_transit_gateway_route_table" {
    narrowing       = { "transit-gateway-id" = "transit_gateway_id" }
    ignored         = ["state"]
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_ec2_transit_gateway_vpc_attachments" {
  searches "aws_ec2_transit_gateway_vpc_attachment" {
    narrowing       = { "vpc-id" = "vpc_id", "transit-gateway-id" = "transit_gateway_id" }
    ignored         = ["state"]
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_vpc_peering_connections" {
  searches "aws_vpc_peering_connection" {
    narrowing       = { "requester-vpc-info.vpc-id" = "vpc_id", "accepter-vpc-info.vpc-id" = "peer_vpc_id" }
    ignored         = ["status-code"]
    tolerates_empty = true
    evidence        = "provider docs, d/vpc_peering_connections"
  }
}

data "aws_lbs" {
  searches "aws_lb" "aws_alb" {
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_db_instances" {
  searches "aws_db_instance" {
    by              = { "db-instance-id" = "identifier" }
    narrowing       = { engine = "engine" }
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

data "aws_secretsmanager_secrets" {
  searches "aws_secretsmanager_secret" {
    by              = { name = "name" }
    tolerates_empty = true
    evidence        = "the case read-searches-on-mock"
  }
}

# This one fails where it finds nothing. Version 5 dropped it for aws_subnets.
data "aws_subnet_ids" {
  searches "aws_subnet" {
    narrowing = { vpc_id = "vpc_id", "availability-zone" = "availability_zone" }
    ignored   = ["state"]
    error     = "no matching subnet found"
    evidence  = "provider source at 12aecc5, data_source_aws_subnet_ids.go"
  }
}

provider {
  dropped {
    types    = ["data.aws_subnet_ids"]
    evidence = "provider source at 12aecc5, data_source_aws_subnet_ids.go"
  }
}
