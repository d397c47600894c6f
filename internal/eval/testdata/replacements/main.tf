variable "team" {
  type    = string
  default = "shop"
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "main" }
}

resource "aws_subnet" "app" {
  for_each = { a = 1, b = 2 }

  vpc_id                  = aws_vpc.main.id
  availability_zone       = "us-east-1${each.key}"
  cidr_block              = cidrsubnet("10.0.0.0/16", 8, each.value)
  map_public_ip_on_launch = false
}

resource "aws_route_table" "app" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route_table_association" "app" {
  subnet_id      = aws_subnet.app["a"].id
  route_table_id = aws_route_table.app.id
}

resource "aws_security_group" "web" {
  name   = "${var.team}-web"
  vpc_id = aws_vpc.main.id
}

resource "aws_security_group_rule" "https" {
  security_group_id = aws_security_group.web.id
  type              = "ingress"
  from_port         = 443
  to_port           = 443
  protocol          = "tcp"
  cidr_blocks       = ["10.1.0.0/16"]
  description       = "office"
}

resource "aws_lb_target_group" "web" {
  name                 = "web"
  port                 = 8080
  protocol             = "HTTP"
  vpc_id               = aws_vpc.main.id
  deregistration_delay = 30
}

resource "aws_iam_role" "worker" {
  name                 = "${var.team}-worker"
  max_session_duration = 3600
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}

resource "aws_iam_policy" "read" {
  name        = "read"
  description = "Reads reports"
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }]
  })
}

resource "aws_iam_role_policy_attachment" "read" {
  role       = aws_iam_role.worker.name
  policy_arn = aws_iam_policy.read.arn
}

resource "aws_sns_topic" "orders" {
  name         = "orders"
  display_name = "Orders"
}

resource "aws_cloudwatch_log_group" "audit" {
  name              = "/audit"
  retention_in_days = 14
}

resource "aws_cloudwatch_log_stream" "audit" {
  name           = "events"
  log_group_name = aws_cloudwatch_log_group.audit.name

  lifecycle {
    replace_triggered_by = [aws_sns_topic.orders.display_name]
  }
}

resource "aws_dynamodb_table" "carts" {
  name         = "carts"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "cart"

  attribute {
    name = "cart"
    type = "S"
  }
}

resource "aws_ecr_repository" "app" {
  name                 = "app"
  image_tag_mutability = "MUTABLE"

  encryption_configuration {
    encryption_type = "AES256"
  }
}

resource "aws_ecs_task_definition" "app" {
  family                = "app"
  container_definitions = jsonencode([{ name = "app", image = "app:1", memory = 128 }])
}

resource "aws_db_parameter_group" "main" {
  name   = "main"
  family = "postgres15"
}

resource "aws_ebs_volume" "data" {
  availability_zone = aws_subnet.app["b"].availability_zone
  size              = 10
}

resource "aws_ssm_parameter" "flag" {
  name  = "/flag"
  type  = "String"
  value = "on"

  lifecycle {
    ignore_changes = [name]
  }
}
