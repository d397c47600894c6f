resource "rancher2_bootstrap" {
  lasting {
    evidence = "provider docs, index: it sets a server up once, and a second provider block takes its token"
  }
}
