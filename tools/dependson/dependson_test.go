//go:build devtools

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"firstapply/internal/config"
	"firstapply/internal/testkit"
)

// needed has one entry that a check asks for, one that it cannot know of, and one that a reference implies.
const needed = `
resource "aws_iam_role" "r" { name = "worker" }
resource "aws_sqs_queue" "q" {}
resource "aws_iam_role_policy" "p" {
  role = "worker"
  depends_on = [
    # The role is only named.
    aws_iam_role.r,
    aws_sqs_queue.q, # just in case
  ]
}
resource "aws_sqs_queue_policy" "p" {
  queue_url  = aws_sqs_queue.q.id
  depends_on = [aws_sqs_queue.q]
}
`

const listHead = "repository\tcommit\towner\n"

// twoOwners lays out three repositories, of which two belong to one owner.
func twoOwners(t *testing.T) []string {
	dir := testkit.Tree(t, map[string]string{
		"list.tsv":          listHead + "a/x\tHEAD\tann\na/y\tHEAD\tann\nb/x\tHEAD\tbob\n",
		"a+x/main.tf":       needed,
		"a+y/main.tf":       needed,
		"b+x/infra/main.tf": needed,
		"b+x/old/main.tf":   "depends_on {",
	})
	return []string{"-list", filepath.Join(dir, "list.tsv"), "-trees", dir}
}

func runCommand(t *testing.T, command string, arguments ...string) (out, log string) {
	t.Helper()
	var stdout, stderr strings.Builder
	testkit.Must(t, run(append([]string{command}, arguments...), &stdout, &stderr))
	return stdout.String(), stderr.String()
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

const (
	tableHead = "owners\tentries\tlater\tearlier\tlink\texamples\n"
	roleRow   = "2\t3\taws_iam_role_policy\taws_iam_role\t-\ta/x/main.tf:8 b/x/infra/main.tf:8\n"
	queueRow  = "2\t3\taws_iam_role_policy\taws_sqs_queue\t-\ta/x/main.tf:9 b/x/infra/main.tf:9\n"
)

func TestPairsCountOwners(t *testing.T) {
	out, log := runCommand(t, "pairs", twoOwners(t)...)
	wantText(t, out, tableHead+roleRow+queueRow)
	wantText(t, log, "3 repositories: 3 folders read, 1 did not load\n")

	out, _ = runCommand(t, "pairs", append(twoOwners(t), "-owners", "3")...)
	wantText(t, out, tableHead)
}

func TestComments(t *testing.T) {
	out, _ := runCommand(t, "pairs", append(twoOwners(t), "-comments", "-examples", "1")...)
	wantText(t, out, `aws_iam_role_policy after aws_iam_role (owners: 2)
  "The role is only named." a/x/main.tf:8
aws_iam_role_policy after aws_sqs_queue (owners: 2)
  "just in case" a/x/main.tf:9
`)
}

func TestRecall(t *testing.T) {
	for _, mode := range []string{"-each=false", "-each=true"} {
		out, _ := runCommand(t, "recall", append(twoOwners(t), mode)...)
		scores, misses, _ := strings.Cut(out, "Missed:\n")
		wantText(t, misses, tableHead+queueRow)
		row := strings.Fields(strings.Split(scores, "\n")[1])
		wantText(t, strings.Join(row, " "), "two resources 6 50.0% 50.0% 4 50.0%")
	}
}

func load(t *testing.T, files map[string]string) folder {
	t.Helper()
	dir := testkit.Tree(t, files)
	cfg, err := config.NewLoader(config.Disk{}).Load(filepath.ToSlash(dir), config.Options{})
	testkit.Must(t, err)
	return folder{tree: dir, config: cfg, entries: independentEntries(cfg)}
}

var everyKind = map[string]string{
	"inner/main.tf": `output "o" { value = 1 }`,
	"main.tf": `
resource "x_role" "r" {}
resource "x_grant" "g" {
  count = 2
  role  = x_role.r.id
}
resource "time_sleep" "t" { depends_on = [x_grant.g[0], /* twice */ x_grant.g[1]] }
resource "x_cluster" "c" {
  identity   = x_role.r.id
  depends_on = [x_grant.g]
}
module "local" { source = "./inner" }
module "remote" {
  source     = "someone/network/aws"
  depends_on = [time_sleep.t, x_grant.g]
}
data "kubernetes_service_v1" "s" { depends_on = [module.local, module.remote] }
output "o" {
  value      = 1
  depends_on = [module.local.o]
}`,
}

func TestEntriesOfEveryKind(t *testing.T) {
	var got strings.Builder
	for _, e := range load(t, everyKind).entries {
		for _, p := range pairsOf(e) {
			got.WriteString(p.later + ", " + p.earlier + ": " + classNames[classOf(e)] + " [" + linkOf(e) + "]\n")
		}
	}
	wantText(t, got.String(), `time_sleep, x_grant: a script, a pause or a value []
x_cluster, x_grant: two resources [identity > x_role < role]
data.kubernetes_service, module.inner: a local module []
data.kubernetes_service, module.network: a module that is not installed []
module.network, time_sleep: a module that is not installed []
module.network, time_sleep after x_grant: a module that is not installed []
output, module.inner: a local module []
`)
}

func TestDeletingLeavesOnlyWhatWasImplied(t *testing.T) {
	f := load(t, everyKind)
	cfg, err := config.NewLoader(f.without(f.entries)).Load(f.config.Root.Dir, config.Options{})
	testkit.Must(t, err)
	left := independentEntries(cfg)
	if len(left) != 1 || pairsOf(left[0])[0] != (pair{"module.network", "x_grant"}) {
		t.Errorf("%d entries are left", len(left))
	}
}

func TestCheckout(t *testing.T) {
	testkit.Need(t, "git")
	dir := testkit.Tree(t, map[string]string{
		"list.tsv": listHead + "a/x\tHEAD\tann\n", "clones/a+x/infra/main.tf": needed, "clones/a+x/run.sh": "",
	})
	const commit = "-c user.name=t -c user.email=t@example.com commit --no-gpg-sign -m t"
	for _, arguments := range []string{"init", "add .", commit} {
		git := exec.Command("git", strings.Fields(arguments)...)
		git.Dir = filepath.Join(dir, "clones", "a+x")
		testkit.Must(t, git.Run())
	}
	t.Chdir(dir)
	runCommand(t, "checkout", "-list", "list.tsv", "-clones", "clones", "-trees", "trees")
	text, err := os.ReadFile("trees/a+x/infra/main.tf")
	testkit.Must(t, err)
	wantText(t, string(text), needed)
	if _, err := os.Stat("trees/a+x/run.sh"); err == nil {
		t.Error("a script was checked out")
	}
}

func TestBadInputIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		listHead + "a/x\tHEAD\n":      "list.tsv: record on line 2",
		"a/x\tHEAD\tann\n":            "list.tsv:1: the columns must be",
		listHead + "a/x\tHEAD\tann\n": "a/x is not checked out",
	} {
		dir := testkit.Tree(t, map[string]string{"list.tsv": text})
		err := run([]string{"pairs", "-list", filepath.Join(dir, "list.tsv"), "-trees", dir}, io.Discard, io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
