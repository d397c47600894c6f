data "kustomization_build" {
  files {
    paths    = ["path"]
    evidence = "model-labelled"
  }
}
