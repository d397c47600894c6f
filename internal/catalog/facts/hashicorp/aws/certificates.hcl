# A certificate has its ARN at once, but services refuse it until it is issued.

resource "aws_lb_listener" "aws_alb_listener" "aws_lb_listener_certificate" "aws_alb_listener_certificate" {
  needs "aws_acm_certificate_validation" {
    pattern = "completion"
    on "certificate_arn" {}
    because  = "the service takes only a certificate that is issued"
    error    = "UnsupportedCertificate"
    evidence = "pairs.tsv (4 owners); hashicorp/terraform-provider-aws#26245; govuk-paas/paas-cf#3063"
  }
}

resource "aws_elb" {
  needs "aws_acm_certificate_validation" {
    pattern = "completion"
    on "listener.ssl_certificate_id" { other = "certificate_arn" }
    because  = "the service takes only a certificate that is issued"
    error    = "CertificateNotFound"
    evidence = "provider docs, r/acm_certificate_validation; aws.creates.tsv"
  }
}

resource "aws_cloudfront_distribution" {
  needs "aws_acm_certificate_validation" {
    pattern = "completion"
    on "viewer_certificate.acm_certificate_arn" { other = "certificate_arn" }
    because  = "the service takes only a certificate that is issued"
    error    = "InvalidViewerCertificate"
    evidence = "provider docs, r/acm_certificate_validation; AWS API reference, CreateDistribution"
  }
}

resource "aws_api_gateway_domain_name" {
  needs "aws_acm_certificate_validation" {
    pattern = "completion"
    on "certificate_arn" {}
    because  = "the service takes only a certificate that is issued"
    error    = "BadRequestException"
    evidence = "provider docs, r/api_gateway_domain_name"
  }
  needs "aws_acm_certificate_validation" {
    pattern = "completion"
    on "regional_certificate_arn" { other = "certificate_arn" }
    because  = "the service takes only a certificate that is issued"
    error    = "BadRequestException"
    evidence = "provider docs, r/api_gateway_domain_name"
  }
}

resource "aws_apigatewayv2_domain_name" {
  needs "aws_acm_certificate_validation" {
    pattern = "completion"
    on "domain_name_configuration.certificate_arn" { other = "certificate_arn" }
    because  = "the service takes only a certificate that is issued"
    error    = "BadRequestException"
    evidence = "provider docs, r/acm_certificate; provider docs, r/api_gateway_domain_name"
  }
}

resource "aws_cognito_user_pool_domain" {
  needs "aws_acm_certificate_validation" {
    pattern = "completion"
    on "certificate_arn" {}
    because  = "the service takes only a certificate that is issued"
    error    = "InvalidParameterException"
    evidence = "provider docs, r/cognito_user_pool_domain"
  }
}

resource "aws_appsync_domain_name" {
  needs "aws_acm_certificate_validation" {
    pattern = "completion"
    on "certificate_arn" {}
    because  = "the service takes only a certificate that is issued"
    error    = "BadRequestException"
    evidence = "provider docs, r/acm_certificate_validation"
  }
}

resource "aws_opensearch_domain" "aws_elasticsearch_domain" {
  needs "aws_acm_certificate_validation" {
    pattern = "completion"
    on "domain_endpoint_options.custom_endpoint_certificate_arn" { other = "certificate_arn" }
    because  = "the service takes only a certificate that is issued"
    error    = "ValidationException"
    evidence = "provider docs, r/acm_certificate_validation"
  }
}

resource "aws_ec2_client_vpn_endpoint" {
  needs "aws_acm_certificate_validation" {
    pattern = "completion"
    on "server_certificate_arn" { other = "certificate_arn" }
    because  = "the service takes only a certificate that is issued"
    error    = "InvalidParameterValue"
    evidence = "provider docs, r/acm_certificate_validation"
  }
}

resource "aws_transfer_server" {
  needs "aws_acm_certificate_validation" {
    pattern = "completion"
    on "certificate" { other = "certificate_arn" }
    because  = "the service takes only a certificate that is issued"
    error    = "InvalidRequestException"
    evidence = "provider docs, r/acm_certificate_validation; AWS API reference, CreateServer"
  }
}

data "aws_acm_certificate" {
  needs "aws_acm_certificate_validation" {
    pattern = "completion"
    when "statuses" { is = ["", "ISSUED"] }
    when "statuses" { is_not = ["PENDING_VALIDATION"] }
    when "most_recent" { is_not = ["true"] }
    via "aws_acm_certificate" {
      on "domain" {
        other = "domain_name"
        names = ["aws_acm_certificate"]
      }
    }
    on "arn" { other = "certificate_arn" }
    because  = "the lookup finds only a certificate that is issued"
    error    = "no matching ACM Certificate found"
    evidence = "provider docs, d/acm_certificate"
  }
}

resource "aws_acm_certificate" {
  needs "aws_acm_certificate_validation" {
    pattern   = "finished_output"
    handed_as = ["arn", "id"]
    on "arn" {
      other = "certificate_arn"
      names = ["aws_acm_certificate"]
    }
    because  = "services take only a certificate that is issued"
    error    = "UnsupportedCertificate"
    evidence = "provider docs, r/acm_certificate; cloudposse/terraform-aws-acm-request-certificate#59"
  }
}

resource "aws_rolesanywhere_trust_anchor" {
  needs "aws_acmpca_certificate_authority_certificate" {
    pattern = "completion"
    on "source.source_data.acm_pca_arn" { other = "certificate_authority_arn" }
    because  = "an authority is active only once its own certificate is installed"
    error    = "The certificate authority is not in a valid state"
    evidence = "provider docs, r/rolesanywhere_trust_anchor"
  }
}

resource "aws_acmpca_certificate" {
  needs "aws_acmpca_certificate_authority_certificate" {
    pattern = "completion"
    on "certificate_authority_arn" {}
    because  = "an authority is active only once its own certificate is installed"
    error    = "The certificate authority is not in a valid state"
    evidence = "aws.creates.tsv"
  }
}
