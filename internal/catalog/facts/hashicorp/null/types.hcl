resource "null_resource" {
  edits {
    replacing = ["triggers"]
    exact     = true
    evidence  = "model-labelled"
  }
}
