package check

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"firstapply/internal/addr"
	"firstapply/internal/clustertest"
	"firstapply/internal/config"
	"firstapply/internal/engine"
	"firstapply/internal/finding"
	"firstapply/internal/state"
)

// fate is what a plan does to an object on the cluster.
type fate string

const (
	untouched fate = "leaves it alone"
	stopped   fate = "stops"
	lost      fate = "passes, and creates it again"
)

// TestReplacePredictsThePlan deploys one object at a time on a real API server, and replaces each
// thing around it: the stand-in for the cluster, that for its token, and a resource that feeds nothing.
func TestReplacePredictsThePlan(t *testing.T) {
	clustertest.Run(t, func(c *clustertest.Cluster) {
		root := filepath.ToSlash(t.TempDir())
		if err := os.CopyFS(root, os.DirFS("testdata/replace")); err != nil {
			t.Fatal(err)
		}
		c.Passes(t, root, c.Engine, "init")
		c.Passes(t, root, c.Engine, "apply", "-auto-approve", "-var=kind=none")
		for kind, withoutServer := range map[string]fate{"kubernetes_config_map_v1": stopped, "kubernetes_manifest": stopped, "helm_release": lost} {
			t.Run(kind, func(t *testing.T) {
				d := deployedObject{c, root, kind}
				c.Passes(t, root, c.Engine, "apply", "-auto-approve", "-var=kind="+kind)
				d.compare(t, "terraform_data.cluster", withoutServer)
				d.compare(t, "terraform_data.login", withoutServer)
				d.compare(t, "terraform_data.bystander", untouched)
			})
		}
	})
}

type deployedObject struct {
	*clustertest.Cluster
	root, kind string
}

func (d deployedObject) compare(t *testing.T, replaced string, want fate) {
	t.Helper()
	address, err := addr.Parse(replaced)
	if err != nil {
		t.Fatal(err)
	}
	snapshot, err := state.ReadState("state", bytes.NewReader(d.Passes(t, d.root, d.Engine, "state", "pull")), 0)
	if err != nil {
		t.Fatal(err)
	}
	ways := map[string]Options{
		"--replace":         {Replace: []addr.Address{address}},
		"--replace --state": {Replace: []addr.Address{address}, Snapshot: snapshot},
	}
	actual, saved := d.plan(t, replaced)
	if actual != want {
		t.Errorf("replacing %s, the engine's plan %s; it used to be that it %s", replaced, actual, want)
	}
	if saved != nil {
		ways["--plan"] = Options{Snapshot: saved}
	}
	for flags, options := range ways {
		if predicted := d.predict(t, options); predicted != actual {
			t.Errorf("replacing %s, the engine's plan %s, but %s says that it %s", replaced, actual, flags, predicted)
		}
	}
}

// plan also returns the saved plan, if there is one.
func (d deployedObject) plan(t *testing.T, replaced string) (fate, *state.Snapshot) {
	t.Helper()
	object := d.kind + ".app[0]"
	out, err := d.Command(d.root, d.Engine, "plan", "-no-color", "-out=saved", "-var=kind="+d.kind, "-replace="+replaced).CombinedOutput()
	if err != nil {
		if !strings.Contains(string(out), "with "+object) {
			t.Fatalf("the plan failed, but not on %s: %v\n%s", object, err, out)
		}
		return stopped, nil
	}
	saved, err := state.ReadPlan("plan", bytes.NewReader(d.Passes(t, d.root, d.Engine, "show", "-json", "saved")), 0)
	if err != nil {
		t.Fatal(err)
	}
	switch saved.Plan.Changes[object].Action {
	case state.Keep:
		return untouched, saved
	case state.Create:
		return lost, saved
	}
	t.Fatalf("the plan does something else to %s:\n%s", object, out)
	return "", nil
}

func (d deployedObject) predict(t *testing.T, options Options) fate {
	t.Helper()
	options.Load = config.Options{Engine: engine.Kind(d.Engine), Environment: append(d.Command(d.root, d.Engine).Env, "TF_VAR_kind="+d.kind)}
	result := New(config.Disk{}, options).Root(d.root)
	switch {
	case result.Err != nil || len(result.Unchecked) > 0 || len(result.Findings) > 1:
	case len(result.Findings) == 0:
		return untouched
	case result.Findings[0].Rule != "unknown-provider-config" || !strings.Contains(result.Findings[0].Message, d.kind+".app"):
	case result.Findings[0].Severity == finding.Error:
		return stopped
	case strings.HasPrefix(result.Findings[0].Message, "this run loses its server"):
		return lost
	}
	t.Fatalf("error %v, findings %v, unchecked %v", result.Err, result.Findings, result.Unchecked)
	return ""
}
