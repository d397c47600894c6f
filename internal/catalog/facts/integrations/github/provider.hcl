provider {
  connection {
    ignored = [
      "max_per_page", "max_retries", "parallel_requests", "read_delay_ms", "retry_delay_ms", "retryable_errors",
      "write_delay_ms",
    ]
    effects  = { "token" = "the provider uses the environment's token, or else calls GitHub anonymously" }
    evidence = "docs/index.md and github/provider.go"
  }
}
