package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"firstapply/internal/testkit"
)

func TestTheReadmeShowsARealFinding(t *testing.T) {
	page, err := os.ReadFile("../../README.md")
	testkit.Must(t, err)
	example := regexp.MustCompile("(?s)```console\n\\$ firstapply ([^\n]*)\n(.*?)```").FindStringSubmatch(string(page))
	if example == nil {
		t.Fatal("the README has no example")
	}
	cmd := exec.Command("firstapply", strings.Fields(example[1])...)
	cmd.Dir = "../.."
	if output, _ := cmd.Output(); string(output) != example[2] {
		t.Errorf("the command prints:\n%s", output)
	}
}

// A command's page may leave to docs/check.md the flags that `check` has too.
func TestTheManualHasEveryFlag(t *testing.T) {
	shared, err := os.ReadFile("../../docs/check.md")
	testkit.Must(t, err)
	for command, name := range map[string]string{
		"check": "check", "fix": "fix", "split": "split", "why": "why", "inputs": "inputs", "graph": "graph", "lsp": "editors",
		"order": "order", "explain": "explain",
	} {
		page, err := os.ReadFile("../../docs/" + name + ".md")
		testkit.Must(t, err)
		help, err := exec.Command("firstapply", command, "--help").Output()
		testkit.Must(t, err)
		flags := regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)`).FindAllStringSubmatch(string(help), -1)
		if len(flags) == 0 {
			t.Errorf("`%s --help` lists no flag", command)
		}
		for _, flag := range flags {
			if flag[1] != "--help" && !regexp.MustCompile("`"+flag[1]+"[` ]").MatchString(string(page)+string(shared)) {
				t.Errorf("docs/%s.md lacks `%s`", name, flag[1])
			}
		}
	}
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	link, heading := regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`), regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, pattern := range []string{"*.md", "*/*.md", "*/*/*.md"} {
		pages, _ := filepath.Glob("../../" + pattern)
		for _, page := range pages {
			text, _ := os.ReadFile(page)
			for _, match := range link.FindAllStringSubmatch(string(text), -1) {
				target := page
				if match[1] != "" {
					target = filepath.Join(filepath.Dir(page), match[1])
				}
				anchors := map[string]bool{"": true}
				content, _ := os.ReadFile(target)
				for _, title := range heading.FindAllStringSubmatch(string(content), -1) {
					anchors[strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-")] = true
				}
				if _, err := os.Stat(target); err != nil || !anchors[match[2]] {
					t.Errorf("%s: broken link %s", page, match[0])
				}
			}
		}
	}
}

func TestTheManualShowsARealPatch(t *testing.T) {
	page, err := os.ReadFile("../../docs/fix.md")
	testkit.Must(t, err)
	example := regexp.MustCompile("(?s)```hcl\n(.*?)```.*?```diff\n(.*?)```").FindSubmatch(page)
	if example == nil {
		t.Fatal("the page has no example")
	}
	cmd := exec.Command("firstapply", "fix", "--unsafe", "--diff")
	cmd.Dir = testkit.Tree(t, map[string]string{"main.tf": string(example[1]), "trust.json": "{}", "queue.json": "{}"})
	if patch, err := cmd.Output(); string(patch) != string(example[2]) {
		t.Errorf("%v:\n%s", err, patch)
	}
}

func TestTheManualShowsARealSplit(t *testing.T) {
	page, err := os.ReadFile("../../docs/split.md")
	testkit.Must(t, err)
	// Each file stands under its name, and the first one is the root.
	files := regexp.MustCompile("(?s)`([^` ]+\\.tf)`:\n\n```hcl\n(.*?)```").FindAllSubmatch(page, -1)
	summary := regexp.MustCompile("(?s)\\$ firstapply split --out stages\n(.*?)```").FindSubmatch(page)
	if len(files) < 2 || summary == nil {
		t.Fatal("the page has no example")
	}
	cmd := exec.Command("firstapply", "split", "--out", "stages")
	cmd.Dir = testkit.Tree(t, map[string]string{string(files[0][1]): string(files[0][2])})
	if printed, err := cmd.Output(); string(printed) != string(summary[1]) {
		t.Errorf("%v:\n%s", err, printed)
	}
	for _, file := range files[1:] {
		if written, err := os.ReadFile(filepath.Join(cmd.Dir, string(file[1]))); string(written) != string(file[2]) {
			t.Errorf("%s: %v:\n%s", file[1], err, written)
		}
	}
}
