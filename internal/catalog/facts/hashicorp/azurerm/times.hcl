# Rough times to create.

resource "azurerm_key_vault" {
  takes {
    about    = "2m"
    evidence = "apply logs in tools/evidence/observed-times.tsv"
  }
}

resource "azurerm_kubernetes_cluster" {
  takes {
    about    = "6m"
    evidence = "apply logs in tools/evidence/observed-times.tsv"
  }
}

resource "azurerm_role_assignment" {
  takes {
    about    = "30s"
    evidence = "apply logs in tools/evidence/observed-times.tsv"
  }
}

resource "azurerm_storage_account" {
  takes {
    about    = "30s"
    evidence = "apply logs in tools/evidence/observed-times.tsv"
  }
}

resource "azurerm_virtual_network" {
  takes {
    about    = "10s"
    evidence = "apply logs in tools/evidence/observed-times.tsv"
  }
}

# Most types wait for an operation whose length we do not know, so a short head start proves nothing.
resource "azurerm_*" {
  takes {
    about    = "2s"
    up_to    = "3m"
    evidence = "the waits in tools/evidence/azurerm.creates.tsv, and the spread of observed-times.tsv"
  }
}
