// Package chart renders a Helm chart in a local folder, as far as its values are known. What hangs on
// something unknown is left out, so each document that it returns is one that the release will have.
package chart

import (
	"path"
	"strings"
	"text/template/parse"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/kube/document"
)

const (
	// maxDepth and maxFiles bound the search through a chart, which may link to itself.
	maxDepth = 6
	maxFiles = 2000
	// maxActions bounds the actions of one file, and so how deeply the parser can nest.
	maxActions = 5000
)

// Chart is a chart as it lies on disk.
type Chart struct {
	Name         string
	Dependencies []Dependency
	// Definitions holds the documents in the crds folder.
	Definitions []*document.Value

	reader   document.Reader
	defaults *document.Value
	// files lists the templates that give documents, and named holds those that others include.
	files []*parse.Tree
	named map[string]*parse.Tree
	// unread is true where a file that may define a kind could not be read.
	unread bool
}

// Dependency is a chart that another installs with itself.
type Dependency struct {
	Name, Repository, Version string
	// Key holds its values in those of its parent, and Condition is the path of its switch, or "".
	Key, Condition string
	// Dir is where it lies if it is unpacked.
	Dir string
}

// Load returns the chart in a folder, or nil if there is none.
func Load(fsys config.FileSystem, dir string, reader document.Reader) *Chart {
	read := func(name string) (merged *document.Value) {
		text, _ := fsys.ReadFile(path.Join(dir, name))
		for _, value := range reader.Parse(string(text)) {
			merged = document.Merge(merged, value)
		}
		return merged
	}
	metadata := read("Chart.yaml")
	if metadata == nil {
		return nil
	}
	c := &Chart{
		Name: metadata.Key("name").Known(), reader: reader, defaults: read("values.yaml"),
		named: map[string]*parse.Tree{},
	}
	if listed := metadata.Key("dependencies"); listed != nil {
		for _, entry := range listed.Items {
			c.Dependencies = append(c.Dependencies, dependencyOf(entry, dir))
		}
	}
	budget := maxFiles
	eachFile(fsys, path.Join(dir, "crds"), maxDepth, &budget, func(_, text string) {
		c.Definitions = append(c.Definitions, reader.Parse(text)...)
	})
	eachFile(fsys, path.Join(dir, "templates"), maxDepth, &budget, c.addTemplate)
	return c
}

func dependencyOf(entry *document.Value, parent string) Dependency {
	text := func(key string) string { return entry.Key(key).Known() }
	d := Dependency{Name: text("name"), Repository: text("repository"), Version: text("version"), Key: text("alias")}
	d.Condition, _, _ = strings.Cut(text("condition"), ",")
	if d.Key == "" {
		d.Key = d.Name
	}
	d.Dir = path.Join(parent, "charts", d.Name)
	if relative, isLocal := strings.CutPrefix(d.Repository, "file://"); isLocal {
		d.Dir = path.Join(parent, relative)
	}
	return d
}

func eachFile(fsys config.FileSystem, dir string, depth int, budget *int, visit func(name, text string)) {
	entries, _ := fsys.ReadDir(dir)
	for _, entry := range entries {
		if *budget--; *budget < 0 {
			return
		}
		name := path.Join(dir, entry.Name())
		if text, err := fsys.ReadFile(name); err == nil {
			visit(name, string(text))
		} else if depth > 0 {
			eachFile(fsys, name, depth-1, budget, visit)
		}
	}
}

func (c *Chart) addTemplate(name, text string) {
	tree := parse.New(name)
	tree.Mode = parse.SkipFuncCheck
	if strings.Count(text, "{{") > maxActions {
		c.unread = true
	} else if _, err := tree.Parse(text, "", "", c.named); err != nil {
		c.unread = c.unread || strings.Contains(text, catalog.DefinitionKind)
	} else if base := path.Base(name); !strings.HasPrefix(base, "_") && base != "NOTES.txt" {
		c.files = append(c.files, tree)
	}
}

// Values returns the chart's defaults with those of a release laid over them.
func (c *Chart) Values(given *document.Value) *document.Value {
	return document.Merge(c.defaults, given)
}

// Render returns the documents of the templates. complete is false where the rest may define a kind.
func (c *Chart) Render(name, namespace, values *document.Value) (documents []*document.Value, complete bool) {
	open := func(keys map[string]*document.Value) *document.Value { return &document.Value{Keys: keys, Vague: true} }
	if values == nil {
		values = &document.Value{}
	}
	top := open(map[string]*document.Value{
		"Values":  values,
		"Release": open(map[string]*document.Value{"Name": name, "Namespace": namespace}),
		"Chart":   open(map[string]*document.Value{"Name": {Text: c.Name}}),
	})
	r := &renderer{chart: c, budget: maxSteps}
	for _, file := range c.files {
		documents = append(documents, c.reader.Parse(r.run(file, top))...)
	}
	return documents, !c.unread && !r.skippedDefinition && r.budget > 0
}
