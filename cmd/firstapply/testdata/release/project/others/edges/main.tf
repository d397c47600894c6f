variable "names" {
  default = ["a"]
}

resource "terraform_data" "first" {}

resource "terraform_data" "second" {
  for_each   = toset(var.names)
  depends_on = [terraform_data.first]

  provisioner "local-exec" {
    command = "echo ${terraform_data.first.id}"
  }

  lifecycle {
    replace_triggered_by = [terraform_data.first]
    precondition {
      condition     = terraform_data.first.id != ""
      error_message = "It has no id."
    }
  }
}

check "account" {
  data "aws_caller_identity" "current" {}

  assert {
    condition     = data.aws_caller_identity.current.account_id != ""
    error_message = "There is no account."
  }
}
