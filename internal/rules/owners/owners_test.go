package owners

import (
	"testing"

	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/ruletest"
)

const group = `
variable "inline" { type = bool }
resource "aws_security_group" "a" {
  ingress { from_port = 1 }
}
resource "aws_security_group" "b" {}
resource "aws_security_group_rule" "r" {
  security_group_id = aws_security_group.a.id
  type              = "ingress"
}
`

const role = `
resource "aws_iam_role" "r" {
  name                = "r"
  managed_policy_arns = ["arn:a"]
}
resource "aws_iam_role_policy_attachment" "p" {
  role       = aws_iam_role.r.id
  policy_arn = "arn:b"
}
`

const bucket = `
provider "aws" { alias = "other" }
resource "aws_s3_bucket" "b" { bucket_prefix = "b" }
resource "aws_s3_bucket_policy" "one" {
  bucket = aws_s3_bucket.b.id
  policy = "1"
}
resource "aws_s3_bucket_policy" "two" {
  bucket = aws_s3_bucket.b.bucket
  policy = "2"
}
`

const members = `
resource "google_project_iam_binding" "b" {
  project = "p"
  role    = "roles/viewer"
  members = ["user:a"]
}
resource "google_project_iam_member" "m" {
  project = "p"
  role = "roles/viewer"
  member  = "user:b"
}
`

const network = `
resource "azurerm_virtual_network" "n" {
  name                = "n"
  resource_group_name = "g"
  subnet { name = "a" }
}
resource "azurerm_subnet" "s" {
  virtual_network_name = azurerm_virtual_network.n.name
  resource_group_name  = "g"
}
`

const disk = `
resource "google_compute_instance" "i" {
  name = "i"
}
resource "google_compute_attached_disk" "d" { instance = google_compute_instance.i.id }
`

func findingsOn(t *testing.T, text string) []finding.Finding {
	return Conflicting.InRoot(ruletest.Analyze(t, engine.OpenTofu, map[string]string{"main.tf": text})).Findings
}

func TestClashes(t *testing.T) {
	const inline = "ingress { from_port = 1 }"
	const dynamic = "dynamic \"ingress\" {\nfor_each = var.inline ? [1] : []\ncontent { from_port = 1 }\n}"
	for name, test := range map[string]struct {
		root  string
		edits []string
		want  string
	}{
		"inline and separate":     {group, nil, "the ingress rules of one object,"},
		"an empty list":           {group, []string{inline, "ingress = []"}, "ingress rules"},
		"for some values":         {group, []string{inline, dynamic}, "when `var.inline` is true"},
		"never both":              {group, []string{inline, dynamic, "type  ", "count = var.inline ? 0 : 1\ntype"}, ""},
		"the other direction":     {group, []string{`= "ingress"`, `= "egress"`}, ""},
		"another group":           {group, []string{".a.id", ".b.id"}, ""},
		"ignored":                 {group, []string{inline, inline + "\nlifecycle { ignore_changes = [ingress] }"}, ""},
		"managed policies":        {role, nil, "managed policies"},
		"a policy that is listed": {role, []string{"arn:b", "arn:a"}, ""},
		"two for one bucket":      {bucket, nil, "`aws_s3_bucket_policy.one` and `aws_s3_bucket_policy.two`"},
		"the same twice":          {bucket, []string{`"2"`, `"1"`}, ""},
		"another account":         {bucket, []string{`"2"`, "\"2\"\nprovider = aws.other"}, ""},
		"instances of one block":  {bucket, []string{`"1"`, "count.index\ncount = 2", ".b.bucket", ".b.arn"}, "several instances"},
		"binding and member":      {members, nil, "role's members"},
		"another role":            {members, []string{`role = "roles/viewer"`, `role = "roles/editor"`}, ""},
		"a member that is listed": {members, []string{"user:b", "user:a"}, ""},
		"a condition":             {members, []string{`"user:b"`, "\"user:b\"\ncondition { title = \"t\" }"}, ""},
		"a whole policy":          {members, []string{"iam_binding", "iam_policy", "members =", "policy_data =", "role    =", "#"}, "IAM policy"},
		"a policy that lists it": {
			members, []string{"iam_binding", "iam_policy", `members = ["user:a"]`, `policy_data = jsonencode(["user:b"])`, "role    =", "#"}, "",
		},
		"subnets":                {network, nil, "the subnets"},
		"another resource group": {network, []string{`name  = "g"`, `name = "h"`}, ""},
		"unset, and still owned": {disk, nil, "attached disks"},
	} {
		t.Run(name, func(t *testing.T) {
			var wants []string
			if test.want != "" {
				wants = []string{"warning: " + test.want}
			}
			ruletest.Expect(t, findingsOn(t, ruletest.Edited(t, test.root, test.edits...)), wants...)
		})
	}
}

func TestIgnoringAnUnsetArgumentIsASafeFix(t *testing.T) {
	fix := findingsOn(t, disk)[0].Fixes[0]
	if !fix.Safe {
		t.Error("the fix is not safe")
	}
	ruletest.Expect(t, findingsOn(t, ruletest.AfterEdits(disk, fix.Edits)))
}
