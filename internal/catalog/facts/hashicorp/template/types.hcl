resource "template_dir" {
  files {
    paths    = ["source_dir", "destination_dir"]
    evidence = "model-labelled"
  }
}
