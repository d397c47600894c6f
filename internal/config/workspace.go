package config

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// DefaultWorkspace is the workspace of a run that selects none.
const DefaultWorkspace = "default"

// workspaceRule is what a root's backend says about its workspaces.
type workspaceRule struct {
	// only is the name of the one workspace that a cloud block allows, or "".
	only string
	// noDefault means that the workspace called default cannot be used.
	noDefault bool
}

// backend notes the cloud or backend block in a terraform block. A later one overrides an earlier one.
func (d decoder) backend(settings *hclsyntax.Block) {
	for _, block := range settings.Body.Blocks {
		if block.Type != "cloud" && block.Type != "backend" {
			continue
		}
		d.workspaces = workspaceRule{noDefault: block.Type == "cloud"}
		for _, workspaces := range blocksOf(block, "workspaces") {
			if block.Type == "cloud" {
				d.workspaces.only = constantString(argument(workspaces, "name"))
			} else if slices.Contains(block.Labels, "remote") {
				d.workspaces.noDefault = argument(workspaces, "prefix") != nil
			}
		}
	}
}

func (ld *load) selectWorkspace(rule workspaceRule) {
	name := cmp.Or(ld.getenv("TF_WORKSPACE"), rule.only)
	if name == "" {
		selected, _ := ld.fs.ReadFile(path.Join(ld.dataDir(), "environment"))
		name = cmp.Or(strings.TrimSpace(string(selected)), DefaultWorkspace)
	}
	ld.config.Workspace, ld.config.NoDefaultWorkspace = name, rule.noDefault
}

// WorkspaceUnknown reports whether the run will be in a workspace that nothing here selects.
func (c *Config) WorkspaceUnknown() bool {
	return c.NoDefaultWorkspace && c.Workspace == DefaultWorkspace
}
