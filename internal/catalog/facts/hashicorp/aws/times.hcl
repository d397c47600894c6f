# Rough times to create. Every other type counts as taking seconds.

resource "aws_eks_cluster" {
  takes {
    about    = "9m"
    evidence = "observed-times.tsv"
  }
}

resource "aws_eks_node_group" {
  takes {
    about    = "2m"
    evidence = "observed-times.tsv"
  }
}

resource "aws_db_instance" {
  takes {
    about    = "4m"
    evidence = "observed-times.tsv"
  }
}

resource "aws_lb" "aws_alb" {
  takes {
    about    = "2m30s"
    evidence = "observed-times.tsv"
  }
}

resource "aws_nat_gateway" {
  takes {
    about    = "1m40s"
    evidence = "observed-times.tsv"
  }
}

resource "aws_instance" {
  takes {
    about    = "15s"
    evidence = "observed-times.tsv"
  }
}

resource "aws_kms_key" {
  takes {
    about    = "25s"
    evidence = "observed-times.tsv"
  }
}

resource "aws_acm_certificate_validation" {
  takes {
    about    = "1m45s"
    evidence = "observed-times.tsv"
  }
}

resource "aws_route53_record" {
  takes {
    about    = "35s"
    evidence = "observed-times.tsv"
  }
}

resource "aws_cloudfront_distribution" {
  takes {
    about    = "3m30s"
    evidence = "observed-times.tsv"
  }
}

resource "aws_ec2_transit_gateway_vpc_attachment" {
  takes {
    about    = "2m"
    evidence = "observed-times.tsv"
  }
}

resource "aws_efs_mount_target" {
  takes {
    about    = "1m30s"
    evidence = "observed-times.tsv"
  }
}

resource "aws_elasticache_replication_group" {
  takes {
    about    = "6m"
    evidence = "observed-times.tsv"
  }
}

resource "aws_sqs_queue_policy" {
  takes {
    about    = "25s"
    evidence = "observed-times.tsv"
  }
}

resource "aws_ec2_transit_gateway_peering_attachment_accepter" {
  takes {
    about    = "2m"
    evidence = "hashicorp/terraform-provider-aws#14228"
  }
}

resource "aws_rds_cluster_instance" "aws_docdb_cluster_instance" "aws_neptune_cluster_instance" {
  takes {
    about    = "4m"
    evidence = "as aws_db_instance in observed-times.tsv, which the same API creates"
  }
}

resource "aws_opensearch_domain" "aws_elasticsearch_domain" "aws_msk_cluster" "aws_mwaa_environment" {
  takes {
    about    = "10m"
    evidence = "the least for a create that waits, with a timeout of an hour or more in aws.creates.tsv"
  }
}
