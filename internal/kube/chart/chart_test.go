package chart

import (
	"slices"
	"strings"
	"testing"
	"text/template/parse"

	"firstapply/internal/kube/document"
)

var reader = document.Reader{HasToken: func(text string) bool { return strings.Contains(text, "TOKEN") }}

// render returns the kind and the name of each object.
func render(template, values string) (objects []string, complete bool) {
	c := &Chart{reader: reader, named: map[string]*parse.Tree{}}
	c.addTemplate("a.yaml", template)
	documents, complete := c.Render(reader.Text("shop"), reader.Text("apps"), append(reader.Parse(values), nil)[0])
	for _, object := range documents {
		if kind := object.Key("kind").Known(); kind != "" {
			objects = append(objects, strings.TrimSpace(kind+" "+object.Key("name").Known()))
		}
	}
	return objects, complete
}

func TestRender(t *testing.T) {
	const either = "{{ if and .Values.a (not .Values.b) }}\nkind: A\n{{ else }}\nkind: B\n{{ end }}"
	for _, test := range []struct {
		name, template, values string
		want                   []string
	}{
		{"true", either, "a: true", []string{"A"}},
		{"false", either, "{a: true, b: true}", []string{"B"}},
		{"unknown", either, "a: TOKEN", nil},
		{"decided beside an unknown", either, "{a: TOKEN, b: true}", []string{"B"}},
		{"asks the server", "{{ if .Capabilities.APIVersions.Has \"a/v1\" }}\nkind: A\n{{ end }}", "", nil},
		{"compared", "{{ if eq (.Values.a | default \"x\") \"x\" }}\nkind: A\n{{ end }}", "", []string{"A"}},
		{"range", "{{ range $k, $v := .Values.a }}\n---\nkind: {{ $v }}\nname: {{ $k | quote }}\n{{ end }}", "a: {x: A, z: B}", []string{"A x", "B z"}},
		{"objects in values", "{{ range .Values.a }}\n---\n{{ toYaml . }}\n{{ end }}", "a: [{kind: A}]", []string{"A"}},
		{"included", "{{ define \"n\" }}{{ .Release.Name }}{{ end }}kind: A\nname: {{ include \"n\" . }}", "", []string{"A shop"}},
		{"unknown function", "kind: A\nname: {{ randAlpha 3 }}\n{{ lookup 1 | nindent 0 }}\nb: c", "", []string{"A"}},
		{"assigned in doubt", "{{ $a := true }}{{ if .Values.b }}{{ $a = false }}\n{{ end }}{{ if $a }}\nkind: A\n{{ end }}", "b: TOKEN", nil},
	} {
		if got, _ := render(test.template, test.values); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestRenderOwnsUpToUnseenDefinitions(t *testing.T) {
	const template = "{{ if .Values.a }}\nkind: CustomResourceDefinition\n{{ end }}"
	for values, want := range map[string]bool{"a: TOKEN": false, "a: false": true} {
		if _, complete := render(template, values); complete != want {
			t.Errorf("with %s, complete is %v", values, complete)
		}
	}
}

func FuzzRender(f *testing.F) {
	f.Add(`{{ define "a" }}{{ include "a" . }}{{ include "a" . }}{{ include "a" . }}{{ end }}{{ template "a" . }}`, "")
	f.Add(`{{ range $i, $v := .Values.a }}{{ with $v }}{{ toYaml . | indent 9 }}{{ end }}{{ end }}`, "a: [{b: TOKEN}, ~]")
	f.Fuzz(func(t *testing.T, template, values string) {
		first, _ := render(template, values)
		if again, _ := render(template, values); !slices.Equal(first, again) {
			t.Fatalf("got %q, and then %q", first, again)
		}
	})
}
