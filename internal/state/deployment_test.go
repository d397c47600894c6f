package state

import (
	"slices"
	"strings"
	"testing"

	"firstapply/internal/addr"
	"firstapply/internal/config"
	"firstapply/internal/engine"
)

func load(t *testing.T, root, child string) *config.Config {
	t.Helper()
	files := map[string][]byte{"main.tf": []byte(root), "m/main.tf": []byte(child)}
	cfg, err := config.NewLoader(config.Overlay{Files: files}).Load(".", config.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func parsed(t *testing.T, text string) addr.Address {
	t.Helper()
	address, err := addr.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return address
}

func movedBlock(from, to string) string { return "moved {\nfrom = " + from + "\nto = " + to + "\n}\n" }

func TestMoves(t *testing.T) {
	const call = "module \"m\" { source = \"./m\" }\n"
	for _, test := range []struct{ name, root, child, before, after string }{
		{"a whole resource keeps its keys", movedBlock("t.a", "t.b"), "", `t.a[0] t.a[1]`, `t.b[0] t.b[1]`},
		{"one instance", movedBlock("t.a[0]", `t.a["x"]`), "", `t.a[0] t.a[1]`, `t.a["x"] t.a[1]`},
		{"a chain in any order", movedBlock("t.b", "t.c") + movedBlock("t.a", "t.b"), "", `t.a`, `t.c`},
		{"not onto an object", movedBlock("t.a", "t.b"), "", `t.a t.b`, `t.a t.b`},
		{"into a module", call + movedBlock("t.a", "module.m.t.b"), "", `t.a`, `module.m.t.b`},
		{"a whole call", movedBlock("module.old", "module.m"), "", `module.old[1].module.n.t.a`, `module.m[1].module.n.t.a`},
		{"a call that gains a key", movedBlock("module.m", "module.m[0]"), "", `module.m.t.a`, `module.m[0].t.a`},
		{"inside every instance of a module", call, movedBlock("t.a", "t.b"), `module.m[0].t.a module.m[1].t.a t.a`, `module.m[0].t.b module.m[1].t.b t.a`},
		{"count is added", `resource "t" "a" { count = 1 }`, "", `t.a`, `t.a[0]`},
		{"count is removed", `resource "t" "a" {}`, "", `t.a[0] t.a[1]`, `t.a t.a[1]`},
		{"count is added to a renamed resource", `resource "t" "b" { count = 1 }` + "\n" + movedBlock("t.a", "t.b"), "", `t.a`, `t.b`},
		{"count is removed from a resource that a move names", `resource "t" "a" {}` + "\n" + movedBlock("t.a[1]", "t.b"), "", `t.a[0] t.a[1]`, `t.a[0] t.b`},
		{"count is added in a renamed call", call + movedBlock("module.old", "module.m"), `resource "t" "a" { count = 1 }`, `module.old.t.a`, `module.m.t.a`},
	} {
		t.Run(test.name, func(t *testing.T) {
			snapshot := &Snapshot{}
			for _, address := range strings.Fields(test.before) {
				snapshot.Objects = append(snapshot.Objects, &Object{Address: parsed(t, address)})
			}
			deployment, err := Deploy(load(t, test.root, test.child), snapshot, nil)
			if err != nil {
				t.Fatal(err)
			}
			if got := addresses(deployment.Objects); !slices.Equal(got, strings.Fields(test.after)) {
				t.Errorf("got %q, want %s", got, test.after)
			}
			if got := addresses(snapshot.Objects); !slices.Equal(got, strings.Fields(test.before)) {
				t.Errorf("the snapshot changed to %q", got)
			}
		})
	}
}

func TestOnlyOpenTofuMovesACallThatLosesCount(t *testing.T) {
	cfg := load(t, `module "m" { source = "./m" }`, `resource "t" "a" { count = 1 }`)
	for e, want := range map[engine.Engine]string{
		engine.Latest(engine.OpenTofu):                                       "module.m.t.a[0]",
		engine.Latest(engine.Terraform):                                      "module.m[0].t.a[0]",
		{Kind: engine.OpenTofu, Version: engine.Version{Major: 1, Minor: 9}}: "module.m[0].t.a[0]",
	} {
		cfg.Engine = e
		deployment, err := Deploy(cfg, &Snapshot{Objects: []*Object{{Address: parsed(t, "module.m[0].t.a")}}}, nil)
		if err != nil || deployment.Objects[0].Address.String() != want {
			t.Errorf("%s: got %s and error %v, want %s", e, addresses(deployment.Objects), err, want)
		}
	}
}

func TestReplaceNeedsAnInstance(t *testing.T) {
	cfg := load(t, "resource \"t\" \"a\" { count = 2 }\ndata \"t\" \"d\" {}", "")
	snapshot := &Snapshot{Name: "s.json", Objects: []*Object{{Address: parsed(t, "t.a[0]")}}}
	for address, want := range map[string]string{
		"t.a": "", "t.a[0]": "", "t.a[1]": "s.json holds no such instance", "t.b": "no such resource",
		"data.t.d": "only a managed resource", "module.x.t.a": "`module.x` is not declared",
	} {
		_, err := Deploy(cfg, snapshot, []addr.Address{parsed(t, address)})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", address, err, want)
		}
	}
}

func TestForgotten(t *testing.T) {
	cfg := load(t, "removed {\nfrom = module.x\nlifecycle { destroy = false }\n}\nremoved {\nfrom = t.a\nlifecycle { destroy = true }\n}", "")
	for address, want := range map[string]bool{"module.x[0].module.y.t.a": true, "t.a": false, "module.y.t.a": false} {
		if got := Forgotten(cfg, parsed(t, address)); got != want {
			t.Errorf("%s: got %t, want %t", address, got, want)
		}
	}
}
