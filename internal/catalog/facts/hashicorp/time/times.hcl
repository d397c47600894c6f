resource "time_sleep" {
  takes {
    argument = "create_duration"
    evidence = "the provider's schema"
  }
}
