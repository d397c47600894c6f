data "external" {
  files {
    paths    = ["program", "working_dir"]
    evidence = "model-labelled"
  }
}
