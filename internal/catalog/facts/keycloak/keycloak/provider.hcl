provider {
  connection {
    decisive   = ["url", "client_id", "client_secret", "username", "password", "realm", "access_token"]
    reads_fail = true
    evidence   = "the provider's source, not a run"
  }

  refuses {
    when "provider.initial_login" { is_not = ["false"] }
    when "provider.access_token" { is = [""] }
    does     = "signs in as soon as it is configured"
    advice   = "set `initial_login = false` in the provider block"
    evidence = "the provider's source, not a run"
  }
}
