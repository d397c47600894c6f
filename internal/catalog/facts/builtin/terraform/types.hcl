resource "terraform_data" {
  plan {
    not_null = ["id"]
    evidence = "model-labelled"
  }

  derived "output" {
    value    = config.input == null ? null : after_apply(config.input)
    evidence = "model-labelled"
  }

  edits {
    replacing       = ["triggers_replace"]
    exact           = true
    imports_only_id = true
    recomputed "output" { after = ["input"] }
    evidence = "model-labelled"
  }

  echoes "output" {
    argument = "input"
    evidence = "model-labelled"
  }
}
