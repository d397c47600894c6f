resource "terraform_data" "function" {}

action "aws_lambda_invoke" "warm" {
  config {
    function_name = terraform_data.function.id
    payload       = "{}"
  }
}

resource "terraform_data" "release" {
  lifecycle {
    action_trigger {
      events  = [before_create]
      actions = [action.aws_lambda_invoke.warm]
    }
  }
}
