variable "backups" {
  default = false
}

resource "terraform_data" "disk" {}

resource "terraform_data" "backup" {
  count = var.backups ? length(terraform_data.disk.id) : 0
}

resource "terraform_data" "volume" {}

resource "terraform_data" "mount" {
  for_each = toset([terraform_data.volume.id])
}

resource "terraform_data" "absent" {
  count = 0
}

data "aws_caller_identity" "late" {
  depends_on = [terraform_data.disk]
}

locals {
  mixed = { name = "disk", id = terraform_data.disk.id }
}
