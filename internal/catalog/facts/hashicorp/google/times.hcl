# Rough times to create.

resource "google_compute_network" {
  takes {
    about    = "20s"
    evidence = "apply logs in tools/evidence/observed-times.tsv"
  }
}

resource "google_container_cluster" {
  takes {
    about    = "5m"
    evidence = "apply logs in tools/evidence/observed-times.tsv"
  }
}

resource "google_container_node_pool" {
  takes {
    about    = "90s"
    evidence = "apply logs in tools/evidence/observed-times.tsv"
  }
}

resource "google_project_service" {
  takes {
    about    = "5s"
    up_to    = "2m"
    evidence = "apply logs in tools/evidence/observed-times.tsv"
  }
}

resource "google_service_networking_connection" {
  takes {
    about    = "1m"
    evidence = "apply logs in tools/evidence/observed-times.tsv"
  }
}

resource "google_sql_database_instance" {
  takes {
    about    = "11m"
    evidence = "apply logs in tools/evidence/observed-times.tsv"
  }
}
