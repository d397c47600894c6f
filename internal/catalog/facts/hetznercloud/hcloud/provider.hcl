provider {
  connection {
    ignored  = ["poll_interval", "poll_function"]
    effects  = { "token" = "the provider uses HCLOUD_TOKEN, or else stops with `Missing Hetzner Cloud API token`" }
    evidence = "docs/index.md and hcloud/plugin_provider.go"
  }
}
