//go:build devtools && linux

package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	tfjson "github.com/hashicorp/terraform-json"

	"firstapply/internal/atomicfile"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/tools/sandbox"
)

// contents is what has been read of one release.
type contents struct {
	*release
	schemas catalog.Schemas
	// program is empty for a release that cannot be run.
	program string
}

func readRelease(o options, p *provider, r *release) (read *contents, err error) {
	source := config.ProviderSource(cmp.Or(r.Of, p.Source))
	dir := filepath.Join(o.releases, string(source), r.Version)
	read = &contents{release: r}
	switch r.From {
	case fromDocs:
		read.schemas, err = readDocs(os.DirFS(filepath.Join(dir, "docs")), path.Base(string(source)))
	case fromSDKSchema:
		read.schemas, err = readSDKSchema(os.DirFS(dir))
	case fromGoSource:
		read.schemas, err = readGoSource(os.DirFS(dir))
	case fromSchema:
		read.schemas, err = readSchemaFile(filepath.Join(dir, schemaFile), source)
	case fromEngine:
		read.schemas, err = askEngine(o, source, nil, dir)
	case fromProgram:
		programs, _ := filepath.Glob(filepath.Join(dir, "terraform-provider-*"))
		if len(programs) == 0 {
			return nil, fmt.Errorf("%s holds no program terraform-provider-*", dir)
		}
		read.program = programs[0]
		read.schemas, err = askEngine(o, source, map[config.ProviderSource]sandbox.Plugin{source: {Dir: dir}}, dir)
	}
	return read, err
}

// askEngine returns the schemas that the engine reports. It keeps the answer in the release's folder.
func askEngine(
	o options, source config.ProviderSource, plugins map[config.ProviderSource]sandbox.Plugin, dir string,
) (catalog.Schemas, error) {
	kept := filepath.Join(dir, schemaFile)
	if _, err := os.Stat(kept); errors.Is(err, fs.ErrNotExist) {
		text, err := dumpSchemas(o, source, plugins)
		if err != nil {
			return nil, err
		}
		if err := errors.Join(os.MkdirAll(dir, 0o755), atomicfile.Replace(kept, text)); err != nil {
			return nil, err
		}
	}
	return readSchemaFile(kept, source)
}

// schemaFile holds the output of `providers schema -json`.
const schemaFile = "schema.json"

func readSchemaFile(file string, source config.ProviderSource) (catalog.Schemas, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var document struct {
		Schemas map[string]*tfjson.ProviderSchema `json:"provider_schemas"`
	}
	if err := json.Unmarshal(text, &document); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for address, schema := range document.Schemas {
		if path.Base(address) == path.Base(string(source)) {
			return catalog.Convert(schema)
		}
	}
	return nil, fmt.Errorf("%s lacks %s", file, source)
}

func dumpSchemas(
	o options, source config.ProviderSource, plugins map[config.ProviderSource]sandbox.Plugin,
) ([]byte, error) {
	s, err := sandbox.With(o.tofu, plugins, filepath.Join(o.scratch, "engine"))
	if err != nil {
		return nil, err
	}
	root := fmt.Sprintf("terraform {\nrequired_providers {\np = { source = %q }\n}\n}\n", source)
	if source == config.BuiltIn {
		root = `resource "terraform_data" "built_in" {}`
	}
	if err := s.Write("main.tf", root); err != nil {
		return nil, err
	}
	return s.Run("providers", "schema", "-json")
}
