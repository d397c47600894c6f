resource "local_file" "local_sensitive_file" {
  edits {
    replacing = ["*"]
    evidence  = "model-labelled"
  }

  files {
    paths  = ["filename", "source"]
    writes = "filename"
    gives = {
      file             = "content"
      filebase64       = "content_base64"
      filemd5          = "content_md5"
      filesha1         = "content_sha1"
      filesha256       = "content_sha256"
      filesha512       = "content_sha512"
      filebase64sha256 = "content_base64sha256"
      filebase64sha512 = "content_base64sha512"
    }
    evidence = "model-labelled"
  }
}

data "local_file" "local_sensitive_file" {
  files {
    opens    = "filename"
    evidence = "model-labelled"
  }
}
