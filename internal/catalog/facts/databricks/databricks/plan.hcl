resource "databricks_sql_table" {
  plan {
    supplied = ["effective_properties"]
    evidence = "SetNew in catalog/resource_sql_table.go"
  }
}
