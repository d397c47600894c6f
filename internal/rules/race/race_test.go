package race

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/rule"
	"firstapply/internal/ruletest"
	"firstapply/internal/testkit"
)

// linkFindings runs the rules on some files. It also returns the directory that their names start with.
func linkFindings(t testing.TB, files map[string]string) (found []finding.Finding, dir string) {
	t.Helper()
	a := ruletest.Analyze(t, engine.Terraform, files)
	a.Config.AsModule = strings.Contains(t.Name(), "/module-")
	for _, r := range []rule.Rule{PrematureRead, MissingDependency, ConcurrentChange, DestroyOrder} {
		for _, f := range r.InRoot(a).Findings {
			found = append(found, r.Claim(f))
		}
	}
	return found, a.Config.Root.Dir + "/"
}

func TestRaces(t *testing.T) {
	archives, err := filepath.Glob("testdata/*.txtar")
	testkit.Must(t, err)
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		testkit.Must(t, err)
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) { checkRoots(t, archive) })
	}
}

// checkRoots holds each root of an archive to its `# want` lines. One whose name starts with "module-" is
// checked as a module.
func checkRoots(t *testing.T, archive *txtar.Archive) {
	roots := map[string]map[string]string{}
	for _, file := range archive.Files {
		root, name, _ := strings.Cut(file.Name, "/")
		if roots[root] == nil {
			roots[root] = map[string]string{}
		}
		roots[root][name] = string(file.Data)
	}
	for _, name := range slices.Sorted(maps.Keys(roots)) {
		t.Run(name, func(t *testing.T) {
			files := roots[name]
			found, dir := linkFindings(t, files)
			var got []string
			for _, f := range found {
				got = append(got, fmt.Sprintf("%s:%d %s %s", strings.TrimPrefix(f.Location.File, dir), f.Location.Line, f.Rule, f.Severity))
			}
			slices.Sort(got)
			if want := wantedLinks(files); !slices.Equal(got, want) {
				t.Fatalf("got %q, want %q", got, want)
			}
			first, _, _ := strings.Cut(files["main.tf"], "\n")
			if fix, ok := strings.CutPrefix(first, "# fix: "); ok {
				checkLinkFix(t, files, dir, found[0], fix)
			}
		})
	}
}

func wantedLinks(files map[string]string) []string {
	var wants []string
	for name, text := range files {
		for i, line := range strings.Split(text, "\n") {
			if _, want, ok := strings.Cut(line, "# want: "); ok {
				wants = append(wants, fmt.Sprintf("%s:%d %s", name, i+1, want))
			}
		}
	}
	slices.Sort(wants)
	return wants
}

// checkLinkFix looks at the first fix, and checks that each fix leaves no finding and no cycle.
func checkLinkFix(t *testing.T, files map[string]string, dir string, found finding.Finding, want string) {
	t.Helper()
	if len(found.Fixes) == 0 {
		t.Fatal("there is no fix")
	}
	safety, text, _ := strings.Cut(want, " ")
	for i, fix := range found.Fixes {
		mended := maps.Clone(files)
		name := strings.TrimPrefix(fix.Edits[0].Location.File, dir)
		mended[name] = ruletest.AfterEdits(files[name], fix.Edits)
		_, code, _ := strings.Cut(mended[name], "\n")
		if i == 0 && (fix.Safe != (safety == "safe") || !strings.Contains(code, text)) {
			t.Errorf("want a fix that is %s, got one with safe=%v:\n%s", want, fix.Safe, code)
		}
		if left, _ := linkFindings(t, mended); len(left) > 0 {
			t.Errorf("%s leaves: %s", fix.Title, left[0].Message)
		}
		if len(ruletest.Analyze(t, engine.Terraform, mended).Graph.Components()) > 0 {
			t.Errorf("%s closes a cycle", fix.Title)
		}
	}
}

func TestRaceInDownloadedModuleStandsOnTheCall(t *testing.T) {
	found, dir := linkFindings(t, map[string]string{
		"main.tf": `resource "aws_iam_user" "ci" { name = "hunter2" }
module "keys" {
  source  = "acme/keys/aws"
  enabled = true
  owner   = "hunter2"
}
`,
		".terraform/modules/modules.json": `{"Modules":[{"Key":"keys","Source":"registry.terraform.io/acme/keys/aws","Version":"1.0.0","Dir":".terraform/modules/keys"}]}`,
		".terraform/modules/keys/main.tf": `variable "enabled" { type = bool }
variable "owner" {}
locals { user = var.enabled ? var.owner : null }
resource "aws_iam_access_key" "a" { user = local.user }
resource "aws_iam_access_key" "b" { user = var.owner }
`,
	})
	if len(found) != 1 || found[0].Location.File != dir+"main.tf" || found[0].Location.Line != 5 || len(found[0].Fixes) == 0 {
		t.Fatalf("want one finding with a fix at main.tf:5, got %+v", found)
	}
	if strings.Contains(fmt.Sprint(found), "hunter2") {
		t.Errorf("the finding shows a value: %+v", found)
	}
}

// BenchmarkNames gives every network the same name, so that only its group tells one from another.
func BenchmarkNames(b *testing.B) {
	for _, size := range []int{500, 5000} {
		var text strings.Builder
		for i := range size {
			fmt.Fprintf(&text, "resource \"azurerm_virtual_network\" \"n%d\" {\n name = \"hub\"\n resource_group_name = \"g%[1]d\"\n}\n", i)
			fmt.Fprintf(&text, "resource \"azurerm_subnet\" \"n%d\" {\n virtual_network_name = \"hub\"\n resource_group_name = \"g%[1]d\"\n}\n", i)
		}
		b.Run(fmt.Sprint(2*size), func(b *testing.B) {
			for b.Loop() {
				if found, _ := linkFindings(b, map[string]string{"main.tf": text.String()}); len(found) != size {
					b.Fatalf("got %d findings, want %d", len(found), size)
				}
			}
		})
	}
}
