//go:build devtools

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"firstapply/internal/testkit"
)

// miniature is a program that has the aws provider's layout and names, and one resource type.
var miniature = map[string]string{
	"go.mod": "module github.com/hashicorp/terraform-provider-aws\n",
	"main.go": `package main
import "github.com/hashicorp/terraform-provider-aws/internal/service/toy"
func main() { toy.Package.SDKResources()[0].Factory().Create() }`,
	"internal/tfresource/retry.go": `package tfresource
//go:noinline
func RetryWhenAWSErrCodeEquals(nanoseconds int64, code string) { println(nanoseconds, code) }
//go:noinline
func RetryWhenNotFound(nanoseconds int64) { println(nanoseconds) }
//go:noinline
func WaitUntil() { println() }`,
	"internal/service/toy/kite.go": `package toy
import "github.com/hashicorp/terraform-provider-aws/internal/tfresource"
type servicePackage struct{}
var Package = &servicePackage{}
type Resource struct { Create, Delete func(); Timeout int64 }
type Registration struct { Factory func() *Resource; TypeName, Name string }
//go:noinline
func (*servicePackage) SDKResources() []*Registration {
	return []*Registration{{Factory: resourceKite, TypeName: "aws_toy_kite", Name: "Kite"}}
}
func resourceKite() *Resource {
	return &Resource{Delete: resourceKiteDelete, Create: resourceKiteCreate, Timeout: 1800e9}
}
func resourceKiteCreate() {
	tfresource.RetryWhenAWSErrCodeEquals(120e9, "NoWind")
	waitKite()
	tfresource.RetryWhenNotFound(60e9)
}
//go:noinline
func waitKite() { tfresource.WaitUntil() }
func resourceKiteDelete() { tfresource.RetryWhenAWSErrCodeEquals(300e9, "StillFlying") }`,
}

func TestAWSCreates(t *testing.T) {
	testkit.Need(t, "go")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", "provider", ".")
	build.Dir = testkit.Tree(t, miniature)
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=amd64", "GOFLAGS=", "GOWORK=off")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	tables, err := awsBinaryTables(filepath.Join(build.Dir, "provider"))
	testkit.Must(t, err)
	wantRows(t, tables[0],
		"aws_toy_kite; 30m; yes; -; -; RetryWhenAWSErrCodeEquals for 2m; NoWind; -; toy.resourceKiteCreate")
}

func TestAWSBinaryThatIsNoProgramIsNamed(t *testing.T) {
	name := filepath.Join(testkit.Tree(t, map[string]string{"provider": "text"}), "provider")
	if _, err := awsBinaryTables(name); err == nil || !strings.Contains(err.Error(), name) {
		t.Errorf("got %v", err)
	}
}
