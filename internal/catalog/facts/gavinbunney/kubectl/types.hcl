data "kubectl_path_documents" "kubectl_filename_list" {
  files {
    paths    = ["pattern"]
    evidence = "model-labelled"
  }
}

resource "kubectl_manifest" {
  manifest {
    yaml     = "yaml_body"
    evidence = "model-labelled"
  }
}
