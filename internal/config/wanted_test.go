package config

import "testing"

func TestWanted(t *testing.T) {
	requires := func(constraint string) string {
		return "terraform {\nrequired_providers {\nb = { source = \"Example.com/a/b\", version = \"" + constraint + "\" }\n}\n}\n"
	}
	tree := files{"a.tf": requires(">= 5") + call("m", "./m"), "m/a.tf": requires("< 6")}
	for _, want := range []string{"< 6, >= 5", "5.1.0"} {
		cfg, err := NewLoader(tree.overlay()).Load(".", Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := cfg.Wanted("a/b"); got != (WantedProvider{"example.com/a/b", want}) {
			t.Errorf("got %v, want %s", got, want)
		}
		tree[".terraform.lock.hcl"] = `provider "example.com/a/b" { version = "5.1.0" }`
	}
}

func TestAcceptsMajorOf(t *testing.T) {
	for constraint, want := range map[string]bool{
		"": true, ">= 4": true, "6.2.0": true, "~> 6.50": true, "> 5, < 6.2": true,
		"< 6.0": false, "~> 5.0": false, "5.100.0": false, ">= 7": false, "60.0.0": false,
	} {
		if got := (WantedProvider{Constraint: constraint}).AcceptsMajorOf("6.46.0"); got != want {
			t.Errorf("%q: got %v", constraint, got)
		}
	}
}
