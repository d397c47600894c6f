package kube

import (
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/eval"
	"firstapply/internal/kube/document"
)

// valuesOf lays a release's values over each other in the order that the provider does.
func (r *reader) valuesOf(b *Block) *document.Value {
	body, values := b.Instance.Body(), &document.Value{Keys: map[string]*document.Value{}}
	for _, setting := range body.Settings("values") {
		for _, layer := range r.parse(r.valueOf(setting).Text) {
			if layer.Keys != nil || layer.Vague {
				values = document.Merge(values, layer)
			}
		}
	}
	for _, argument := range []string{"set", "set_list", "set_sensitive"} {
		for _, entry := range r.entriesOf(b, argument) {
			if entry.name.Vague {
				values = document.Merge(values, document.Unknown())
			} else {
				values = document.Merge(values, document.At(splitName(entry.name.Text), entry.value))
			}
		}
	}
	return values
}

type entry struct{ name, value *document.Value }

// entriesOf reads the blocks of the provider's version 2, and the lists of objects of its version 3.
func (r *reader) entriesOf(b *Block, argument string) (entries []entry) {
	if b.Resource.Body.Argument(argument) == nil {
		for _, body := range b.Instance.Body().Blocks(argument) {
			if names, values := body.Settings("name"), body.Settings("value"); len(names) > 0 && len(values) > 0 {
				entries = append(entries, entry{r.valueOf(names[0]), r.valueOf(values[0])})
			}
		}
		if slices.ContainsFunc(b.settings, func(s setting) bool { return s.Path == argument }) {
			entries = append(entries, entry{name: document.Unknown()})
		}
		return entries
	}
	return r.entriesIn(b.Instance.Evaluate(b.Resource.Body.Argument(argument).Expr))
}

func (r *reader) entriesIn(list cty.Value) (entries []entry) {
	if list.IsNull() {
		return nil
	}
	if !eval.HasElements(list) {
		return []entry{{name: document.Unknown()}}
	}
	list, _ = list.Unmark()
	for _, element := range list.Elements() {
		found := entry{document.Unknown(), document.Unknown()}
		if element, _ = element.Unmark(); eval.IsKeyed(element) {
			for key, value := range element.Elements() {
				switch key.AsString() {
				case "name":
					found.name = r.valueOf(eval.Setting{Value: value})
				case "value":
					found.value = r.valueOf(eval.Setting{Value: value})
				}
			}
		}
		entries = append(entries, found)
	}
	return entries
}

var index = regexp.MustCompile(`\[\d+\]`)

// splitName cuts the name of a value at the dots that no backslash protects.
func splitName(name string) []string {
	const protected = "\x00"
	keys := strings.Split(index.ReplaceAllString(strings.ReplaceAll(name, `\.`, protected), ""), ".")
	for i, key := range keys {
		keys[i] = strings.ReplaceAll(key, protected, ".")
	}
	return keys
}
