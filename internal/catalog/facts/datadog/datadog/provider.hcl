provider {
  connection {
    ignored = [
      "default_tags", "ignore_tag_keys", "http_client_retry_backoff_base",
      "http_client_retry_backoff_multiplier", "http_client_retry_enabled", "http_client_retry_max_retries",
      "http_client_retry_timeout",
    ]
    effect   = "the provider uses the environment's keys, or else stops with `must be set unless validate = false`"
    evidence = "docs/index.md and datadog/provider.go"
  }
}
