variable "create" {
  type    = bool
  default = false
}

variable "ids" {
  type = list(string)
}

variable "note" {
  type = string
}

resource "terraform_data" "each" {
  for_each = var.create ? toset(var.ids) : toset([])
  input    = var.note
}
