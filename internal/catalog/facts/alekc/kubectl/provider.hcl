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

  refuses {
    since = "2.3.0"
    when "provider.host" { holds = "unknown_value" }
    when "provider.lazy_load" { is_not = ["true"] }
    when "provider.config_path" "provider.config_paths" { is = [""] }
    does     = "rejects an unknown `host` from version 2.3.0 on"
    error    = "invalid provider configuration"
    advice   = "set `lazy_load = true` in the provider block, with a release that has it, or require a version before 2.3.0"
    evidence = "the provider's source, not a run"
  }

  client {
    word     = "apps"
    evidence = "model-labelled"
  }

  dropped {
    types    = ["data.kubectl_kustomize_documents"]
    settings = ["lazy_load"]
    evidence = "the docs of releases after 2.1.3"
  }
}
