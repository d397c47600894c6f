//go:build devtools

package main

import (
	"testing"

	"firstapply/tools/clone"
)

func TestHCLExamples(t *testing.T) {
	const text = `
resource "x_door" "%[1]s" {
  depends_on = [
    x_wall.a[0], # not x_roof.b
    "data.x_plan.c",
  ]
}
data "x_view" "v" {
  depends_on = [x_door.a, x_door.b]
}`
	e := examples{}
	e.addHCL(clone.File{Name: "a_test.go", Text: text}, inTests)
	e.addHCL(clone.File{Name: "b_test.go", Text: text}, inTests)
	e.addHCL(clone.File{Name: "page", Text: "resource \"x_door\" \"d\" {\n  depends_on = [x_wall.w]\n}"}, inDocs)
	wantRows(t, e.table("x", ""),
		"data.x_view; x_door; 0; 2; a_test.go", "x_door; data.x_plan; 0; 2; a_test.go", "x_door; x_wall; 1; 2; page")
}

func TestTypeScriptExamples(t *testing.T) {
	const text = "```typescript" + `
const one = new aws.rds.Instance("a", {}, { dependsOn: [later, exampleAwsIamRole, unknown] });
const two = new aws.ec2.Subnet("b", {}, { dependsOn: [one] });
` + "```\n```typescript" + `
const later = new aws.iam.RolePolicy("c", {});
` + "```"
	e := examples{}
	types := newAWSTypes([]string{
		"aws_db_instance", "aws_instance", "aws_subnet", "aws_iam_role", "aws_iam_role_policy",
	})
	e.addTypeScript(clone.File{Name: "page", Text: text}, types)
	wantRows(t, e.table("aws", ""),
		"aws_db_instance; aws_iam_role; 1; 0; page",
		"aws_db_instance; aws_iam_role_policy; 1; 0; page",
		"aws_subnet; aws_db_instance; 1; 0; page")
}
