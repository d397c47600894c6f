# What the types of any provider create, by their names. The first that matches counts.

resource "*_db_instance*" "*_rds_*" "*sql_*" "*_database*" {
  server {
    word     = "database"
    evidence = "model-labelled"
  }
}

resource "*cluster*" {
  server {
    word     = "cluster"
    evidence = "model-labelled"
  }
}

resource "*organizations_account*" {
  server {
    word     = "account"
    evidence = "model-labelled"
  }
}
