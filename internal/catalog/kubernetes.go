package catalog

import (
	"slices"
	"strings"

	"firstapply/internal/config"
)

// Manifest says where a resource type holds a Kubernetes object, or a chart of them. At most one of
// the three names is set.
type Manifest struct {
	Fact
	// Object names an argument that holds the object. Such a type asks the server for the object's
	// kind during the plan.
	Object string `json:"object" fact:"argument"`
	// YAML names an argument that holds the object as text, and Chart one that names a chart.
	YAML  string `json:"yaml" fact:"argument"`
	Chart string `json:"chart" fact:"argument"`
}

// Definitions lists, as patterns, the API groups whose kinds a chart defines.
type Definitions struct {
	Fact
	Groups []string `json:"groups" fact:"required"`
}

// ManifestOf returns how a resource type describes Kubernetes objects.
func ManifestOf(typeName string) Manifest { return orZero(OfType(config.Managed, typeName).Manifest) }

// DefinitionKind is the kind of the Kubernetes object that defines a custom resource.
const DefinitionKind = "CustomResourceDefinition"

// BuiltInGroup reports whether every Kubernetes server has an API group. That of a custom resource must hold a dot.
func BuiltInGroup(group string) bool {
	return !strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io") && OfAPI(group).Available != nil
}

// ChartDefines reports whether a chart of this name is known to define the kinds of an API group.
func ChartDefines(chart, group string) bool {
	if known := OfChart(chart).Defines; known != nil {
		return slices.ContainsFunc(known, func(d Definitions) bool { return GlobAny(d.Groups, group) })
	}
	// Most projects name the chart and the group alike: cert-manager and acme.cert-manager.io.
	for _, suffix := range []string{"-crds", "-crd", "-operator"} {
		chart = strings.TrimSuffix(chart, suffix)
	}
	labels := strings.Split(group, ".")
	return slices.Contains(labels[:len(labels)-1], chart)
}
