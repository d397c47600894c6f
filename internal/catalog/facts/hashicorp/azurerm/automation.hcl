resource "azurerm_automation_schedule" "azurerm_automation_credential" {
  object {
    key      = "name"
    within   = ["resource_group_name", "automation_account_name"]
    evidence = "model-labelled"
  }
}

resource "azurerm_automation_hybrid_runbook_worker_group" {
  names "credential_name" {
    types    = ["azurerm_automation_credential"]
    evidence = "model-labelled"
  }
}

resource "azurerm_automation_job_schedule" {
  names "automation_account_name" {
    types    = ["azurerm_automation_account"]
    evidence = "model-labelled"
  }

  names "runbook_name" {
    types    = ["azurerm_automation_runbook"]
    evidence = "model-labelled"
  }

  names "schedule_name" {
    types    = ["azurerm_automation_schedule"]
    evidence = "model-labelled"
  }
}
