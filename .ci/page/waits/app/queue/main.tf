variable "key" {
  type = string
}

resource "aws_sqs_queue" "this" {
  count             = 1
  kms_master_key_id = var.key
}

output "url" {
  value = aws_sqs_queue.this[0].url
}
