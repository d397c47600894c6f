//go:build devtools

// Command references mines the rows "argument X of A names a B" from public repositories, checks
// them against the catalog's schemas, and writes internal/catalog/mined/resource/*.txt. docs/names.md
// says how to run it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"firstapply/internal/catalog"
	"firstapply/tools/clone"
)

func main() {
	google := flag.String("google", "", "a git clone of hashicorp/terraform-provider-google")
	magicModules := flag.String("magic-modules", "", "a git clone of GoogleCloudPlatform/magic-modules")
	azurerm := flag.String("azurerm", "", "a git clone of hashicorp/terraform-provider-azurerm")
	upjet := flag.String("upjet-aws", "", "a git clone of crossplane-contrib/provider-upjet-aws")
	out := flag.String("out", "internal/catalog/mined/resource", "the directory to write to")
	flag.Parse()
	err := run(clone.Head(*google), clone.Head(*magicModules), clone.Head(*azurerm), clone.Head(*upjet), *out)
	if err != nil {
		fmt.Fprintln(os.Stderr, "references:", err)
		os.Exit(1)
	}
}

func run(google, magicModules, azurerm, upjet clone.Clone, out string) error {
	if google.Dir == "" || magicModules.Dir == "" || azurerm.Dir == "" || upjet.Dir == "" {
		return errors.New("give all of -google, -magic-modules, -azurerm and -upjet-aws")
	}
	schemas := catalog.New()
	aws, gcp, azure := newTable(schemas, "aws"), newTable(schemas, "google"), newTable(schemas, "azurerm")
	if err := errors.Join(mineAWS(aws, upjet), mineGoogle(gcp, google, magicModules), mineAzure(azure, azurerm)); err != nil {
		return err
	}
	for _, t := range []*table{aws, gcp, azure} {
		text, err := t.text()
		if err == nil {
			err = os.WriteFile(filepath.Join(out, t.provider+".txt"), text, 0o644)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
