resource "scaleway_webhosting" {
  plan {
    supplied = ["tags"]
    evidence = "SetNew in internal/services/webhosting/webhosting.go"
  }
}
