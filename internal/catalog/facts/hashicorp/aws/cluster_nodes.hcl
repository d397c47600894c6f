# What an EKS add-on needs of its cluster. One that is only a DaemonSet is active without nodes.

# The provider waits 20 minutes for an add-on, which is enough for the others. The reports are about CoreDNS.
resource "aws_eks_addon" {
  needs "aws_eks_node_group" "aws_eks_fargate_profile" {
    pattern = "ready_cluster"
    when "addon_name" { is = ["coredns"] }
    on "cluster_name" { names = ["aws_eks_cluster"] }
    because  = "the add-on is active only once its pods run"
    error    = "timeout while waiting for state to become 'ACTIVE' (last state: 'DEGRADED')"
    evidence = "pairs.tsv (4 owners); hashicorp/terraform-provider-aws#20404; terraform-aws-modules/terraform-aws-eks#1801 and #1838"
  }
  needs "aws_autoscaling_group" {
    pattern = "ready_cluster"
    when "addon_name" { is = ["coredns"] }
    on "cluster_name" {
      other          = "tag.key"
      names          = ["aws_eks_cluster"]
      other_template = "kubernetes.io/cluster/{value}"
    }
    because  = "the add-on is active only once its pods run"
    error    = "timeout while waiting for state to become 'ACTIVE' (last state: 'DEGRADED')"
    evidence = "pairs.tsv (4 owners); hashicorp/terraform-provider-aws#20404; terraform-aws-modules/terraform-aws-eks#1801 and #1838"
  }
  needs "aws_eks_pod_identity_association" {
    pattern = "grant"
    when "addon_name" { is = ["aws-ebs-csi-driver"] }
    when "service_account_role_arn" { is = [""] }
    on "cluster_name" { names = ["aws_eks_cluster"] }
    given "service_account" { is = ["ebs-csi-controller-sa"] }
    because  = "a pod gets its credentials only if the association is there when it starts"
    error    = "timeout while waiting for state to become 'ACTIVE'"
    evidence = "aws-samples/karpenter-blueprints#46; terraform-aws-modules/terraform-aws-eks-pod-identity#8; upbound/configuration-aws-eks#142"
  }
}
