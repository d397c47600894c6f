# With `rfc3339` set, the provider works out the rest during the plan.
resource "time_static" {
  derived "year" {
    value    = config.rfc3339 == null ? after_apply(0) : tonumber(formatdate("YYYY", config.rfc3339))
    evidence = "model-labelled"
  }

  derived "month" {
    value    = config.rfc3339 == null ? after_apply(0) : tonumber(formatdate("M", config.rfc3339))
    evidence = "model-labelled"
  }

  derived "day" {
    value    = config.rfc3339 == null ? after_apply(0) : tonumber(formatdate("D", config.rfc3339))
    evidence = "model-labelled"
  }

  derived "hour" {
    value    = config.rfc3339 == null ? after_apply(0) : tonumber(formatdate("h", config.rfc3339))
    evidence = "model-labelled"
  }

  derived "minute" {
    value    = config.rfc3339 == null ? after_apply(0) : tonumber(formatdate("m", config.rfc3339))
    evidence = "model-labelled"
  }

  derived "second" {
    value    = config.rfc3339 == null ? after_apply(0) : tonumber(formatdate("s", config.rfc3339))
    evidence = "model-labelled"
  }

  derived "id" {
    value    = config.rfc3339 == null ? after_apply("") : config.rfc3339
    evidence = "model-labelled"
  }

  derived "unix" {
    needs    = [self.rfc3339]
    evidence = "model-labelled"
  }

  edits {
    replacing = ["*"]
    evidence  = "model-labelled"
  }
}

resource "time_offset" "time_rotating" "time_sleep" {
  edits {
    replacing = ["triggers"]
    evidence  = "model-labelled"
  }
}
