package config

import "slices"

// jsonBody says what a JSON object stands for, which native syntax shows by itself.
type jsonBody struct {
	// kind is a block's type, or one of: "file"; "constants", whose strings are plain text; "plain",
	// a provider's own nested block; "unfamiliar".
	kind string
	// builtIn marks a resource of the built-in provider, which has no nested blocks.
	builtIn bool
}

// block reports whether a property holds blocks, and if so their number of labels and their shape.
func (b jsonBody) block(property jsonProperty) (labels int, inner jsonBody, isBlock bool) {
	name := property.name
	if b.kind == "file" {
		names, familiar := labelsOf(name)
		if !familiar {
			name = "unfamiliar"
		}
		return len(names), jsonBody{kind: name}, true
	}
	if slices.Contains(b.metaBlocks(), name) {
		return b.metaBlock(name)
	}
	if !b.hasSchema() {
		return 0, jsonBody{}, false
	}
	if isDynamic(property) {
		return 1, jsonBody{kind: "dynamic"}, true
	}
	return 0, jsonBody{kind: "plain"}, holdsDynamic(property.value)
}

func (b jsonBody) metaBlocks() []string {
	switch b.kind {
	case "resource":
		return []string{"lifecycle", "connection", "provisioner", escapeBlock}
	case "data", "ephemeral", "module":
		return []string{"lifecycle", escapeBlock}
	case "provider":
		return []string{escapeBlock}
	case "provisioner":
		return []string{"connection", escapeBlock}
	case "removed":
		return []string{"lifecycle", "connection", "provisioner"}
	case "lifecycle":
		return []string{"precondition", "postcondition", "action_trigger"}
	case "variable":
		return []string{"validation"}
	case "output":
		return []string{"precondition"}
	case "check":
		return []string{"assert", "data"}
	case "action":
		return []string{"config"}
	case "dynamic":
		return []string{"content"}
	case "language":
		return []string{"compatible_with"}
	case "cloud", "backend":
		return []string{"workspaces"}
	case "terraform":
		return []string{"required_providers", "cloud", "encryption", "backend", "provider_meta", "state_store"}
	}
	return nil
}

func (b jsonBody) metaBlock(name string) (labels int, inner jsonBody, isBlock bool) {
	switch name {
	case "data":
		labels = 2
	case "provisioner", "backend", "provider_meta", "state_store":
		labels = 1
	}
	switch {
	case name == "cloud" || name == "backend":
	case b.kind == "terraform" && name != "required_providers":
		name = "unfamiliar"
	case b.kind == "terraform":
		name = "constants"
	case name == "content" || name == "config" || name == escapeBlock && b.hasSchema():
		name = "plain"
	}
	return labels, jsonBody{kind: name}, true
}

// hasSchema reports whether a provider's schema decides which properties are nested blocks.
func (b jsonBody) hasSchema() bool {
	return !b.builtIn && slices.Contains([]string{"resource", "data", "ephemeral", "provider", "plain"}, b.kind)
}

// reading says how the strings of an argument are read.
func (b jsonBody) reading(name string) reading {
	var bare []string
	switch b.kind {
	case "constants", "terraform":
		return asText
	case "variable", "output":
		if name == "type" || name == "depends_on" {
			return asExpression
		} else if name != "value" {
			return asText
		}
	case "resource", "data", "ephemeral", "action":
		bare = []string{"provider", "depends_on"}
	case "module":
		bare = []string{"providers", "depends_on"}
	case "lifecycle":
		bare = []string{"replace_triggered_by"}
	case "action_trigger":
		bare = []string{"actions"}
	case "import", "moved", "removed":
		bare = []string{"to", "from", "provider"}
	}
	switch {
	case slices.Contains(bare, name):
		return asExpression
	case b.hasSchema() && name != "for_each" && name != "count":
		return asTemplateWithComments
	}
	return asTemplate
}

// isDynamic tells dynamic blocks from data that merely has a key of that name.
func isDynamic(property jsonProperty) bool {
	return property.name == "dynamic" && anyProperty(property.value, func(label jsonProperty) bool {
		has := func(name string) bool {
			return anyProperty(label.value, func(p jsonProperty) bool { return p.name == name })
		}
		return has("for_each") && has("content")
	})
}

func holdsDynamic(v *jsonValue) bool {
	return anyProperty(v, func(p jsonProperty) bool { return isDynamic(p) || holdsDynamic(p.value) })
}

func anyProperty(v *jsonValue, test func(jsonProperty) bool) bool {
	objects, _ := v.objects()
	return slices.ContainsFunc(objects, func(object *jsonValue) bool { return slices.ContainsFunc(object.properties, test) })
}
