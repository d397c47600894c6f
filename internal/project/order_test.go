package project

import (
	"slices"
	"testing"

	"firstapply/internal/config"
	"firstapply/internal/order"
	"firstapply/internal/terragrunt"
	"firstapply/internal/testkit"
)

func TestLoopIsShortestAndShared(t *testing.T) {
	after := func(paths string) string { return "dependencies { paths = [" + paths + "] }" }
	t.Chdir(testkit.Tree(t, map[string]string{
		"u/terragrunt.hcl": after(`"../long", "../a"`), "long/terragrunt.hcl": after(`"../a"`),
		"a/terragrunt.hcl": after(`"../u", "../other"`), "behind/terragrunt.hcl": after(`"../u"`),
		"other/terragrunt.hcl": "", "other/main.tf": "",
	}))
	p := &Project{Units: terragrunt.NewReader(config.Disk{}, nil)}
	sameLine := func(a, b order.Need) bool { return a.Why.At == b.Why.At }
	if loop := p.StatedLoop("u"); len(loop) != 2 || !slices.EqualFunc(loop, p.StatedLoop("a"), sameLine) {
		t.Errorf("got %v", loop)
	}
	if p.Group("u") != 0 || p.StatedLoop("behind") != nil || p.Group("behind") != 0 || p.Group("other") != 1 {
		t.Error("a unit is misplaced")
	}
}

// Terragrunt runs both of these.
func TestHarmlessNeeds(t *testing.T) {
	t.Chdir(testkit.Tree(t, map[string]string{
		"u/terragrunt.hcl": "dependencies { paths = [\"../a\"] }\ndependency \"d\" {\nconfig_path = \"../nowhere\"\nskip_outputs = true\n}",
		"a/terragrunt.hcl": "dependencies { paths = [\"../u\"] }\nexclude {\nif = true\nactions = [\"all\"]\n}",
		"u/main.tf":        "", "a/main.tf": "",
	}))
	p := &Project{Units: terragrunt.NewReader(config.Disk{}, nil)}
	u := p.Units.Unit("u")
	if u.Err != nil || len(u.Unchecked) != 1 || p.StatedLoop("u") != nil || p.Group("u") == 0 {
		t.Errorf("error %v, unchecked %v, loop %v", u.Err, u.Unchecked, p.StatedLoop("u"))
	}
}
