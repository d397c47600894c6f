provider {
  client {
    word     = "apps"
    evidence = "model-labelled"
  }
}
