package document

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	// maxParsedBytes is the size past which only a document's outline is read. Definitions of kinds are that large.
	maxParsedBytes = 128 << 10
	// maxParts bounds the values of one document, which aliases can multiply.
	maxParts     = 20_000
	maxDepth     = 64
	outlineDepth = 3
)

// Reader reads YAML in which some texts stand for unknown ones.
type Reader struct {
	// HasToken reports whether a text holds such a stand-in, besides the Placeholder.
	HasToken func(string) bool
}

// Text returns a text as a value.
func (r Reader) Text(text string) *Value {
	return &Value{Text: text, Vague: strings.Contains(text, Placeholder) || r.HasToken(text)}
}

var (
	separator = regexp.MustCompile(`(?m)^---[ \t]*(#.*)?\r?$`)
	keyLine   = regexp.MustCompile(`^( *)"?([\w./-]+)"?:(?:\s+["']?([^"'#]*)|$)`)
)

// Parse returns the documents of a text. Of one that is not valid, it returns the outline.
func (r Reader) Parse(text string) (documents []*Value) {
	for _, part := range separator.Split(strings.TrimPrefix(text, "\ufeff"), -1) {
		if value := r.parseOne(part); value != nil {
			documents = append(documents, value)
		}
	}
	return documents
}

func (r Reader) parseOne(text string) *Value {
	var root yaml.Node
	if len(text) > maxParsedBytes {
		return r.outline(text)
	}
	whole := true
	if yaml.Unmarshal([]byte(text), &root) != nil {
		// A line that is all unknown stands for lines that we cannot see.
		var kept strings.Builder
		for line := range strings.Lines(text) {
			if strings.Contains(line, ":") || !r.Text(line).Vague {
				kept.WriteString(line)
			}
		}
		if whole = false; yaml.Unmarshal([]byte(kept.String()), &root) != nil {
			return r.outline(text)
		}
	}
	if len(root.Content) == 0 {
		return nil
	}
	value := r.convert(root.Content[0], new(maxParts), 0)
	if value != nil && !whole {
		value.Vague = true
	}
	return value
}

func (r Reader) convert(node *yaml.Node, budget *int, depth int) *Value {
	if *budget--; *budget < 0 || depth > maxDepth {
		return Unknown()
	}
	switch node.Kind {
	case yaml.AliasNode:
		return r.convert(node.Alias, budget, depth+1)
	case yaml.SequenceNode:
		list := &Value{}
		for _, item := range node.Content {
			list.Items = append(list.Items, r.convert(item, budget, depth+1))
		}
		return list
	case yaml.MappingNode:
		own, inherited := &Value{Keys: map[string]*Value{}}, (*Value)(nil)
		for i := 0; i+1 < len(node.Content); i += 2 {
			if value := r.convert(node.Content[i+1], budget, depth+1); node.Content[i].Tag == "!!merge" {
				inherited = value
			} else {
				own.Keys[node.Content[i].Value] = value
			}
		}
		return Merge(inherited, own)
	}
	switch node.Tag {
	case "!!null":
		return &Value{}
	case "!!bool":
		return &Value{Text: strings.ToLower(node.Value)}
	}
	return r.Text(node.Value)
}

// outline reads the first levels of keys by their indentation, which is enough for a kind, a name and a group.
func (r Reader) outline(text string) *Value {
	type level struct {
		indent int
		value  *Value
	}
	open := []level{{-1, &Value{Keys: map[string]*Value{}, Vague: true}}}
	for line := range strings.Lines(text) {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if len(open) > outlineDepth && indent > open[len(open)-1].indent {
			continue
		}
		match := keyLine.FindStringSubmatch(strings.TrimSpace(line))
		if match == nil {
			continue
		}
		for open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		value := r.Text(strings.TrimSpace(match[3]))
		if value.Text == "" {
			value.Keys = map[string]*Value{}
		}
		if parent := open[len(open)-1].value; parent.Keys != nil {
			parent.Keys[match[2]] = value
		}
		open = append(open, level{indent, value})
	}
	return open[0].value
}

// YAML spells a value.
func (v *Value) YAML() string {
	text, _ := yaml.Marshal(v.node()) // What has no spelling gives no text.
	return strings.TrimSpace(string(text))
}

func (v *Value) node() *yaml.Node {
	switch {
	case v == nil:
		return &yaml.Node{Kind: yaml.ScalarNode}
	case v.Keys != nil:
		node := &yaml.Node{Kind: yaml.MappingNode}
		for _, key := range slices.Sorted(maps.Keys(v.Keys)) {
			node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, v.Keys[key].node())
		}
		return node
	case v.Items != nil:
		node := &yaml.Node{Kind: yaml.SequenceNode}
		for _, item := range v.Items {
			node.Content = append(node.Content, item.node())
		}
		return node
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: v.Text}
}
