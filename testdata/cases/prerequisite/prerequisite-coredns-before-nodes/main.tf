# The CoreDNS add-on becomes active only when its pods run. It names the cluster alone, so it does
# not wait for the only node group, and ends up degraded when the nodes are late.

variable "subnet_ids" {
  type    = list(string)
  default = ["subnet-0aa11111", "subnet-0bb22222"]
}

resource "aws_eks_cluster" "lab" {
  name     = "lab"
  role_arn = "arn:aws:iam::123456789012:role/lab-control-plane"

  vpc_config {
    subnet_ids = var.subnet_ids
  }
}

resource "aws_eks_node_group" "general" {
  cluster_name    = aws_eks_cluster.lab.name
  node_group_name = "general"
  node_role_arn   = "arn:aws:iam::123456789012:role/lab-nodes"
  subnet_ids      = var.subnet_ids

  scaling_config {
    min_size     = 1
    desired_size = 2
    max_size     = 3
  }
}

resource "aws_eks_addon" "network" {
  cluster_name = aws_eks_cluster.lab.name
  addon_name   = "vpc-cni"
}

resource "aws_eks_addon" "dns" {
  cluster_name = aws_eks_cluster.lab.name # want: missing-dependency warning
  addon_name   = "coredns"
}
