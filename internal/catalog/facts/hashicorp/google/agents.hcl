# Grants to a service's own account, which exists only once its API is on. That may be in another
# project than the grant's, so any block that turns the API on in time will do.

resource "google_project_iam_member" {
  needs "google_project_service" {
    pattern = "switch"
    when "member" { is = ["*-compute@developer.gserviceaccount.com", "*@compute-system.iam.gserviceaccount.com"] }
    given "service" { is = ["compute.googleapis.com"] }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners"
  }

  needs "google_project_service" {
    pattern = "switch"
    when "member" { is = ["*@cloudbuild.gserviceaccount.com"] }
    given "service" { is = ["cloudbuild.googleapis.com"] }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners"
  }

  needs "google_project_service" {
    pattern = "switch"
    when "member" { is = ["*@container-engine-robot.iam.gserviceaccount.com"] }
    given "service" { is = ["container.googleapis.com"] }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners"
  }

  needs "google_project_service" {
    pattern = "switch"
    on "member" {
      other          = "service"
      template       = "serviceAccount:service-{*}@gcp-sa-{value}.iam.gserviceaccount.com"
      other_template = "{value}.googleapis.com"
    }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners"
  }
}

resource "google_project_iam_binding" {
  needs "google_project_service" {
    pattern = "switch"
    when "members" { is = ["*-compute@developer.gserviceaccount.com", "*@compute-system.iam.gserviceaccount.com"] }
    given "service" { is = ["compute.googleapis.com"] }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners, with google_project_iam_member"
  }

  needs "google_project_service" {
    pattern = "switch"
    when "members" { is = ["*@cloudbuild.gserviceaccount.com"] }
    given "service" { is = ["cloudbuild.googleapis.com"] }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners, with google_project_iam_member"
  }

  needs "google_project_service" {
    pattern = "switch"
    when "members" { is = ["*@container-engine-robot.iam.gserviceaccount.com"] }
    given "service" { is = ["container.googleapis.com"] }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners, with google_project_iam_member"
  }

  needs "google_project_service" {
    pattern = "switch"
    on "members" {
      other          = "service"
      template       = "serviceAccount:service-{*}@gcp-sa-{value}.iam.gserviceaccount.com"
      other_template = "{value}.googleapis.com"
    }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners, with google_project_iam_member"
  }
}

resource "google_kms_crypto_key_iam_member" {
  needs "google_project_service" {
    pattern = "switch"
    when "member" { is = ["*-compute@developer.gserviceaccount.com", "*@compute-system.iam.gserviceaccount.com"] }
    given "service" { is = ["compute.googleapis.com"] }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners, with google_project_iam_member"
  }

  needs "google_project_service" {
    pattern = "switch"
    when "member" { is = ["*@cloudbuild.gserviceaccount.com"] }
    given "service" { is = ["cloudbuild.googleapis.com"] }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners, with google_project_iam_member"
  }

  needs "google_project_service" {
    pattern = "switch"
    when "member" { is = ["*@container-engine-robot.iam.gserviceaccount.com"] }
    given "service" { is = ["container.googleapis.com"] }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners, with google_project_iam_member"
  }

  needs "google_project_service" {
    pattern = "switch"
    on "member" {
      other          = "service"
      template       = "serviceAccount:service-{*}@gcp-sa-{value}.iam.gserviceaccount.com"
      other_template = "{value}.googleapis.com"
    }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners, with google_project_iam_member"
  }
}

resource "google_service_account_iam_member" {
  needs "google_project_service" {
    pattern = "switch"
    when "member" { is = ["*-compute@developer.gserviceaccount.com", "*@compute-system.iam.gserviceaccount.com"] }
    given "service" { is = ["compute.googleapis.com"] }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners, with google_project_iam_member"
  }

  needs "google_project_service" {
    pattern = "switch"
    when "member" { is = ["*@cloudbuild.gserviceaccount.com"] }
    given "service" { is = ["cloudbuild.googleapis.com"] }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners, with google_project_iam_member"
  }

  needs "google_project_service" {
    pattern = "switch"
    when "member" { is = ["*@container-engine-robot.iam.gserviceaccount.com"] }
    given "service" { is = ["container.googleapis.com"] }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners, with google_project_iam_member"
  }

  needs "google_project_service" {
    pattern = "switch"
    on "member" {
      other          = "service"
      template       = "serviceAccount:service-{*}@gcp-sa-{value}.iam.gserviceaccount.com"
      other_template = "{value}.googleapis.com"
    }
    because  = "the service's own account comes into being when its API is turned on"
    error    = "Service account does not exist"
    evidence = "the habit of 3 owners, with google_project_iam_member"
  }
}
