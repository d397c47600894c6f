provider {
  connection {
    ignored  = ["requests_per_second", "http_retry_max", "http_retry_wait_min", "http_retry_wait_max"]
    evidence = "docs/index.md"
  }
}
