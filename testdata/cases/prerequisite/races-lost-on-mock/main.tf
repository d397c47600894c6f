# Each block that is needed is held back, so that the mock AWS loses the race. The verdict has an error for each warning.

resource "time_sleep" "head_start" {
  create_duration = "30s"
}

# A switch: Config takes a channel only once it has a recorder.
resource "aws_config_configuration_recorder" "all" {
  role_arn   = "arn:aws:iam::123456789012:role/config"
  depends_on = [time_sleep.head_start]
}

resource "aws_config_delivery_channel" "all" { # want: missing-dependency warning
  s3_bucket_name = "config-history"
}

# Completion: a deployment needs the integrations of its API.
resource "aws_api_gateway_rest_api" "shop" {
  name = "shop"
}

resource "aws_api_gateway_method" "get" {
  rest_api_id   = aws_api_gateway_rest_api.shop.id
  resource_id   = aws_api_gateway_rest_api.shop.root_resource_id
  http_method   = "GET"
  authorization = "NONE"
}

resource "aws_api_gateway_integration" "get" {
  rest_api_id = aws_api_gateway_rest_api.shop.id
  resource_id = aws_api_gateway_rest_api.shop.root_resource_id
  http_method = aws_api_gateway_method.get.http_method
  type        = "MOCK"
  depends_on  = [time_sleep.head_start]
}

resource "aws_api_gateway_deployment" "shop" {
  rest_api_id = aws_api_gateway_method.get.rest_api_id # want: missing-dependency warning
}
