provider {
  connection {
    local    = true
    evidence = "model-labelled"
  }
}
