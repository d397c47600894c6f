package revision

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"firstapply/internal/testkit"
)

// repository commits some files in a new working directory.
func repository(t *testing.T, files map[string]string, prepare func()) (run func(...string)) {
	testkit.Need(t, "git")
	t.Chdir(testkit.Tree(t, files))
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	run = func(arguments ...string) {
		t.Helper()
		identity := []string{"-c", "user.name=test", "-c", "user.email=test@example.test"}
		if output, err := exec.Command("git", append(identity, arguments...)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	prepare()
	run("init")
	run("add", "--all")
	run("commit", "--message", "first")
	return run
}

func TestFilesAreThoseOfTheRevision(t *testing.T) {
	run := repository(t, map[string]string{
		".gitignore": "secret.tf\n", "a/same.tf": "same", "a/edited.tf": "old", "gone/deep/main.tf": "gone", "old/main.tf": "moved",
	}, func() {})
	for name, text := range map[string]string{"a/edited.tf": "new", "a/added.tf": "", "a/secret.tf": "ignored", "a/ci.tfvars": "made"} {
		testkit.Write(t, name, text)
	}
	testkit.Must(t, os.RemoveAll("gone"))
	testkit.Must(t, os.Rename("old", "new"))
	testkit.Must(t, os.Chtimes("a/same.tf", time.Time{}, time.Unix(1, 0)))
	index, err := os.ReadFile(".git/index")
	testkit.Must(t, err)

	r, err := Open("a", "HEAD")
	testkit.Must(t, err)
	files := r.Files()
	for name, want := range map[string]string{
		"a/same.tf": "same", "a/edited.tf": "old", "a/../gone/deep/main.tf": "gone", "a/secret.tf": "ignored", "a/ci.tfvars": "made",
	} {
		if text, err := files.ReadFile(name); err != nil || string(text) != want {
			t.Errorf("%s: got %q, %v", name, text, err)
		}
	}
	if _, err := files.Stat("a/added.tf"); !os.IsNotExist(err) {
		t.Errorf("a new file gives %v", err)
	}
	if entries, err := files.ReadDir("gone"); err != nil || !slices.ContainsFunc(entries, fs.DirEntry.IsDir) {
		t.Errorf("a deleted directory gives %v, %v", entries, err)
	}
	want := "a/added.tf a/edited.tf gone/deep/main.tf new/main.tf old/main.tf"
	if got := strings.ReplaceAll(strings.Join(r.Changed(), " "), r.Top+"/", ""); got != want {
		t.Errorf("changed: %s", got)
	}
	if got := r.FormerDir("new"); got != r.Top+"/old" {
		t.Errorf("`new` comes from %q", got)
	}
	if after, _ := os.ReadFile(".git/index"); !bytes.Equal(index, after) {
		t.Error("the index has changed")
	}

	run("add", "--all")
	if r, err = Open(".", "HEAD"); err != nil || r.FormerDir("new") != r.Top+"/old" {
		t.Errorf("a staged rename is lost: %v", err)
	}
}

func TestLineEndingsAreThoseOfTheCheckout(t *testing.T) {
	repository(t, map[string]string{".gitattributes": "*.tf text eol=crlf\n", "main.tf": "a\r\n"}, func() {})
	testkit.Write(t, "main.tf", "b\r\n")
	r, err := Open(".", "HEAD")
	testkit.Must(t, err)
	if text, err := r.Files().ReadFile("main.tf"); string(text) != "a\r\n" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestLinksAreThoseOfTheRevision(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege there")
	}
	repository(t, map[string]string{"v1/main.tf": "one", "v2/main.tf": "two"}, func() {
		testkit.Must(t, os.Symlink("v1", "current"))
		testkit.Must(t, os.Symlink("loop", "loop"))
	})
	testkit.Must(t, os.Remove("current"))
	testkit.Must(t, os.Symlink("v2", "current"))
	r, err := Open(".", "HEAD")
	testkit.Must(t, err)
	if text, err := r.Files().ReadFile(filepath.Join("current", "main.tf")); string(text) != "one" {
		t.Errorf("got %q, %v", text, err)
	}
	if _, err := r.Files().ReadFile("loop"); err == nil {
		t.Error("a link to itself can be read")
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(":100644 100644 a b M\x00main.tf\x00:100644 100644 a b R90\x00a.tf\x00b.tf")
	f.Fuzz(func(t *testing.T, output string) {
		r := &Revision{Top: "/top", former: map[string]*formerFile{}, renamed: map[string]string{}}
		if r.addRecords(strings.Split(output, "\x00")) == nil && len(r.Changed()) == 0 {
			t.Error("records were accepted, and none was kept")
		}
	})
}
