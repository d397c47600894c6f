provider {
  connection {
    ignored = ["apply_retry_count"]
    offline = [
      "data.kubectl_file_documents", "data.kubectl_path_documents", "data.kubectl_filename_list",
      "data.kubectl_kustomize_documents",
    ]
    reads_fail = true
    effect     = "the refresh goes to localhost, or to the cluster in the caller's own kubeconfig"
    evidence   = "the provider's source, not a run"
  }

  client {
    word     = "apps"
    evidence = "model-labelled"
  }
}
