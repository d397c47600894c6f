# The release reported each config map by itself. They now share a finding.
resource "kubernetes_namespace_v1" "shop" {
  metadata {
    name = "shop"
  }
}

resource "kubernetes_config_map_v1" "a" {
  metadata {
    name      = "a"
    namespace = "shop"
  }
}

resource "kubernetes_config_map_v1" "b" {
  metadata {
    name      = "b"
    namespace = "shop"
  }
}

resource "kubernetes_config_map_v1" "c" {
  metadata {
    name      = "c"
    namespace = "shop"
  }
}

resource "kubernetes_config_map_v1" "d" {
  metadata {
    name      = "d"
    namespace = "shop"
  }
}

resource "kubernetes_config_map_v1" "e" {
  metadata {
    name      = "e"
    namespace = "shop"
  }
}
