package check

import (
	"fmt"
	"sync"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
	"firstapply/internal/settings"
)

// catalogs holds one catalog for each distinct set of additions, so that roots share what is decoded.
type catalogs struct {
	mutex sync.Mutex
	built map[string]*catalog.Catalog
}

func (c *catalogs) get(team *settings.Settings, schemas []string) (*catalog.Catalog, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	key := fmt.Sprint(team.Schemas, team.Names, schemas)
	if facts := c.built[key]; facts != nil {
		return facts, nil
	}
	facts, err := buildCatalog(team, schemas)
	if err != nil {
		return nil, err
	}
	if c.built == nil {
		c.built = map[string]*catalog.Catalog{}
	}
	c.built[key] = facts
	return facts, nil
}

func buildCatalog(team *settings.Settings, schemas []string) (*catalog.Catalog, error) {
	facts := catalog.New()
	for _, file := range team.Schemas {
		if err := importSchema(facts, file.Name); err != nil {
			return nil, problemAt(file.Range, err)
		}
	}
	for _, name := range schemas {
		if err := importSchema(facts, name); err != nil {
			return nil, err
		}
	}
	for _, name := range team.Names {
		if err := facts.AddName(name.NameRow); err != nil {
			return nil, problemAt(name.Range, err)
		}
	}
	return facts, nil
}

// importSchema reads the disk itself: an engine writes these files, and they are larger than any that is edited.
func importSchema(facts *catalog.Catalog, name string) error {
	text, err := config.Disk{}.ReadUpTo(name, catalog.MaxImportSize)
	if err != nil {
		return err
	}
	return facts.Import(name, text)
}
