package check

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"firstapply/internal/clustertest"
	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/state"
	"firstapply/internal/testkit"
)

// TestChartRacesAreLost has a real API server lose each race that the check reports. A targeted apply of the
// later block leaves out exactly what that does not wait for.
func TestChartRacesAreLost(t *testing.T) {
	clustertest.Run(t, func(c *clustertest.Cluster) {
		root := filepath.ToSlash(t.TempDir())
		testkit.Must(t, os.CopyFS(root, os.DirFS("testdata/charts")))
		apply := func(target string) []string {
			return []string{"apply", "-auto-approve", "-no-color", "-target=" + target}
		}
		reported := func(snapshot *state.Snapshot) (found []string) {
			environment := append(c.Command(root, c.Engine).Env, "TF_VAR_with_manifest=true")
			options := Options{Snapshot: snapshot, Load: config.Options{Engine: engine.Kind(c.Engine), Environment: environment}}
			for _, f := range New(config.Disk{}, options).Root(root).Findings {
				found = append(found, f.Address+" "+string(f.Severity))
			}
			slices.Sort(found)
			return found
		}
		want := []string{
			"helm_release.app warning", "helm_release.stock warning", "kubernetes_annotations.till warning",
			"kubernetes_manifest.widget error", "kubernetes_secret_v1.shop warning",
		}
		if got := reported(nil); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}

		c.Passes(t, root, c.Engine, "init")
		c.Fails(t, "API did not recognize GroupVersionKind", root, c.Engine, "plan", "-no-color", "-var=with_manifest=true")
		c.Fails(t, "matches for kind", root, c.Engine, apply("helm_release.app")...)
		c.Fails(t, `namespaces "shop" not found`, root, c.Engine, apply("kubernetes_secret_v1.shop")...)
		c.Fails(t, "does not exist", root, c.Engine, apply("kubernetes_annotations.till")...)

		earlier := append(apply("helm_release.operator"), "-target=helm_release.shop", "-target=helm_release.till", "-target=helm_release.stock")
		c.Passes(t, root, c.Engine, append(earlier, "-var=with_manifest=true")...)
		c.Fails(t, `namespaces "stock" already exists`, root, c.Engine, apply("kubernetes_namespace_v1.stock")...)

		snapshot, err := state.ReadState("state", bytes.NewReader(c.Passes(t, root, c.Engine, "state", "pull")), 0)
		testkit.Must(t, err)
		if got := reported(snapshot); got != nil {
			t.Errorf("with the earlier blocks deployed, got %q", got)
		}
		later := append(apply("helm_release.app"), "-target=kubernetes_secret_v1.shop", "-target=kubernetes_annotations.till")
		c.Passes(t, root, c.Engine, append(later, "-target=kubernetes_manifest.widget", "-var=with_manifest=true")...)
	})
}
