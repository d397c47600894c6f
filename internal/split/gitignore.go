package split

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"firstapply/internal/discover"
	"firstapply/internal/paths"
	"firstapply/internal/prose"
)

// globSign matches what .gitignore would not take literally.
var globSign = regexp.MustCompile(`[\\*?\[ ]`)

// writeGitignore keeps out of Git what the scripts write, and the copies of what Git ignores in the root.
func (b *builder) writeGitignore() {
	lines := []string{"# These hold secrets.", migrationDir + "/", inputsFile, "*.tfstate", "*.tfstate.*", ".terraform/"}
	var copies, originals []string
	ignores := discover.NewIgnores(b.Config.FS, b.root)
	for _, name := range slices.Sorted(maps.Keys(b.files)) {
		if original := b.files[name].original; original != "" && ignores.Has(original) {
			pattern := globSign.ReplaceAllString(paths.Relative(b.out, name), `\$0`)
			copies = append(copies, "/"+strings.NewReplacer("\n", "?", "\r", "?").Replace(pattern))
			originals = appendNew(originals, paths.Relative(b.root, b.absolute(original)))
		}
	}
	if len(copies) > 0 {
		lines = slices.Concat(lines, []string{"", "# Git ignores the originals of these."}, copies)
		b.note("copied what Git ignores, and listed the copies in `.gitignore`: %s", prose.Codes(originals))
	}
	b.add(path.Join(b.out, ".gitignore"), []byte(strings.Join(lines, "\n")+"\n"), 0o644)
}
