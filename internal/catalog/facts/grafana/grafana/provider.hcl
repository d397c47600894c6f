provider {
  # The offline types have clients and settings of their own.
  connection {
    decisive   = ["url", "auth"]
    reads_fail = true
    offline = [
      "data.grafana_cloud_*", "data.grafana_oncall_*", "data.grafana_synthetic_monitoring_*",
      "data.grafana_k6_*", "data.grafana_fleet_management_*", "data.grafana_connections_*",
    ]
    evidence = "the provider's source, not a run"
  }
}
