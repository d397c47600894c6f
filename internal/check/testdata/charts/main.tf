# Pairs of blocks of which the later does not wait for the earlier.

variable "server" {
  type = object({ host = string, certificate = string, token = string })
}

variable "with_manifest" {
  default = false
}

provider "kubernetes" {
  host                   = var.server.host
  cluster_ca_certificate = var.server.certificate
  token                  = var.server.token
}

provider "helm" {
  kubernetes = {
    host                   = var.server.host
    cluster_ca_certificate = var.server.certificate
    token                  = var.server.token
  }
}

resource "helm_release" "operator" {
  name  = "operator"
  chart = "./operator"
}

resource "helm_release" "app" {
  name  = "app"
  chart = "./app"
}

resource "kubernetes_manifest" "widget" {
  count = var.with_manifest ? 1 : 0

  manifest = {
    apiVersion = "example.test/v1"
    kind       = "Widget"
    metadata   = { name = "planned", namespace = "default" }
  }

  depends_on = [helm_release.operator]
}

resource "helm_release" "shop" {
  name             = "shop"
  chart            = "./plain"
  namespace        = "shop"
  create_namespace = true
}

resource "kubernetes_secret_v1" "shop" {
  metadata {
    name      = "key"
    namespace = "shop"
  }
}

resource "helm_release" "till" {
  name  = "till"
  chart = "./plain"
}

resource "kubernetes_annotations" "till" {
  api_version = "v1"
  kind        = "ConfigMap"
  annotations = { owner = "sales" }

  metadata {
    name      = "till-settings"
    namespace = "default"
  }
}

resource "kubernetes_namespace_v1" "stock" {
  metadata {
    name = "stock"
  }
}

resource "helm_release" "stock" {
  name             = "stock"
  chart            = "./plain"
  namespace        = "stock"
  create_namespace = true
}
