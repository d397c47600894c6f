# The API groups with a dot that every server has.

api "admissionregistration.k8s.io" "apiextensions.k8s.io" "apiregistration.k8s.io" {
  available { evidence = "model-labelled" }
}

api "authentication.k8s.io" "authorization.k8s.io" "certificates.k8s.io" {
  available { evidence = "model-labelled" }
}

api "coordination.k8s.io" "discovery.k8s.io" "events.k8s.io" {
  available { evidence = "model-labelled" }
}

api "flowcontrol.apiserver.k8s.io" "internal.apiserver.k8s.io" "networking.k8s.io" {
  available { evidence = "model-labelled" }
}

api "node.k8s.io" "rbac.authorization.k8s.io" "resource.k8s.io" {
  available { evidence = "model-labelled" }
}

api "scheduling.k8s.io" "storage.k8s.io" "storagemigration.k8s.io" {
  available { evidence = "model-labelled" }
}
