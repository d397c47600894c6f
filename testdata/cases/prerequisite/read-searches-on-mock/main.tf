# Each search returns a list, and runs during the plan. The output's precondition holds only if all are empty,
# so the verdict shows that the plan passes without the objects that this root creates.

locals {
  tags = { Team = "tills" }
}

resource "aws_vpc" "a" {
  cidr_block = "10.0.0.0/16"
  tags       = local.tags
}

resource "aws_subnet" "a" {
  vpc_id     = aws_vpc.a.id
  cidr_block = "10.0.1.0/24"
  tags       = local.tags
}

resource "aws_security_group" "a" {
  vpc_id = aws_vpc.a.id
  tags   = local.tags
}

resource "aws_route_table" "a" {
  vpc_id = aws_vpc.a.id
  tags   = local.tags
}

resource "aws_network_acl" "a" {
  vpc_id = aws_vpc.a.id
  tags   = local.tags
}

resource "aws_nat_gateway" "a" {
  subnet_id         = aws_subnet.a.id
  connectivity_type = "private"
  tags              = local.tags
}

resource "aws_network_interface" "a" {
  subnet_id = aws_subnet.a.id
  tags      = local.tags
}

resource "aws_eip" "a" {
  tags = local.tags
}

resource "aws_ebs_volume" "a" {
  availability_zone = "us-east-1a"
  size              = 1
  tags              = local.tags
}

resource "aws_ec2_transit_gateway_route_table" "a" {
  transit_gateway_id = "tgw-0123456789abcdef0"
  tags               = local.tags
}

resource "aws_ec2_transit_gateway_vpc_attachment" "a" {
  transit_gateway_id = "tgw-0123456789abcdef0"
  vpc_id             = aws_vpc.a.id
  subnet_ids         = [aws_subnet.a.id]
  tags               = local.tags
}

resource "aws_lb" "a" {
  subnets = [aws_subnet.a.id]
  tags    = local.tags
}

resource "aws_db_instance" "a" {
  instance_class = "db.t4g.micro"
  tags           = local.tags
}

resource "aws_instance" "a" {
  ami           = "ami-12345678"
  instance_type = "t3.micro"
  tags          = local.tags
}

resource "aws_secretsmanager_secret" "a" {
  name = "tills"
}

resource "aws_autoscaling_group" "a" {
  name                 = "tills"
  min_size             = 1
  max_size             = 1
  launch_configuration = "tills"
}

data "aws_vpcs" "a" {
  tags = local.tags # want: premature-read warning
}

data "aws_subnets" "a" {
  tags = local.tags # want: premature-read warning
}

data "aws_security_groups" "a" {
  tags = local.tags # want: premature-read warning
}

data "aws_route_tables" "a" {
  tags = local.tags # want: premature-read warning
}

data "aws_network_acls" "a" {
  tags = local.tags # want: premature-read warning
}

data "aws_nat_gateways" "a" {
  tags = local.tags # want: premature-read warning
}

data "aws_network_interfaces" "a" {
  tags = local.tags # want: premature-read warning
}

data "aws_eips" "a" {
  tags = local.tags # want: premature-read warning
}

data "aws_ebs_volumes" "a" {
  tags = local.tags # want: premature-read warning
}

data "aws_ec2_transit_gateway_route_tables" "a" {
  tags = local.tags # want: premature-read warning
}

data "aws_ec2_transit_gateway_vpc_attachments" "a" {
  filter {
    name   = "tag:Team"
    values = ["tills"] # want: premature-read warning
  }
}

data "aws_lbs" "a" {
  tags = local.tags # want: premature-read warning
}

data "aws_db_instances" "a" {
  tags = local.tags # want: premature-read warning
}

data "aws_instances" "a" {
  instance_tags = local.tags # want: premature-read warning
}

data "aws_instances" "of_group" {
  filter {
    name   = "tag:aws:autoscaling:groupName"
    values = ["tills"] # want: premature-read warning
  }
}

data "aws_autoscaling_groups" "a" {
  names = ["tills"] # want: premature-read warning
}

data "aws_secretsmanager_secrets" "a" {
  filter {
    name   = "name"
    values = ["tills"] # want: premature-read warning
  }
}

locals {
  found = flatten([
    data.aws_vpcs.a.ids,
    data.aws_subnets.a.ids,
    data.aws_security_groups.a.ids,
    data.aws_route_tables.a.ids,
    data.aws_network_acls.a.ids,
    data.aws_nat_gateways.a.ids,
    data.aws_network_interfaces.a.ids,
    data.aws_eips.a.allocation_ids,
    data.aws_ebs_volumes.a.ids,
    data.aws_ec2_transit_gateway_route_tables.a.ids,
    data.aws_ec2_transit_gateway_vpc_attachments.a.ids,
    data.aws_lbs.a.arns,
    data.aws_db_instances.a.instance_arns,
    data.aws_instances.a.ids,
    data.aws_instances.of_group.ids,
    data.aws_autoscaling_groups.a.arns,
    data.aws_secretsmanager_secrets.a.arns,
  ])
}

output "found" {
  value = local.found

  precondition {
    condition     = length(local.found) == 0
    error_message = "A search found something."
  }
}
