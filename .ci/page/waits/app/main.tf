variable "key" {
  type = string
}

resource "aws_s3_bucket" "inner" {}

module "queue" {
  source = "./queue"
  key    = var.key
}

output "queue_url" {
  value = module.queue.url
}
