resource "tls_private_key" "tls_cert_request" {
  edits {
    replacing = ["*"]
    evidence  = "model-labelled"
  }
}
