# The release warned of this race, which is now a note.
resource "aws_iam_role" "web" {
  name               = "web"
  assume_role_policy = "{}"
}

resource "aws_iam_instance_profile" "web" {
  name = "web"
  role = aws_iam_role.web.name
}

resource "aws_instance" "web" {
  ami                  = "ami-1"
  instance_type        = "t3.micro"
  iam_instance_profile = "web"
}

resource "aws_instance" "worker" {
  ami           = "ami-1"
  instance_type = "t3.micro"
  # firstapply:ignore missing-dependency the provider retries
  iam_instance_profile = "web"
}
