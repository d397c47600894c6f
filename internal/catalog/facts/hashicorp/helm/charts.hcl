chart "argo-cd" "argo-workflows" "argo-rollouts" "argo-events" {
  defines {
    groups   = ["argoproj.io"]
    evidence = "model-labelled"
  }
}

chart "kube-prometheus-stack" "prometheus-operator-crds" {
  defines {
    groups   = ["monitoring.coreos.com"]
    evidence = "model-labelled"
  }
}

chart "aws-load-balancer-controller" {
  defines {
    groups   = ["elbv2.k8s.aws"]
    evidence = "model-labelled"
  }
}

chart "base" {
  defines {
    groups   = ["*.istio.io"]
    evidence = "model-labelled"
  }
}

chart "cloudnative-pg" {
  defines {
    groups   = ["postgresql.cnpg.io"]
    evidence = "model-labelled"
  }
}

chart "sealed-secrets" {
  defines {
    groups   = ["bitnami.com"]
    evidence = "model-labelled"
  }
}

chart "flux2" {
  defines {
    groups   = ["*.toolkit.fluxcd.io"]
    evidence = "model-labelled"
  }
}

chart "secrets-store-csi-driver" {
  defines {
    groups   = ["secrets-store.csi.x-k8s.io"]
    evidence = "model-labelled"
  }
}
