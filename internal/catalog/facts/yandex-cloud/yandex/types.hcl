data "yandex_client_config" {
  short_lived {
    attributes = ["iam_token"]
    evidence   = "model-labelled"
  }
}
