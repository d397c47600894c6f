package compile

import (
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

const (
	awsFile   = "facts/hashicorp/aws/test.hcl"
	minedFile = "mined/resource/aws.txt"
)

// folder is a catalog with the schemas of two providers. The archives are only listed, and read from the binary.
func folder(files map[string]string) fstest.MapFS {
	all := fstest.MapFS{
		"schemas/hashicorp_aws.bin": {}, "schemas/hashicorp_helm.bin": {},
		"facts/hashicorp/aws/empty.hcl": {}, minedFile: {},
	}
	for name, text := range files {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return all
}

// vpc returns a file in which a fact about aws_vpc starts on line 2, and its body on line 4.
func vpc(head, body string) string {
	return "resource \"aws_vpc\" {\n" + head + " {\nevidence = \"a test\"\n" + body + "\n}\n}\n"
}

func TestMistakesHaveTheirFileAndLine(t *testing.T) {
	edits := vpc("edits", `replacing = ["cidr_block"]`)
	object := vpc("object", `key = "cidr_block"`)
	for _, test := range []struct{ name, file, text, want string }{
		{"garbage", awsFile, "\nnot facts at all\n", "2: Invalid block definition"},
		{"stray file", "facts/vault.txt", "garbage", "1: facts belong in"},
		{"made-up type", awsFile, "\n" + strings.Replace(edits, "vpc", "made_up", 1), "2: there is no type `aws_made_up`"},
		{"made-up pattern", awsFile, strings.Replace(edits, "vpc", "nil_*", 1), "1: there is no type `aws_nil_*`"},
		{"misspelt key", awsFile, vpc("edits", `replaceing = []`), "4: `replaceing` is not expected here; the nearest is `replacing`"},
		{"misspelt fact", awsFile, vpc("edit", ""), "2: `edit` is not expected here"},
		{"misspelt top", awsFile, `resorce "aws_vpc" {}`, "1: `resorce` is not expected here"},
		{"no evidence", awsFile, strings.Replace(edits, `evidence = "a test"`, "", 1), "2: `edits` needs `evidence`"},
		{"empty evidence", awsFile, strings.Replace(edits, "a test", "", 1), "3: `evidence` is empty"},
		{"wrong kind of value", awsFile, vpc("edits", `replacing = "cidr_block"`), "4: `replacing` must be list(string)"},
		{"reference", awsFile, vpc("edits", `replacing = [cidr_block]`), "4: `replacing` must be list(string), written out"},
		{"made-up argument", awsFile, vpc("edits", "replacing = [\n\"cidr\"]"), "5: `aws_vpc` has no `cidr`"},
		{"computed key", awsFile, vpc("object", `key = "arn"`), "4: `arn` of `aws_vpc` is not an argument"},
		{"second object", awsFile, object + object, "8: `aws_vpc` already has its `object`, at " + awsFile + ":2"},
		{"no label", awsFile, vpc("names", `types = ["aws_vpc"]`), "2: `names` needs its argument as a label"},
		{"nameless target", awsFile, vpc(`names "cidr_block"`, `types = ["aws_eip"]`), "4: `aws_eip` has no `object` block"},
		{"other's argument", awsFile, vpc(`needs "aws_eip"`, `on "cidr_block" {}`), "4: `aws_eip` has no `cidr_block`"},
		{"empty condition", awsFile, vpc("object", "key = \"cidr_block\"\nwhen \"tags\" {}"), "5: a condition needs exactly one"},
		{"made-up setting", awsFile, vpc(`scope "zone"`, `settings = ["area"]`), "4: `provider` has no `area`"},
		{"unclosed hole", awsFile, vpc("object", "key = \"tags\"\nspelling \"a/{tags\" {}"), "2: \"a/{tags\" has a brace"},
		{"mined garbage", minedFile, "# head\ngarbage\n", "2: expected `resource aws_NAME JSON`"},
		{"mined key", minedFile, `resource aws_vpc {"edit":[]}`, `1: json: unknown field "edit"`},
		{"mined argument", minedFile, `resource aws_vpc {"object":{"key":"name"}}`, "1: `aws_vpc` has no `name`"},
		{"mined order", minedFile, "resource aws_vpc {}\nresource aws_eip {}\n", "2: the lines are not sorted"},
	} {
		_, err := Facts(folder(map[string]string{test.file: test.text}))
		if want := test.file + ":" + test.want; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", test.name, err, want)
		}
	}
}

func TestEachLabelOfEachFileGivesALine(t *testing.T) {
	text, err := Facts(folder(map[string]string{
		awsFile: `
			resource "aws_vpc" "aws_eks_*" {
			  edits { evidence = "first" }
			}`,
		"facts/acme/widgets/test.hcl": `
			resource "widgets_box" {
			  needs "helm_release" {
			    on "chart" { other = "name" }
			    error    = "not ready"
			    evidence = "a provider without a schema"
			  }
			}
			resource "aws_vpc" {
			  edits { evidence = "second" }
			}`,
	}))
	want := header + `resource *aws aws_eks_* {"edits":[{"evidence":"first","from_pattern":true}]}
resource aws_vpc {"edits":[{"evidence":"second"}]}
resource aws_vpc {"edits":[{"evidence":"first"}]}
resource widgets_box {"needs":[{"error":"not ready","evidence":"a provider without a schema","on":[{"argument":"chart","other":"name"}],"type":"helm_release"}]}
`
	if err != nil || string(text) != want {
		t.Errorf("got %v and\n%s", err, text)
	}
}

func TestTheManualNamesEveryBlockAndArgument(t *testing.T) {
	page, err := os.ReadFile("../../../docs/facts.md")
	if err != nil {
		t.Fatal(err)
	}
	var check func(reflect.Type)
	check = func(block reflect.Type) {
		for _, f := range orderedFields(block) {
			if !f.has("label") && !regexp.MustCompile("`"+f.name+"[` ]").Match(page) {
				t.Errorf("docs/facts.md does not name `%s` of %s", f.name, block)
			}
			if f.blockType() != nil {
				check(f.blockType())
			}
		}
	}
	for _, kind := range kinds {
		check(kind)
	}
}

func FuzzFacts(f *testing.F) {
	f.Add(vpc(`needs "aws_eip"`, "on \"tags\" {}\nwhen \"tags\" { is = [\"\"] }"), `resource aws_vpc {"object":{"key":"tags"}}`)
	f.Fuzz(func(t *testing.T, written, mined string) {
		text, err := Facts(folder(map[string]string{awsFile: written, minedFile: mined}))
		if (text == nil) == (err == nil) {
			t.Errorf("got %q and %v", text, err)
		}
	})
}
