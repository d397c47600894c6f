package caller

import (
	"encoding/json"
	"path"
	"strings"

	"firstapply/internal/config"
	"firstapply/internal/paths"
)

// record is one entry of the list of installed modules, which the engines keep in modules/modules.json.
type record struct{ Key, Source, Version, Dir string }

// AsRoot lets a module that another root calls be loaded on its own. The modules that it calls are in
// the outer root's list, so this returns a file system in which the module has a list of its own, and
// the data directory that holds that. The directory is "" where there is no need for that. Lists are
// looked for in outerRoot, whose data directory is outerData, and then from the module upward.
func AsRoot(fsys config.FileSystem, dir, outerRoot, outerData string) (config.FileSystem, string) {
	module := paths.Real(fsys, dir)
	outerRoot = paths.Real(fsys, outerRoot)
	records, found := recordsBelow(fsys, module, outerRoot, paths.Join(outerRoot, outerData))
	for above := range paths.Upward(module) {
		if !found {
			records, found = recordsBelow(fsys, module, above, path.Join(above, ".terraform"))
		}
	}
	list, err := json.Marshal(struct{ Modules []record }{records})
	if len(records) == 0 || err != nil {
		return fsys, ""
	}
	data := path.Join(module, ".terraform")
	return config.Overlay{Base: fsys, Files: map[string][]byte{path.Join(data, "modules", "modules.json"): list}}, data
}

// recordsBelow returns what a root's list says about the calls in a module, as the module itself would list them.
func recordsBelow(fsys config.FileSystem, module, root, data string) (below []record, found bool) {
	text, err := fsys.ReadFile(path.Join(data, "modules", "modules.json"))
	var list struct{ Modules []record }
	if err != nil || json.Unmarshal(text, &list) != nil {
		return nil, false
	}
	for _, own := range list.Modules {
		if paths.Real(fsys, paths.Join(root, own.Dir)) != module {
			continue
		}
		if own.Key == "" {
			return nil, true
		}
		for _, entry := range list.Modules {
			if key, inside := strings.CutPrefix(entry.Key, own.Key+"."); inside {
				entry.Key, entry.Dir = key, paths.Join(root, entry.Dir)
				below = append(below, entry)
			}
		}
		return below, true
	}
	return nil, false
}
