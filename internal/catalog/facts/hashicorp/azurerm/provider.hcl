provider {
  connection {
    ignored  = ["features", "partner_id", "disable_terraform_partner_id"]
    evidence = "model-labelled"
  }
}
