# An ECS service names its role but not the role's policy. A destroy removes the policy at once, and
# the service, which can no longer deregister its targets, drains for ever.

variable "target_group_arn" {
  type    = string
  default = "arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/quotes/0123456789abcdef"
}

resource "aws_ecs_cluster" "main" {
  name = "quotes"
}

resource "aws_iam_role" "scheduler" {
  name = "quotes-scheduler"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ecs.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "targets" {
  role = aws_iam_role.scheduler.id
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = ["elasticloadbalancing:*Targets", "elasticloadbalancing:Describe*"], Resource = "*" }]
  })
}

resource "aws_ecs_task_definition" "quotes" {
  family                = "quotes"
  container_definitions = jsonencode([{ name = "web", image = "quotes:3", memory = 256, portMappings = [{ containerPort = 8000 }] }])
}

resource "aws_ecs_service" "quotes" {
  name            = "quotes"
  cluster         = aws_ecs_cluster.main.id
  task_definition = aws_ecs_task_definition.quotes.arn
  desired_count   = 2
  iam_role        = aws_iam_role.scheduler.arn # want: destroy-order warning

  load_balancer {
    target_group_arn = var.target_group_arn
    container_name   = "web"
    container_port   = 8000
  }
}
