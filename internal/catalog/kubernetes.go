package catalog

import "strings"

// Manifest says where a resource type holds a Kubernetes object, or a chart of them. At most one of
// Object, YAML and Chart is set. With none, the block's own arguments are the object.
type Manifest struct {
	Fact
	// Object names an argument that holds the object. Such a type asks the server for the object's
	// kind during the plan.
	Object string `json:"object" fact:"argument"`
	// YAML names an argument that holds the object as text, and Chart one that names a chart.
	YAML  string `json:"yaml" fact:"argument"`
	Chart string `json:"chart" fact:"argument"`
	// Kind is spelled as in "apps/Deployment". It is "" where the block gives it, or where it does not matter.
	Kind string `json:"kind"`
	// Edits says that the block changes an object which something else creates.
	Edits bool     `json:"edits"`
	Waits *PodWait `json:"waits"`
}

// PodWait says that creating a block waits for its pods.
type PodWait struct {
	// Switch names the argument that turns this off. Kinds, if set, lists the only ones that it waits for.
	Switch string   `json:"switch" fact:"argument"`
	Kinds  []string `json:"kinds"`
	Lasts  Duration `json:"lasts" fact:"required"`
}

// Splitter is a data source that cuts YAML into documents.
type Splitter struct {
	Fact
	// Content names the argument that holds the text, or Pattern the one that picks the files.
	Content string `json:"content" fact:"argument"`
	Pattern string `json:"pattern" fact:"argument"`
}

// DefinitionKind is the kind of the Kubernetes object that defines a custom resource.
const DefinitionKind = "CustomResourceDefinition"

// BuiltInGroup reports whether every Kubernetes server has an API group. That of a custom resource must hold a dot.
func BuiltInGroup(group string) bool {
	return !strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io") && OfAPI(group).Available != nil
}
