data "digitalocean_kubernetes_cluster" {
  short_lived {
    attributes = ["kube_config"]
    evidence   = "model-labelled"
  }
}
