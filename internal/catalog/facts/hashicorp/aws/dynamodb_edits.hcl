# The probe cannot see this, since the plan of a change calls the service.
resource "aws_dynamodb_table" {
  edits {
    replacing = ["name", "hash_key", "range_key"]
    evidence  = "a run of 6.46.0 against the mock"
  }
}
