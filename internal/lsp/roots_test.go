package lsp

import (
	"cmp"
	"fmt"
	"io/fs"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"firstapply/internal/check"
	"firstapply/internal/config"
	"firstapply/internal/testkit"
)

func TestASharedModuleIsCheckedInEveryRoot(t *testing.T) {
	loop := "locals {\n  a = local.b\n  b = local.a\n}\n"
	e := start(t, map[string]string{
		"envs/a/main.tf": caller("../../shared"), "envs/b/main.tf": caller("../../shared"), "envs/c/main.tf": unknownCount,
		"shared/main.tf": countingModule,
	})
	e.open("shared/main.tf")
	e.expect("envs/a/main.tf", "unknown-count")
	e.expect("envs/b/main.tf", "unknown-count")
	e.set("shared/main.tf", "variable \"name\" {}\n"+loop)
	e.expect("envs/a/main.tf")
	e.expect("envs/b/main.tf")
	if d := e.expect("shared/main.tf", "cycle")[0]; !strings.HasSuffix(d.Message, "\nroot: envs/a") {
		t.Errorf("got %q", d.Message)
	}
	if _, checked := e.shown[e.uri("envs/c/main.tf")]; checked {
		t.Error("a root that does not call the module was checked")
	}
}

func TestAModuleOfTooManyRootsSaysSo(t *testing.T) {
	files := map[string]string{"shared/main.tf": countingModule}
	for i := range mostRoots + 2 {
		files[fmt.Sprintf("envs/%d/main.tf", i)] = caller("../../shared")
	}
	e := start(t, files)
	e.open("shared/main.tf")
	if d := e.expect("shared/main.tf", codeUnchecked)[0]; !strings.Contains(d.Message, "16 nearest of the 18 roots") {
		t.Errorf("got %q", d.Message)
	}
}

func TestANewCallEndsAModulesLifeAsARoot(t *testing.T) {
	e := start(t, map[string]string{"main.tf": "", "m/main.tf": switched + `locals { x = 1 }`, "m/terraform.tfvars": "on = true"})
	e.open("m/main.tf")
	e.open("main.tf")
	e.expect("m/main.tf", "unknown-count")
	e.expect("main.tf")
	e.set("main.tf", `module "m" { source = "./m" }`)
	e.expect("m/main.tf")
}

func TestADownloadedFileBelongsToTheRootThatInstalledIt(t *testing.T) {
	const downloaded = ".terraform/modules/m/main.tf"
	e := start(t, map[string]string{"main.tf": caller("acme/m/aws"), downloaded: countingModule, ".terraform/modules/modules.json": manifest})
	e.open(downloaded)
	e.expect("main.tf", "unknown-count")
	e.expect(downloaded)
}

func TestAModuleIsCheckedInItsTerragruntUnit(t *testing.T) {
	e := start(t, map[string]string{
		"modules/app/main.tf": switched, "live/app/terragrunt.hcl": "terraform { source = \"../../modules/app\" }\ninputs = { on = true }\n",
	})
	e.open("modules/app/main.tf")
	if d := e.expect("modules/app/main.tf", "unknown-count")[0]; !strings.HasSuffix(d.Message, "\nroot: live/app") {
		t.Errorf("got %q", d.Message)
	}
	if _, says := e.hover("modules/app/main.tf", "var.on"); says != "`var.on` is known during the plan" {
		t.Errorf("got %q", says)
	}
	e.open("live/app/terragrunt.hcl")
	e.replace("live/app/terragrunt.hcl", "true", "false")
	e.expect("modules/app/main.tf")
}

func TestANewRootOnDiskIsNoticed(t *testing.T) {
	dir := testkit.Tree(t, map[string]string{"envs/a/main.tf": caller("../../shared"), "shared/main.tf": countingModule})
	e := connect(t, dir, Options{Watch: time.Millisecond}).initialize(richClient)
	e.open("shared/main.tf")
	e.expect("envs/a/main.tf", "unknown-count")
	testkit.Write(t, dir+"/envs/b/main.tf", caller("../../shared"))
	e.expect("envs/b/main.tf", "unknown-count")
}

// listings is a disk that remembers which directories were listed.
type listings struct {
	config.Disk
	listed sync.Map
}

func (l *listings) ReadDir(name string) ([]fs.DirEntry, error) {
	l.listed.Store(name, true)
	return l.Disk.ReadDir(name)
}

func TestAFileOutsideTheWorkspaceHasOnlyItsOwnFolder(t *testing.T) {
	dir, disk := testkit.Tree(t, map[string]string{"main.tf": unknownCount, "below/main.tf": "", "work/main.tf": ""}), &listings{}
	e := connect(t, dir+"/work", Options{Disk: disk}).initialize(richClient)
	e.open("../main.tf")
	e.expect("../main.tf", "unknown-count")
	if _, listed := disk.listed.Load(dir + "/below"); listed {
		t.Error("the folders below the file were searched")
	}
}

func TestClosedFilesAreReleased(t *testing.T) {
	const roots = 20
	text, files := unknownCount+"locals { v = ["+strings.Repeat("1, ", 5000)+"] }\n", map[string]string{}
	for i := range roots {
		files[fmt.Sprint(i, "/main.tf")] = text
	}
	w, before := newWorkspace(config.Disk{}, check.Options{}), 0
	dir := testkit.Tree(t, files)
	for i := range roots {
		uri := uriOf(fmt.Sprint(dir, "/", i, "/main.tf"))
		for w.open(uri, 1, text); w.hasWork(); {
			w.work()
		}
		for w.close(uri); w.hasWork(); {
			w.work()
		}
		before = cmp.Or(before, liveBytes())
	}
	// One syntax tree takes half a megabyte.
	if grown := liveBytes() - before; grown > 2<<20 {
		t.Errorf("%d closed files still take %d bytes", roots, grown)
	}
	runtime.KeepAlive(w)
}

func liveBytes() int {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return int(memory.HeapAlloc)
}
