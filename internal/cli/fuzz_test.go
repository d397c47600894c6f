package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"firstapply/internal/config"
	"firstapply/internal/testkit"
)

// runOn runs a command on files that exist only in memory, and fails on a panic.
func runOn(t *testing.T, files map[string][]byte, command string) (output string, status int) {
	t.Helper()
	var out strings.Builder
	a := &app{stdin: strings.NewReader(""), stdout: &out, stderr: &out, fsys: config.Overlay{Files: files}, colour: colourAuto}
	status = a.run(strings.Fields(command))
	if strings.Contains(out.String(), "this is a bug in firstapply") {
		t.Fatalf("%s: %s", command, out.String())
	}
	return out.String(), status
}

func archiveOf(f *testing.F, dir string) []byte {
	var archive txtar.Archive
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == "verdict.json" {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: text})
		return err
	})
	if err != nil {
		f.Fatal(err)
	}
	return txtar.Format(&archive)
}

// FuzzCheck runs the commands that write no file on a whole configuration, given as an archive.
func FuzzCheck(f *testing.F) {
	commands := []string{
		"check", "check --engine tofu --format sarif", "check --engine-version 1.5.7 --format json", "check --recursive --format github",
		"fix --unsafe --diff", "graph --format html", "inputs", "order --recursive --format sh", "graph --recursive --format html",
	}
	verdicts, _ := filepath.Glob("../../testdata/cases/*/*/verdict.json")
	for i, verdict := range verdicts {
		f.Add(uint8(i), archiveOf(f, filepath.Dir(verdict)))
	}
	f.Fuzz(func(t *testing.T, which uint8, archive []byte) {
		files := map[string][]byte{}
		for _, file := range txtar.Parse(archive).Files {
			if fs.ValidPath(file.Name) {
				files[file.Name] = file.Data
			}
		}
		command := commands[int(which)%len(commands)]
		first, _ := runOn(t, files, command)
		if second, _ := runOn(t, files, command); first != second {
			t.Fatalf("%s: two runs differ:\n%s\n%s", command, first, second)
		}
	})
}

// FuzzTeamFiles covers the readers of the files that a team keeps beside its configuration.
func FuzzTeamFiles(f *testing.F) {
	const root = `
terraform {
  required_providers { acme = { source = "acme/acme" } }
}
resource "acme_team" "a" { name = "x" }
resource "acme_member" "a" { team = "x" }
resource "acme_member" "b" { count = length(acme_team.a.id) }
`
	samples := []txtar.File{
		{Name: "schema.json", Data: []byte(`{"format_version": "1.0", "provider_schemas": {"registry.terraform.io/acme/acme": {"resource_schemas": {
			"acme_team": {"block": {"attributes": {"id": {"type": "string", "computed": true}, "name": {"type": "string", "required": true}},
				"block_types": {"rule": {"nesting_mode": "set", "block": {"attributes": {"a": {"type": ["list", "number"], "optional": true}}}}}}},
			"acme_member": {"block": {"attributes": {"team": {"type": "string", "optional": true},
				"b": {"optional": true, "nested_type": {"nesting_mode": "map", "attributes": {"c": {"type": "dynamic", "optional": true}}}}}}}}}}}`)},
		{Name: "baseline.json", Data: []byte(`{"firstapply_baseline_version": 1, "findings": [{"root": "env", "rule": "cycle", "fingerprint": "00"}]}`)},
		{Name: ".firstapply.hcl", Data: []byte("version = 1\nengine = \"tofu\"\nexclude = [\"**/{a,b}\"]\nroot \"e*\" { engine_version = \"1.9\" }\n" +
			"rule \"cycle\" { severity = \"note\" }\nname \"acme_member\" {\nargument = \"team\"\ntarget = \"acme_team\"\nattribute = \"name\"\n}\n")},
		{Name: ".gitignore", Data: []byte("# a\n/b/**/[c-d]?\n!env/\n\\#e\\ \n")},
		{Name: "env/ignored.tf", Data: []byte("# firstapply:ignore unknown-count it is applied in two steps\nresource \"acme_member\" \"c\" {\ncount = length(acme_team.a.id)\n}\n")},
	}
	for i, sample := range samples {
		f.Add(uint8(i), sample.Data)
	}
	f.Fuzz(func(t *testing.T, which uint8, text []byte) {
		files := map[string][]byte{"env/main.tf": []byte(root), ".git/HEAD": nil}
		for _, sample := range samples {
			files[sample.Name] = sample.Data
		}
		changed := samples[int(which)%len(samples)]
		files[changed.Name] = text
		// A schema is streamed from the disk.
		t.Chdir(testkit.Tree(t, map[string]string{"schema.json": string(files["schema.json"])}))
		output, status := runOn(t, files, "check --recursive --schema schema.json --baseline baseline.json")
		if string(text) == string(changed.Data) && status != int(statusFindings) {
			t.Fatalf("the samples give status %d:\n%s", status, output)
		}
	})
}
