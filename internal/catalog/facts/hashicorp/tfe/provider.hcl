provider {
  connection {
    effects  = { "token" = "the provider uses the caller's own token, or else stops with `required token could not be found`" }
    evidence = "docs/index.md and internal/client/client.go"
  }
}
