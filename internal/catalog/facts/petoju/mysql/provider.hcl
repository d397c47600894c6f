provider {
  connection {
    decisive   = ["endpoint", "username", "password"]
    reads_fail = true
    evidence   = "the provider's source, not a run"
  }

  calls "mysql_user" {
    when "max_user_connections" "max_statement_time" { is = ["*"] }
    does     = "asks the server during the plan which limits it supports"
    advice   = "leave out `max_user_connections` and `max_statement_time` until the server exists"
    evidence = "the provider's source, not a run"
  }
}
