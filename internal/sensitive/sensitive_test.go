package sensitive

import (
	"slices"
	"strings"
	"testing"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/graph"
)

const root = `
variable "marked" {
  sensitive = true
  default   = "one"
}
variable "open" { default = "two" }
resource "terraform_data" "waits" { depends_on = [var.marked] }
module "m" {
  source = "./m"
  in     = "three"
}
resource "unlisted_thing" "t" {}
locals {
  foreign  = unlisted_thing.t
  open     = var.open
  ordered  = terraform_data.waits.id
  passed   = [var.marked]
  unmarked = nonsensitive(var.marked)
  called   = { hidden = sensitive("four"), shown = "five" }
  returned = module.m.out
}`

const child = `
variable "in" { sensitive = true }
output "out" {
  value     = 1
  sensitive = true
}`

func load(t *testing.T) *config.Config {
	t.Helper()
	files := map[string][]byte{"main.tf": []byte(root), "m/main.tf": []byte(child)}
	cfg, err := config.NewLoader(config.Overlay{Files: files}).Load(".", config.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func TestMayReach(t *testing.T) {
	cfg := load(t)
	g := graph.Build(cfg)
	a := New(g, catalog.New())
	for name, want := range map[string]bool{
		"open": false, "ordered": false, "passed": true, "unmarked": true, "called": true, "returned": true,
	} {
		if got := a.MayReach(g.Find(cfg.Root, graph.Local, name)); got != want {
			t.Errorf("local.%s: got %t", name, got)
		}
	}
}

func TestInFile(t *testing.T) {
	var got []string
	for _, at := range InFile(load(t), "main.tf") {
		got = append(got, root[at.Byte:at.EndByte])
	}
	if slices.Sort(got); !slices.Equal(got, []string{`"four"`, `"one"`, `"three"`}) {
		t.Errorf("got %v", got)
	}
}

func TestLevelOf(t *testing.T) {
	cfg := load(t)
	g := graph.Build(cfg)
	a := New(g, catalog.New())
	for path, want := range map[string]Level{
		"open": Plain, "passed": Marked, "unmarked": Plain, "returned": Marked,
		"called": Marked, "called.hidden": Marked, "called.shown": Plain,
		"foreign.id": Unsure, "foreign.token": Suspected,
	} {
		names := strings.Split(path, ".")
		if got := a.LevelOf(g.Find(cfg.Root, graph.Local, names[0]), names[1:]); got != want {
			t.Errorf("local.%s: got %d, want %d", path, got, want)
		}
	}
}
