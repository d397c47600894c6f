# A search that tolerates an empty result runs during the plan, before the subnets that it looks for
# exist. The plan passes with an empty list, and the apply then fails.

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "private" {
  count             = 2
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.0.${count.index}.0/24"
  availability_zone = ["us-east-1a", "us-east-1b"][count.index]
  tags              = { Tier = "private" }
}

data "aws_subnets" "private" {
  tags = { Tier = "private" } # want: premature-read warning
}

resource "aws_db_subnet_group" "shop" {
  name       = "shop"
  subnet_ids = data.aws_subnets.private.ids
}
