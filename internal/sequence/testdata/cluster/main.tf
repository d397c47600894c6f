variable "server" {
  type = object({ host = string, certificate = string, token = string })
}

# This stands in for a cluster: its output is not known until it has been applied.
resource "terraform_data" "cluster" {
  input = var.server
}

provider "kubernetes" {
  host                   = terraform_data.cluster.output.host
  cluster_ca_certificate = terraform_data.cluster.output.certificate
  token                  = terraform_data.cluster.output.token
}

resource "kubernetes_manifest" "definition" {
  manifest = {
    apiVersion = "apiextensions.k8s.io/v1"
    kind       = "CustomResourceDefinition"
    metadata   = { name = "widgets.shop.example.test" }
    spec = {
      group = "shop.example.test"
      scope = "Namespaced"
      names = { kind = "Widget", plural = "widgets" }
      versions = [{
        name    = "v1"
        served  = true
        storage = true
        schema  = { openAPIV3Schema = { type = "object", properties = { size = { type = "integer" } } } }
      }]
    }
  }
}

resource "kubernetes_manifest" "widget" {
  manifest = {
    apiVersion = "shop.example.test/v1"
    kind       = "Widget"
    metadata   = { name = "first", namespace = "default" }
    size       = 3
  }
}
