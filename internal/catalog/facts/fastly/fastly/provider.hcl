provider {
  connection {
    effects  = { "api_key" = "the provider uses FASTLY_API_KEY, or else stops with `no API key for Fastly`" }
    evidence = "docs/index.md and fastly/config.go"
  }
}
