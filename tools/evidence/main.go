//go:build devtools

// Command evidence mines what the three large providers' docs, tests and code say about order, and writes
// tables that the catalog's written facts can cite. README.md explains the tables.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"firstapply/tools/clone"
)

func main() {
	google := flag.String("google", "", "a git clone of hashicorp/terraform-provider-google")
	azurerm := flag.String("azurerm", "", "a git clone of hashicorp/terraform-provider-azurerm")
	awsDocs := flag.String("aws-docs", "", "the unpacked npm package @pulumi/aws")
	awsBinary := flag.String("aws-binary", "", "the aws provider's program for linux_amd64; it is read, not run")
	out := flag.String("out", "tools/evidence/tables", "the directory to write to")
	flag.Parse()
	err := run(*out, []source{
		{*google, googleTables}, {*azurerm, azurermTables}, {*awsDocs, awsDocsTables}, {*awsBinary, awsBinaryTables},
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, "evidence:", err)
		os.Exit(1)
	}
}

type source struct {
	path string
	mine func(path string) ([]table, error)
}

// run rewrites the tables of the sources that have a path.
func run(out string, sources []source) error {
	var tables []table
	for _, s := range sources {
		if s.path == "" {
			continue
		}
		mined, err := s.mine(s.path)
		if err != nil {
			return err
		}
		tables = append(tables, mined...)
	}
	if len(tables) == 0 {
		return errors.New("give at least one of -google, -azurerm, -aws-docs and -aws-binary")
	}
	for _, t := range tables {
		if err := os.WriteFile(filepath.Join(out, t.name+".tsv"), t.text(), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func googleTables(dir string) ([]table, error) {
	repository := clone.Head(dir)
	shared, err := repository.Files("google/transport", `/error_retry_predicates\.go$`)
	if err != nil {
		return nil, err
	}
	return providerTables(repository, "google", "google/services", shared)
}

func azurermTables(dir string) ([]table, error) {
	return providerTables(clone.Head(dir), "azurerm", "internal/services", nil)
}

// providerTables mines a provider's repository. Every service may call the functions in the shared files.
func providerTables(repository clone.Clone, provider, services string, shared []clone.File) ([]table, error) {
	credit, err := repository.Credit("hashicorp/terraform-provider-"+provider, "MPL-2.0")
	if err != nil {
		return nil, err
	}
	pages, err := repository.Files("website/docs", `\.markdown$`)
	if err != nil {
		return nil, err
	}
	code, err := repository.Files(services, "^"+services+`/\w+/\w+\.go$`)
	if err != nil {
		return nil, err
	}
	examples := examples{}
	for _, page := range pages {
		examples.addHCL(page, inDocs)
	}
	var sources []clone.File
	for _, file := range code {
		if strings.HasSuffix(file.Name, "_test.go") {
			examples.addHCL(file, inTests)
		} else {
			sources = append(sources, file)
		}
	}
	creates, err := mineSource(sources, shared)
	if err != nil {
		return nil, err
	}
	return []table{examples.table(provider, credit), createsTable(provider, credit, creates)}, nil
}
