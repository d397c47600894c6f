resource "random_bytes" "random_id" "random_integer" "random_pet" "random_shuffle" "random_uuid" {
  edits {
    replacing = ["*"]
    exact     = true
    evidence  = "model-labelled"
  }
}

resource "random_password" "random_string" {
  edits {
    replacing = ["*"]
    evidence  = "model-labelled"
  }
}
