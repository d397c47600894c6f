provider {
  connection {
    reads_fail = true
    evidence   = "the provider's source, not a run"
  }
}
