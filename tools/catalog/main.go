//go:build devtools && linux

// Catalog makes the schemas that internal/catalog embeds, for the providers in providers.hcl. Run it
// from the repository's root:
//
//	go run -tags devtools ./tools/catalog -releases DIR [-probe] [NAME...]
//
// It needs `unshare`, since it runs providers cut off from the network. See docs/catalog.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"firstapply/internal/atomicfile"
	"firstapply/internal/catalog"
)

type options struct {
	tofu, releases    string
	probe, verbose    bool
	types             string
	probed, out, page string
	scratch           string
}

func main() {
	var o options
	flag.StringVar(&o.tofu, "tofu", "tofu", "the OpenTofu `binary`")
	flag.StringVar(&o.releases, "releases", "", "a `folder` of releases, laid out as NAMESPACE/NAME/VERSION")
	flag.BoolVar(&o.probe, "probe", false, "probe the providers again, and do not use the stored results")
	flag.StringVar(&o.types, "types", "*", "probe only the types that match these `patterns`, such as aws_lb*,aws_vpc")
	flag.BoolVar(&o.verbose, "v", false, "say why a type could not be probed")
	flag.StringVar(&o.probed, "probed", "tools/catalog/probed", "the `folder` of the probe's results")
	flag.StringVar(&o.out, "out", "internal/catalog/schemas", "the `folder` to write the schemas to")
	flag.StringVar(&o.page, "page", "docs/catalog.md", "the `page` that holds the table of providers")
	flag.Parse()
	log.SetFlags(0)
	if err := isolate(); err != nil {
		log.Fatalf("catalog: leaving the network: %v", err)
	}
	if err := run(o, flag.Args()); err != nil {
		log.Fatalf("catalog: %v", err)
	}
}

func run(o options, names []string) (err error) {
	all, err := readManifest(manifestText)
	if err != nil {
		return err
	}
	chosen, err := choose(all, names)
	if err != nil {
		return err
	}
	if o.releases, err = filepath.Abs(o.releases); err != nil {
		return err
	}
	if o.scratch, err = os.MkdirTemp("", "catalog"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(o.scratch)) }()
	for _, p := range chosen {
		if err := generate(o, p); err != nil {
			return fmt.Errorf("%s: %w", p.Source, err)
		}
	}
	list := []byte(releaseList(all))
	return errors.Join(atomicfile.Replace(filepath.Join(o.out, "releases.txt"), list), updatePage(o, all))
}

func (o options) resultsPath(p *provider) string {
	return filepath.Join(o.probed, catalog.FileName(p.source())+".txt")
}

// generate writes one provider's packed schemas.
func generate(o options, p *provider) error {
	var releases []*contents
	for _, r := range p.Releases {
		read, err := readRelease(o, p, r)
		if err != nil {
			return fmt.Errorf("release %s: %w", r.Version, err)
		}
		releases = append(releases, read)
	}
	if o.probe {
		if err := probeReleases(o, p, releases); err != nil {
			return fmt.Errorf("probing: %w", err)
		}
	}
	probed, err := readResults(o.resultsPath(p))
	if err != nil {
		return err
	}
	schemas := combine(releases, probed)
	packed, err := schemas.Pack()
	if err != nil {
		return err
	}
	log.Printf("%s: %d schemas in %d bytes", p.Source, len(schemas), len(packed))
	return atomicfile.Replace(filepath.Join(o.out, catalog.FileName(p.source())+".bin"), packed)
}
