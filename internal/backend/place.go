// Package backend says where a root keeps its state, and which states it reads.
package backend

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"firstapply/internal/config"
	"firstapply/internal/eval"
	"firstapply/internal/paths"
)

// The kinds of backend that need telling apart. The `remote` backend is Cloud too.
const (
	Local = "local"
	Cloud = "cloud"
)

// Settings holds a backend's settings by name, those of a nested block as "workspaces.name".
type Settings map[string]eval.Pattern

// A Place is where one state is kept.
type Place struct {
	Kind string
	// Store is the bucket, the container or the organization, and Name the state's whole name in there.
	Store, Name eval.Pattern
}

// Backend is a backend with its settings. Dir is the real name of the root that names it.
type Backend struct {
	Kind, Dir string
	Settings  Settings
	FS        config.FileSystem
}

// Place returns where the backend keeps a workspace's state. The name is empty where the settings do not
// say, or where we do not know the kind.
func (b Backend) Place(workspace eval.Pattern) Place {
	s, isDefault := b.Settings, workspace == config.DefaultWorkspace
	store := func(name string) eval.Pattern { return cmp.Or(s[name], eval.Wildcard) }
	place := Place{Kind: b.Kind}
	switch b.Kind {
	case Local:
		name := cmp.Or(s["path"], "terraform.tfstate")
		if !isDefault {
			name = join(cmp.Or(s["workspace_dir"], "terraform.tfstate.d"), workspace, "terraform.tfstate")
		}
		place.Name = eval.Pattern(paths.Join(b.Dir, string(name)))
		if place.Name.Known() {
			place.Name = eval.Pattern(paths.Real(b.FS, string(place.Name)))
		}
	case "s3":
		place.Store, place.Name = store("bucket"), s["key"]
		if !isDefault && place.Name != "" {
			place.Name = join(cmp.Or(s["workspace_key_prefix"], "env:"), workspace, place.Name)
		}
	case "gcs":
		place.Store = store("bucket")
		if s["prefix"] != "" || s["bucket"] != "" {
			place.Name = join(eval.Pattern(strings.TrimLeft(string(s["prefix"]), "/")), workspace+".tfstate")
		}
	case "azurerm":
		place.Store, place.Name = store("storage_account_name")+"/"+store("container_name"), s["key"]
		if !isDefault && place.Name != "" {
			place.Name += "env:" + workspace
		}
	case "http":
		place.Name = s["address"]
	case "remote", Cloud:
		place.Kind, place.Store, place.Name = Cloud, store("organization"), s["workspaces.name"]
		if place.Name == "" && !isDefault {
			place.Name = s["workspaces.prefix"] + workspace
		}
	}
	return place
}

func join(parts ...eval.Pattern) eval.Pattern {
	var texts []string
	for _, part := range parts {
		texts = append(texts, string(part))
	}
	return eval.Pattern(path.Join(texts...))
}

// IsPartial reports whether `init` must be told more before the backend has a place.
func (b Backend) IsPartial() bool {
	place := b.Place(config.DefaultWorkspace)
	switch b.Kind {
	case "s3", "azurerm", "http":
		return place.Name == "" || strings.Contains(string(place.Store), string(eval.Wildcard))
	case "gcs":
		return b.Settings["bucket"] == "" || b.Settings["prefix"] == ""
	}
	return b.Kind == "remote" && b.Settings["workspaces.name"]+b.Settings["workspaces.prefix"] == ""
}

// StoreName returns the name of the bucket or the storage account.
func (b Backend) StoreName() eval.Pattern {
	return cmp.Or(b.Settings["bucket"], b.Settings["storage_account_name"])
}

// Match says how well the place that one root reads fits the place that another writes.
type Match uint8

// The matches, from the worst to the best.
const (
	None Match = iota
	// OtherWorkspace is a place that the root writes in a workspace which we have not been told of.
	OtherWorkspace
	// Likely means that all which is known agrees, and that it is enough to tell the state from others.
	Likely
	Exact
)

// Match compares a place that is read with one that is written.
func (read Place) Match(written Place) Match {
	if read.Kind == Cloud {
		// A hosted workspace is found whatever the case of its name.
		read.Name, written.Name = eval.Pattern(
			strings.ToLower(string(read.Name)),
		), eval.Pattern(
			strings.ToLower(string(written.Name)),
		)
	}
	switch {
	case read.Kind != written.Kind || read.Name == "" || written.Name == "":
		return None
	case !read.Store.MayEqual(written.Store) || !read.Name.MayEqual(written.Name):
		return None
	case read == written && (read.Store + read.Name).Known():
		return Exact
	case isTelling(read.Name) && isTelling(written.Name),
		read.Name == written.Name && isTelling(read.Store) && isTelling(written.Store):
		return Likely
	}
	return None
}

// isTelling reports whether a name has a word that not every state has.
func isTelling(name eval.Pattern) bool {
	common := []string{
		"terraform",
		"tofu",
		"tf",
		"tfstate",
		"state",
		"states",
		"default",
		"env",
		"json",
		"d",
		"http",
		"https",
	}
	return slices.ContainsFunc(
		name.Words(),
		func(word string) bool { return !slices.Contains(common, strings.ToLower(word)) },
	)
}

// WorkspaceAt returns the workspace in which the backend would write a place, if there is one.
func (b Backend) WorkspaceAt(read Place) (workspace eval.Pattern, ok bool) {
	const hole = "\x01"
	written := b.Place(hole)
	before, after, varies := strings.Cut(string(written.Name), hole)
	name, starts := strings.CutPrefix(string(read.Name), before)
	name, ends := strings.CutSuffix(name, after)
	// Only a store that is surely the same makes up for a name that any root may have.
	sameStore := read.Store == written.Store && read.Store.Known() && written.Kind != Cloud
	fits := varies && starts && ends && name != "" && !strings.Contains(name, "/")
	tells := sameStore || read.Store.MayEqual(written.Store) && isTelling(eval.Pattern(before+" "+after))
	return eval.Pattern(name), read.Kind == written.Kind && fits && tells
}
